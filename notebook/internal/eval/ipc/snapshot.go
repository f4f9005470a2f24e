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

// A regionEnd is what slices of one array have in common, unless their capacity was cut.
type regionEnd struct {
	elem reflect.Type
	end  uintptr
}

type encoder struct {
	Snapshot
	walk
	interpreter Interpreter
	variable    string            // the one in hand
	queued      map[regionEnd]int // how many elements before each end
	maps        map[unsafe.Pointer]int
	terms       map[string]int
}

func newEncoder(in Interpreter, flat map[reflect.Type]bool, variable string) *encoder {
	e := &encoder{interpreter: in, variable: variable, queued: map[regionEnd]int{}, maps: map[unsafe.Pointer]int{}, terms: map[string]int{}}
	e.walk = walk{visitor: e, flat: flat}
	return e
}

// TakeSnapshot reads the variables with these names, to which the pointers point.
func TakeSnapshot(in Interpreter, names []string, pointers []any) (_ *Snapshot, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(refusal).error
		}
	}()
	e := newEncoder(in, map[reflect.Type]bool{}, "")
	for i, pointer := range pointers {
		e.variable = names[i]
		e.refer(regionAt(reflect.ValueOf(pointer)))
		e.drain()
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

// write writes a number, and any bytes behind it.
func (e *encoder) write(n int, data ...byte) {
	if len(e.Data)+len(data) > LargestSnapshot {
		e.refuse(text.Errorf("more than the limit of %d MiB, with the other variables", LargestSnapshot>>20))
	}
	e.Data = append(binary.AppendUvarint(e.Data, uint64(n)), data...)
}

func (e *encoder) plain(r region) { e.write(len(r.bytes()), r.bytes()...) }

// refer writes a reference, and queues the first elements of its region, up to those that are queued already.
func (e *encoder) refer(r region) {
	end := regionEnd{r.elem, uintptr(r.start) + uintptr(len(r.bytes()))}
	fresh := max(0, r.count-e.queued[end])
	if len(r.bytes()) == 0 {
		fresh = 0
	}
	e.write(r.count)
	e.write(fresh)
	e.Addresses = append(e.Addresses, uintptr(r.start))
	if fresh > 0 {
		e.queued[end], e.queue = r.count, append(e.queue, region{r.elem, r.start, fresh})
	}
}

// copyOf writes a value that has no address of its own.
func (e *encoder) copyOf(v reflect.Value) {
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	e.region(regionAt(pointer))
}

// value opens with a number, which is 0 for nil.
func (e *encoder) value(v reflect.Value) {
	switch t := v.Type(); {
	case t.Kind() == reflect.String:
		e.write(v.Len(), []byte(v.String())...)
	case t.Kind() == reflect.Struct:
		e.write(t.NumField())
		for f, field := range v.Fields() { // the interpreter exports every field of a user's struct
			if !f.IsExported() && !field.IsZero() && !selfContained.MatchString(f.PkgPath) {
				e.refuse(text.Errorf("a value of type %s", t))
			}
		}
	case v.IsNil():
		e.write(0)
	case t.Kind() == reflect.Slice:
		e.write(1 + v.Len())
		e.refer(region{t.Elem(), v.UnsafePointer(), v.Cap()})
	case t.Kind() == reflect.Map:
		e.entries(v)
	case t.Kind() == reflect.Func:
		e.term(e.interpreter.Function(*(*unsafe.Pointer)(v.Addr().UnsafePointer())))
	case t.Kind() == reflect.Chan:
		e.refuse(text.Errorf("a channel"))
	case t.Kind() == reflect.UnsafePointer:
		e.refuse(text.Errorf("an unsafe pointer"))
	case e.interpreter.Library(v.Interface()) != "":
		e.term(Term{Source: e.interpreter.Library(v.Interface())}, nil)
	case t.Kind() == reflect.Pointer:
		e.write(ownPointer)
		e.refer(regionAt(v))
	default:
		bare, term, err := e.interpreter.Dynamic(v.Interface())
		e.term(term, err)
		e.copyOf(reflect.ValueOf(bare))
	}
}

// A pointer opens with ownPointer, unless it is the library's. Then it is a term, and those are numbered from firstTerm.
const ownPointer, firstTerm = 1, 2

func (e *encoder) term(term Term, reason error) {
	e.refuse(reason)
	key := fmt.Sprint(term.Source, term.Uses)
	if e.terms[key] == 0 {
		term.Variable = e.variable
		e.terms[key], e.Terms = firstTerm+len(e.Terms), append(e.Terms, term)
	}
	e.write(e.terms[key])
}

// entries writes the number of a map and, the first time, its entries in the order of their keys' bytes.
func (e *encoder) entries(m reflect.Value) {
	if known := e.maps[m.UnsafePointer()]; known > 0 {
		e.write(known)
		return
	}
	if !e.interpreter.Alone() { // reading a map while it is written would end the worker
		panic(refusal{text.Errorf(cannotCarryNow, e.variable)})
	}
	e.maps[m.UnsafePointer()] = len(e.maps) + 1
	e.write(len(e.maps))
	e.write(m.Len())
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
