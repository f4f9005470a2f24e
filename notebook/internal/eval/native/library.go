package native

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"weak"
)

// A libraryCall is a call of a compiled function, or of a method with its receiver first.
type libraryCall struct {
	table *Types
	name  string // such as io.Copy or encoding/json.Decoder.Decode
	fn    reflect.Value
	in    []reflect.Value
}

func (c libraryCall) run() []reflect.Value { return Forward(c.fn, c.in) }
func (c libraryCall) arg(i int) any        { return c.in[i].Interface() }
func (c libraryCall) set(i int, x any)     { c.in[i] = as(c.fn.Type().In(i), x) }

// member returns the name of the function or method alone.
func (c libraryCall) member() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

// failure returns the results of a call that ends with err.
func (c libraryCall) failure(err error) (out []reflect.Value) {
	for t := range c.fn.Type().Outs() {
		out = append(out, reflect.Zero(t))
	}
	out[len(out)-1] = as(reflect.TypeFor[error](), err)
	return out
}

// An adapter makes a call in place of a function that looks into its interface values, and would find boxes there.
type adapter func(libraryCall) []reflect.Value

// adapterFor returns nil for a function that can take boxes as they are.
func adapterFor(name string) adapter {
	for _, rule := range []struct {
		prefixes string
		adapt    adapter
	}{
		{"fmt.Print fmt.Sprint fmt.Fprint fmt.Append fmt.Errorf", adaptPrint},
		{"log.Print log.Fatal log.Panic log.Logger.Print log.Logger.Fatal log.Logger.Panic", adaptPrint},
		{"fmt.Scan fmt.Sscan fmt.Fscan sort.Slice", unboxOperands},
		{"encoding/binary.Read encoding/binary.Write encoding/binary.Size", unboxOperands},
		{"encoding/binary.Encode encoding/binary.Decode encoding/binary.Append", unboxOperands},
		{"encoding/json.Marshaler encoding/json.Unmarshaler encoding/json.UnmarshalTypeError encoding/json.UnmarshalFieldError", nil},
		{"encoding/json.Marshal encoding/json.Encoder.Encode", adaptMarshal},
		{"encoding/json.Unmarshal encoding/json.Decoder.Decode", adaptUnmarshal},
		{"encoding/json.Decoder.UseNumber encoding/json.Decoder.DisallowUnknownFields", noteDecoderOption},
		{"errors.As", adaptAs},
		{"errors.Unwrap", adaptUnwrap},
		{"reflect.DeepEqual", adaptDeepEqual},
		{"reflect.", adaptReflect},
		{"sync/atomic.Value.Store sync/atomic.Value.Swap sync/atomic.Value.CompareAndSwap", checkAtomicStore},
		{"text/template.Template.Execute", adaptExecute},
		{"text/template.Template.Funcs", checkFuncs},

		{"io.Copy bufio.Reader.WriteTo", mayCall("WriteTo ReadFrom")},
		{"os/exec.Cmd.Run os/exec.Cmd.Start os/exec.Cmd.Output os/exec.Cmd.CombinedOutput", mayCall("WriteTo ReadFrom")},
		{"io.MultiReader io.NopCloser bufio.NewReader", mayCall("WriteTo")},
		{"io.WriteString io.MultiWriter strings.Reader.WriteTo strings.Replacer.WriteString", mayCall("WriteString")},
		{"bufio.NewWriter", mayCall("WriteString ReadFrom")},
		{"compress/gzip.NewReader image/gif.Decode", mayCall("ReadByte")},
		{"image.Decode", mayCall("Peek")},
		{"image/draw.Draw image/draw.Op.Draw", mayCall("RGBA64At SetRGBA64")},
		{"image/png.Encode", mayCall("Opaque ColorIndexAt")},
		{"io/fs.", mayCall("Glob ReadDir ReadFile ReadLink Stat Sub")},
		{"flag.Var flag.FlagSet.Var", mayCall("IsBoolFlag")},
		{"math/rand.New", mayCall("Uint64")},
	} {
		for prefix := range strings.SplitSeq(rule.prefixes, " ") {
			if strings.HasPrefix(name, prefix) {
				return rule.adapt
			}
		}
	}
	return nil
}

// Adapts reports whether the library's function or method must be called through Adapted or Dispatch.
func Adapts(name string) bool { return adapterFor(name) != nil }

// Adapted returns the library's function fn, for arguments that may be boxes.
func (ts *Types) Adapted(name string, fn reflect.Value) reflect.Value {
	adapt := adapterFor(name)
	return reflect.MakeFunc(fn.Type(), func(in []reflect.Value) []reflect.Value { return adapt(libraryCall{ts, name, fn, in}) })
}

