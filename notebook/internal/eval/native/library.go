package native

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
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

// failure returns the results of a call that ends with err.
func (c libraryCall) failure(err error) []reflect.Value {
	out := make([]reflect.Value, c.fn.Type().NumOut())
	for i := range out {
		out[i] = reflect.Zero(c.fn.Type().Out(i))
	}
	out[len(out)-1] = as(reflect.TypeFor[error](), err)
	return out
}

// An adapter makes a call in place of a function that looks into its interface values, and would find boxes there.
type adapter func(libraryCall) []reflect.Value

// adapterFor returns nil for a function that can take boxes as they are.
func adapterFor(name string) adapter {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	switch {
	case starts("fmt.Scan", "fmt.Sscan", "fmt.Fscan", "sort.Slice"), starts("encoding/binary.") && !strings.Contains(name, "Endian."):
		return unboxOperands
	case starts("fmt.", "log.") && strings.HasSuffix(name, "f"):
		return adaptPrintf
	case starts("fmt.Print", "fmt.Sprint", "fmt.Fprint", "fmt.Append", "log.Print", "log.Fatal", "log.Panic", "log.Logger.Print", "log.Logger.Fatal", "log.Logger.Panic"):
		return adaptPrint
	case name == "encoding/json.Marshal", starts("encoding/json.MarshalIndent", "encoding/json.Encoder.Encode"):
		return adaptMarshal
	case name == "encoding/json.Unmarshal", name == "encoding/json.Decoder.Decode":
		return adaptUnmarshal
	case starts("encoding/json.Decoder.UseNumber", "encoding/json.Decoder.DisallowUnknownFields"):
		return noteDecoderOption
	case name == "errors.As":
		return adaptAs
	case name == "errors.Unwrap":
		return adaptUnwrap
	case name == "reflect.DeepEqual":
		return adaptDeepEqual
	case starts("reflect."):
		return adaptReflect
	case starts("sync/atomic.Value.") && name != "sync/atomic.Value.Load":
		return checkAtomicStore
	case starts("text/template.Template.Execute"):
		return adaptExecute
	case name == "text/template.Template.Funcs":
		return checkFuncs
	case optionalMethods(name) != nil:
		return refuseOptionalMethods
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

// callCompiled calls a method of a value of the library.
func (ts *Types) callCompiled(v reflect.Value, name string, in []reflect.Value) []reflect.Value {
	owner := v.Type()
	if _, ok := v.Interface().(reflect.Type); ok {
		owner = reflect.TypeFor[reflect.Type]()
	} else if owner.Kind() == reflect.Pointer {
		owner = owner.Elem()
	}
	method, _ := v.Type().MethodByName(name)
	path := strings.TrimPrefix(owner.PkgPath(), "snakelab/notebook/internal/eval/") // where the cells' own os and os/exec are
	c := libraryCall{ts, path + "." + owner.Name() + "." + name, method.Func, append([]reflect.Value{v}, in...)}
	if adapt := adapterFor(c.name); adapt != nil {
		return adapt(c)
	}
	return c.run()
}

// optionalMethodCallers lists the functions that ask a value for more methods than their parameter's interface has, by the start of their names.
var optionalMethodCallers = []struct{ functions, methods string }{
	{"io.Copy bufio.Reader.WriteTo", "WriteTo ReadFrom"},
	{"os/exec.Cmd.Run os/exec.Cmd.Start os/exec.Cmd.Output os/exec.Cmd.CombinedOutput", "WriteTo ReadFrom"},
	{"io.MultiReader io.NopCloser bufio.NewReader", "WriteTo"},
	{"io.WriteString io.MultiWriter strings.Reader.WriteTo strings.Replacer.WriteString", "WriteString"},
	{"bufio.NewWriter", "WriteString ReadFrom"},
	{"fmt.Fscan", "UnreadRune"},
	{"compress/gzip.NewReader image/gif.Decode", "ReadByte"},
	{"image.Decode", "Peek"},
	{"image/draw.Draw image/draw.Op.Draw", "RGBA64At SetRGBA64"},
	{"image/png.Encode", "Opaque ColorIndexAt"},
	{"io/fs.", "Glob ReadDir ReadFile ReadLink Stat Sub"},
	{"flag.Var flag.FlagSet.Var", "IsBoolFlag"},
	{"math/rand.New", "Uint64"},
}

func optionalMethods(name string) []string {
	for _, caller := range optionalMethodCallers {
		if slices.ContainsFunc(strings.Fields(caller.functions), func(f string) bool { return strings.HasPrefix(name, f) }) {
			return strings.Fields(caller.methods)
		}
	}
	return nil
}

// refuseOptionalMethods refuses a call that would miss a method, since a wrapper has only those of its interface.
func refuseOptionalMethods(c libraryCall) []reflect.Value {
	for _, arg := range c.interfaces() {
		if !isWrapper(arg.Interface()) {
			continue
		}
		_, isWriter := arg.Type().MethodByName("Write")
		for _, method := range optionalMethods(c.name) {
			if t := TypeOf(arg.Interface()); t.method(method) != nil && isWriter == (method == "ReadFrom" || method == "WriteString") {
				refuse("%s cannot call the method %s of your %s: call that yourself, or hide it in a struct{ %s }", c.name, method, t.name, arg.Type())
			}
		}
	}
	return c.run()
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
			list := c.operands()
			for j, x := range list {
				if list[j] = Unbox(x); methodOf(x, "Scan", "func(fmt.ScanState, int32) error") != nil {
					list[j] = scanner{x}
				}
			}
		}
	}
	return refuseOptionalMethods(c)
}

type scanner struct{ x any }

func (s scanner) Scan(state fmt.ScanState, verb rune) error {
	return errorIn(methodOf(s.x, "Scan", "func(fmt.ScanState, int32) error")(values(state, verb)))
}

// checkAtomicStore compares the types in boxes, which to atomic.Value are all one type.
func checkAtomicStore(c libraryCall) []reflect.Value {
	stored, isBox := c.arg(0).(*atomic.Value).Load().(box)
	if b, ok := c.arg(len(c.in) - 1).(box); ok && isBox && b.typ != stored.typ {
		verb := map[string]string{"Store": "store", "Swap": "swap", "CompareAndSwap": "compare and swap"}[c.member()]
		panic("sync/atomic: " + verb + " of inconsistently typed value into Value")
	}
	return c.run()
}

// member returns the name of the function or method alone.
func (c libraryCall) member() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }
