package ipc

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"unsafe"

	"snakelab/internal/text"
)

// LargestSnapshot is the most bytes that a snapshot may take.
const LargestSnapshot = 64 << 20

// A Snapshot holds the values of some variables and all that they reach, for a compiled program to restore.
// It names no type: the interpreter lays a value out as the compiler does, so each end walks its own types.
type Snapshot struct {
	// Data is the same for equal values, wherever they lie. It holds the regions of memory
	// that the variables, pointers and slices refer to, in the order in which the walk finds them.
	Data []byte
	// Addresses says where each such reference pointed. Regions that overlapped will overlap again.
	Addresses []uintptr
	// Terms are what only the compiler can make again.
	Terms []Term
}

// A Term is an expression in plain Go: a function, a variable of the library, or the reflect.Type of a value in an interface.
type Term struct {
	Source   string
	Typed    string            // a function as it was typed
	Uses     map[string]string // the Identity that each of the session's names in it had
	Variable string            // the first that was found to hold it
}

// An Interpreter explains the values that do not explain themselves. An error says what the value is.
type Interpreter interface {
	// Function is given the pointer that a func value consists of.
	Function(closure unsafe.Pointer) (Term, error)
	// Library returns the library's name for x, if a copy of x would not equal it, and otherwise "".
	Library(x any) string
	// Dynamic returns the bare value in an interface, and its type.
	Dynamic(x any) (any, Term, error)
	// Alone reports whether no goroutine of a cell could change a value meanwhile.
	Alone() bool
}

const cannotCarry text.Phrase = "%s cannot be carried into compiled code: it holds %v\n" +
	"  Make it inside the function that uses it, or write a package main and run that with :go alone."

const cannotCarryNow text.Phrase = "%s cannot be carried into compiled code: it holds a map, and a goroutine of an earlier cell is still running\n" +
	"  Let that end, or interrupt any cell, which stops all goroutines."

// selfContained matches the packages whose private fields mean the same in another process.
var selfContained = regexp.MustCompile(`^(snakelab/(core|internal/text)|bytes|container|errors|fmt|math/big|math/rand|regexp|strings|sync/atomic)(/|$)`)

// A region is a run of values in memory.
type region struct {
	elem  reflect.Type
	start unsafe.Pointer
	count int
}

func (r region) at(i int) unsafe.Pointer { return unsafe.Add(r.start, i*int(r.elem.Size())) }

func (r region) bytes() []byte { return unsafe.Slice((*byte)(r.start), r.count*int(r.elem.Size())) }

func valueAt(t reflect.Type, p unsafe.Pointer) reflect.Value { return reflect.NewAt(t, p).Elem() }

// flatTypes remembers which types hold no pointer, and so can be copied as bytes.
type flatTypes map[reflect.Type]bool

func (flat flatTypes) has(t reflect.Type) bool {
	is, known := flat[t]
	if known {
		return is
	}
	switch t.Kind() {
	case reflect.Array:
		is = flat.has(t.Elem())
	case reflect.Struct:
		is = !slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !flat.has(f.Type) })
	default:
		is = t.Kind() <= reflect.Complex128
	}
	flat[t] = is
	return is
}

// A regionEnd is what slices of one array have in common, unless their capacity was cut.
type regionEnd struct {
	elem reflect.Type
	end  uintptr
}

type encoder struct {
	Snapshot
	interpreter Interpreter
	variable    string // the one in hand
	flat        flatTypes
	queue       []region
	queued      map[regionEnd]int // how many elements before each end
	maps        map[unsafe.Pointer]int
	terms       map[string]int
}

func newEncoder(in Interpreter, flat flatTypes, variable string) *encoder {
	return &encoder{interpreter: in, flat: flat, variable: variable, queued: map[regionEnd]int{}, maps: map[unsafe.Pointer]int{}, terms: map[string]int{}}
}

// TakeSnapshot reads the variables with these names, to which the pointers point.
func TakeSnapshot(in Interpreter, names []string, pointers []any) (_ *Snapshot, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(refusal).error
		}
	}()
	e := newEncoder(in, flatTypes{}, "")
	for i, pointer := range pointers {
		e.variable = names[i]
		e.refer(region{reflect.TypeOf(pointer).Elem(), reflect.ValueOf(pointer).UnsafePointer(), 1})
		for ; len(e.queue) > 0; e.queue = e.queue[1:] {
			e.region(e.queue[0])
		}
	}
	return &e.Snapshot, nil
}

// A refusal is the panic that ends the walk.
type refusal struct{ error }

// refuse ends the walk if there is a reason, which says what the variable holds.
func (e *encoder) refuse(reason error) {
	if reason != nil {
		panic(refusal{text.Errorf(cannotCarry, e.variable, reason)})
	}
}

func (e *encoder) number(n int) { e.Data = binary.AppendUvarint(e.Data, uint64(n)) }

func (e *encoder) raw(data []byte) {
	e.reserve(len(data))
	e.number(len(data))
	e.Data = append(e.Data, data...)
}