// compiledMethod returns a method of v, a value of the library, as a function that takes the receiver first.
func (ts *Types) compiledMethod(v reflect.Value, name string) Method {
	key := [2]any{v.Type(), name}
	if known, ok := ts.compiled.Load(key); ok {
		return known.(Method)
	}
	owner := pointee(v.Type())
	if v.Type().Implements(reflect.TypeFor[reflect.Type]()) {
		owner = reflect.TypeFor[reflect.Type]()
	}
	method, _ := v.Type().MethodByName(name)
	name = strings.TrimPrefix(owner.PkgPath(), "snakelab/notebook/internal/eval/") + "." + owner.Name() + "." + name // the cells' own os is there
	adapt := adapterFor(name)
	if adapt == nil {
		adapt = libraryCall.run
	}
	call := func(in []reflect.Value) []reflect.Value { return adapt(libraryCall{ts, name, method.Func, in}) }
	ts.compiled.Store(key, call)
	return call
}

// mayCall is for a function that asks a value for more methods than its parameter's interface has.
// It refuses a call that would miss one, since a wrapper has only those of its interface.
func mayCall(methods string) adapter {
	return func(c libraryCall) []reflect.Value {
		for _, arg := range c.interfaces() {
			if !isWrapper(arg.Interface()) {
				continue
			}
			_, isWriter := arg.Type().MethodByName("Write")
			for method := range strings.FieldsSeq(methods) {
				if t := TypeOf(arg.Interface()); t.method(method) != nil && isWriter == (method == "ReadFrom" || method == "WriteString") {
					refuse("%s cannot call the method %s of your %s: call that yourself, or hide it in a struct{ %s }", c.name, method, t.name, arg.Type())
				}
			}
		}
		return c.run()
	}
}

// interfaces lists the operands that may be wrappers: the arguments, those of a variadic function too, or the streams of a command.
func (c libraryCall) interfaces() []reflect.Value {
	if cmd, last := c.in[0], c.in[len(c.in)-1]; strings.HasPrefix(c.name, "os/exec.") {
		return []reflect.Value{cmd.Elem().FieldByName("Stdin"), cmd.Elem().FieldByName("Stdout"), cmd.Elem().FieldByName("Stderr")}
	} else if c.fn.Type().IsVariadic() {
		return slices.Concat(c.in, elements(last))
	}
	return c.in
}

// unboxOperands is for a function that needs only the kinds of its operands, as sort.Slice and fmt.Scan do.
func unboxOperands(c libraryCall) []reflect.Value {
	for i, v := range c.in {
		if param := c.fn.Type().In(i); param == reflect.TypeFor[any]() {
			c.set(i, Unbox(v.Interface()))
		} else if param == reflect.TypeFor[[]any]() {
			list := slices.Clone(c.arg(i).([]any))
			for j, x := range list {
				list[j] = Unbox(x)
				if scan := valueOf(x).method("Scan", "func(fmt.ScanState, int32) error"); scan != nil {
					list[j] = scanner(scan)
				}
			}
			c.set(i, list)
		}
	}
	if strings.HasPrefix(c.name, "fmt.Fscan") {
		return mayCall("UnreadRune")(c)
	}
	return c.run()
}

type scanner Method

func (s scanner) Scan(state fmt.ScanState, verb rune) error { return errorIn(s(values(state, verb))) }

// checkAtomicStore compares the types in boxes, which to atomic.Value are all one type.
func checkAtomicStore(c libraryCall) []reflect.Value {
	stored, given := TypeOf(c.arg(0).(*atomic.Value).Load()), TypeOf(c.arg(len(c.in)-1))
	if stored != nil && given != nil && stored != given {
		verb := map[string]string{"Store": "store", "Swap": "swap", "CompareAndSwap": "compare and swap"}[c.member()]
		panic("sync/atomic: " + verb + " of inconsistently typed value into Value")
	}
	return c.run()
}

// notes holds what an adapter has to know about a variable of the library, for as long as that lives.
var notes sync.Map

func note[T any](about *T, subject string, x any) {
	key := [2]any{weak.Make(about), subject}
	notes.Store(key, x)
	runtime.AddCleanup(about, func(key [2]any) { notes.Delete(key) }, key)
}

// noted returns nil if there is no note.
func noted[T any](about *T, subject string) any {
	x, _ := notes.Load([2]any{weak.Make(about), subject})
	return x
}
