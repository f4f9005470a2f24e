package native

import (
	"fmt"
	"go/types"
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
	c := libraryCall{ts, owner.PkgPath() + "." + owner.Name() + "." + name, method.Func, append([]reflect.Value{v}, in...)}
	if adapt := adapterFor(c.name); adapt != nil {
		return adapt(c)
	}
	return c.run()
}

// askers lists the functions that ask a value for more methods than their parameter's interface has, by the start of their names.
var askers = []struct{ functions, methods string }{
	{"io.Copy bufio.Reader.WriteTo", "WriteTo ReadFrom"},
	{"io.MultiReader io.NopCloser bufio.NewReader", "WriteTo"},
	{"io.WriteString io.MultiWriter strings.Reader.WriteTo strings.Replacer.WriteString", "WriteString"},
	{"bufio.NewWriter", "WriteString ReadFrom"},
	{"fmt.Fscan", "UnreadRune"},
	{"compress/gzip.NewReader image/gif.Decode", "ReadByte"},
	{"image/png.Encode", "Opaque ColorIndexAt"},
	{"io/fs.", "Glob ReadDir ReadFile ReadLink Stat Sub"},
	{"flag.Var flag.FlagSet.Var", "IsBoolFlag"},
	{"math/rand.New", "Uint64"},
}

func optionalMethods(name string) []string {
	for _, asker := range askers {
		if slices.ContainsFunc(strings.Fields(asker.functions), func(f string) bool { return strings.HasPrefix(name, f) }) {
			return strings.Fields(asker.methods)
		}
	}
	return nil
}

// refuseOptionalMethods refuses a call that would miss a method, since a wrapper has only those of its interface.
func refuseOptionalMethods(c libraryCall) []reflect.Value {
	for _, arg := range c.in {
		args := []reflect.Value{arg}
		if arg.Kind() == reflect.Slice && holdsInterface(arg.Type()) {
			args = elements(arg)
		}
		for _, arg := range args {
			if !isWrapper(arg.Interface()) {
				continue
			}
			b, _ := open(arg.Interface())
			for _, method := range optionalMethods(c.name) {
				if b.typ.method(method) != nil && isAskedOf(method, arg.Type()) {
					refuse("%s cannot call the method %s of your %s: call that yourself, or hide it in a struct{ %s }", c.name, method, b.typ.name, arg.Type())
				}
			}
		}
	}
	return c.run()
}

// isAskedOf tells the optional methods of a reader from those of a writer, for a type that is both.
func isAskedOf(method string, param reflect.Type) bool {
	_, writer := param.MethodByName("Write")
	return writer == (method == "ReadFrom" || method == "WriteString")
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

// adaptDeepEqual refuses to find two values unequal if that may be due to the functions in their wrappers.
func adaptDeepEqual(c libraryCall) []reflect.Value {
	out := c.run()
	if b, found := findBox(c.in[0], isWrapper, map[reference]bool{}); found && !out[0].Bool() {
		refuse("reflect.DeepEqual cannot compare your %s inside an interface of the library: declare an interface of your own with the same methods", b.typ.name)
	}
	return out
}

// adaptExecute gives a template the bare data, and refuses data in which it would miss something.
func adaptExecute(c libraryCall) []reflect.Value {
	last := len(c.in) - 1
	data := templateData(c.arg(last))
	if b, found := findBox(reflect.ValueOf(data), func(x any) bool { _, ok := x.(box); return ok || isWrapper(x) }, map[reference]bool{}); found {
		refuse("text/template cannot see your %s inside an interface: give the field that type", b.typ.name)
	}
	c.set(last, data)
	return c.run()
}

func templateData(x any) any {
	if fields, ok := x.(map[string]any); ok {
		bare := map[string]any{}
		for name, field := range fields {
			if bare[name] = field; reflect.TypeOf(field) != reflect.TypeOf(fields) {
				bare[name] = templateData(field)
			}
		}
		return bare
	}
	if b, ok := open(x); ok && b.typ.table.Reaches(types.NewPointer(b.typ.static), b.typ.table.hidesMembers) {
		refuse("text/template cannot see the methods, or the embedded types of the library, in your %s: pass plain fields that hold the results", b.typ.name)
	}
	return Unbox(x)
}

// hidesMembers reports whether t has an exported method or a promoted field that its layout lacks.
func (ts *Types) hidesMembers(t types.Type) bool {
	if s, ok := t.(*types.Struct); ok {
		return slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Embedded() && !StaysEmbedded(f) })
	}
	return !IsPlain(t) && ts.Of(t).pointer().numMethod() > 0
}

// A reference identifies a pointer, a map or a slice, for a walk that must not go round in circles.
type reference struct {
	layout  reflect.Type
	address uintptr
	length  int
}

func referenceTo(v reflect.Value) (r reference, ok bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Map:
		return reference{v.Type(), v.Pointer(), 0}, true
	case reflect.Slice:
		return reference{v.Type(), v.Pointer(), v.Len()}, true
	}
	return reference{}, false
}

// findBox returns the box of an interface value within v that matches.
func findBox(v reflect.Value, match func(any) bool, seen map[reference]bool) (box, bool) {
	if r, ok := referenceTo(v); !v.IsValid() || !v.CanInterface() || seen[r] {
		return box{}, false
	} else if ok {
		seen[r] = true
	}
	var parts []reflect.Value
	switch v.Kind() {
	case reflect.Interface:
		if match(v.Interface()) {
			return open(v.Interface())
		}
		parts = append(parts, reflect.ValueOf(Unbox(v.Interface())))
	case reflect.Pointer:
		parts = append(parts, v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			parts = append(parts, field)
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, element := range v.Seq2() {
			parts = append(parts, element)
		}
	}
	for _, part := range parts {
		if b, found := findBox(part, match, seen); found {
			return b, true
		}
	}
	return box{}, false
}