func (e *encoder) reserve(size int) {
	if len(e.Data)+size > LargestSnapshot {
		e.refuse(text.Errorf("more than the limit of %d MiB, with the other variables", LargestSnapshot>>20))
	}
}

// refer writes a reference, and queues the first elements of its region, up to those that are queued already.
func (e *encoder) refer(r region) {
	end := regionEnd{r.elem, uintptr(r.start) + uintptr(len(r.bytes()))}
	fresh := max(0, r.count-e.queued[end])
	if len(r.bytes()) == 0 {
		fresh = 0
	}
	e.number(r.count)
	e.number(fresh)
	e.Addresses = append(e.Addresses, uintptr(r.start))
	if fresh > 0 {
		e.queued[end], e.queue = r.count, append(e.queue, region{r.elem, r.start, fresh})
	}
}

func (e *encoder) region(r region) {
	if e.flat.has(r.elem) {
		e.raw(r.bytes())
		return
	}
	for i := range r.count {
		e.reserve(0)
		e.value(valueAt(r.elem, r.at(i)))
	}
}

// copyOf writes a value that has no address of its own.
func (e *encoder) copyOf(v reflect.Value) {
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	e.region(region{v.Type(), pointer.UnsafePointer(), 1})
}

// value writes an addressable value that is not flat.
func (e *encoder) value(v reflect.Value) {
	switch t, p := v.Type(), v.Addr().UnsafePointer(); t.Kind() {
	case reflect.String:
		e.raw([]byte(v.String()))
	case reflect.Array:
		e.region(region{t.Elem(), p, t.Len()})
	case reflect.Struct:
		e.number(t.NumField())
		for f := range t.Fields() { // the interpreter exports every field of a user's struct
			field := region{f.Type, unsafe.Add(p, f.Offset), 1}
			if !f.IsExported() && !valueAt(f.Type, field.start).IsZero() && !selfContained.MatchString(f.PkgPath) {
				e.refuse(text.Errorf("a value of type %s", t))
			}
			e.region(field)
		}
	default:
		e.reference(v)
	}
}

// reference writes a value that may be nil. It opens with a number, which is 0 if it is.
func (e *encoder) reference(v reflect.Value) {
	switch t := v.Type(); {
	case v.IsNil():
		e.number(0)
	case t.Kind() == reflect.Pointer:
		if name := e.interpreter.Library(v.Interface()); name != "" {
			e.number(1 + libraryPointer)
			e.term(Term{Source: name})
		} else {
			e.number(1)
			e.refer(region{t.Elem(), v.UnsafePointer(), 1})
		}
	case t.Kind() == reflect.Slice:
		e.number(1 + v.Len())
		e.refer(region{t.Elem(), v.UnsafePointer(), v.Cap()})
	case t.Kind() == reflect.Map:
		e.entries(v)
	case t.Kind() == reflect.Func:
		term, err := e.interpreter.Function(*(*unsafe.Pointer)(v.Addr().UnsafePointer()))
		e.refuse(err)
		e.term(term)
	case t.Kind() == reflect.Interface:
		if name := e.interpreter.Library(v.Interface()); name != "" {
			e.term(Term{Source: name})
			return
		}
		bare, term, err := e.interpreter.Dynamic(v.Interface())
		e.refuse(err)
		e.term(term)
		e.copyOf(reflect.ValueOf(bare))
	case t.Kind() == reflect.Chan:
		e.refuse(text.Errorf("a channel"))
	default:
		e.refuse(text.Errorf("an unsafe pointer"))
	}
}

// libraryPointer marks a pointer that is written as a term.
const libraryPointer = 1

func (e *encoder) term(term Term) {
	key := fmt.Sprint(term.Source, term.Uses)
	if e.terms[key] == 0 {
		term.Variable = e.variable
		e.Terms = append(e.Terms, term)
		e.terms[key] = len(e.Terms)
	}
	e.number(e.terms[key])
}

// entries writes the number of a map and, the first time, its entries in the order of their keys' bytes.
func (e *encoder) entries(m reflect.Value) {
	if known := e.maps[m.UnsafePointer()]; known > 0 {
		e.number(known)
		return
	}
	if !e.interpreter.Alone() { // reading a map while it is written would end the worker
		panic(refusal{text.Errorf(cannotCarryNow, e.variable)})
	}
	e.maps[m.UnsafePointer()] = len(e.maps) + 1
	e.number(len(e.maps))
	e.number(m.Len())
	type entry struct {
		order      []byte
		key, value reflect.Value
	}
	var entries []entry
	keys := newEncoder(e.interpreter, e.flat, e.variable)
	for key, value := range m.Seq2() {
		from := len(keys.Data)
		keys.copyOf(key)
		entries = append(entries, entry{keys.Data[from:], key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	for _, entry := range entries {
		e.copyOf(entry.key)
		e.copyOf(entry.value)
	}
}
