package ipc

import (
	"bytes"
	"encoding/binary"
	"errors"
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

// A Term is an expression: a function, an error such as io.EOF, or the reflect.Type of a value in an interface.
type Term struct {
	Source   string
	Uses     map[string]string // the Identity that each of the session's names in it had
	Packages map[string]string // the import path of each package that it names
	Variable string            // the first that was found to hold it
}

// An Interpreter explains the values that do not explain themselves. An error says what the value is.
type Interpreter interface {
	// Function is given the pointer that a func value consists of.
	Function(closure unsafe.Pointer) (Term, error)
	// Dynamic returns the bare value in an interface and its type, or nil and the value itself as a term.
	Dynamic(x any) (any, Term, error)
	// Alone reports whether no goroutine of a cell could change a value meanwhile.
	Alone() bool
}

const cannotCarry text.Phrase = "%s cannot be carried into compiled code: it holds %v\n" +
	"  Make it inside the function that uses it, or write a package main and run that with :go alone."

const cannotCarryNow text.Phrase = "%s cannot be carried into compiled code: it holds a map, and a goroutine of an earlier cell is still running\n" +
	"  Let that end, or interrupt any cell, which stops all goroutines."

// errBusyMap keeps a map from being read while it may be written, which would end the worker.
var errBusyMap = errors.New("a map may be in use")

var errTooLarge = text.Errorf("more than the limit of %d MiB, with the other variables", LargestSnapshot>>20)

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

func newEncoder(in Interpreter, flat flatTypes) *encoder {
	return &encoder{interpreter: in, flat: flat, queued: map[regionEnd]int{}, maps: map[unsafe.Pointer]int{}, terms: map[string]int{}}
}

// TakeSnapshot reads the variables with these names, to which the pointers point.
func TakeSnapshot(in Interpreter, names []string, pointers []any) (*Snapshot, error) {
	e := newEncoder(in, flatTypes{})
	for i, pointer := range pointers {
		e.variable = names[i]
		e.refer(region{reflect.TypeOf(pointer).Elem(), reflect.ValueOf(pointer).UnsafePointer(), 1})
		for ; len(e.queue) > 0; e.queue = e.queue[1:] {
			if err := e.region(e.queue[0]); errors.Is(err, errBusyMap) {
				return nil, text.Errorf(cannotCarryNow, e.variable)
			} else if err != nil {
				return nil, text.Errorf(cannotCarry, e.variable, err)
			}
		}
	}
	return &e.Snapshot, nil
}

func (e *encoder) number(n int) { e.Data = binary.AppendUvarint(e.Data, uint64(n)) }

func (e *encoder) raw(data []byte) error {
	if len(e.Data)+len(data) > LargestSnapshot {
		return errTooLarge
	}
	e.number(len(data))
	e.Data = append(e.Data, data...)
	return nil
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

func (e *encoder) region(r region) error {
	if e.flat.has(r.elem) {
		return e.raw(r.bytes())
	}
	for i := range r.count {
		if len(e.Data) > LargestSnapshot {
			return errTooLarge
		}
		if err := e.value(valueAt(r.elem, r.at(i))); err != nil {
			return err
		}
	}
	return nil
}

// copyOf writes a value that has no address of its own.
func (e *encoder) copyOf(v reflect.Value) error {
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return e.region(region{v.Type(), pointer.UnsafePointer(), 1})
}

// value writes an addressable value that is not flat.
func (e *encoder) value(v reflect.Value) error {
	t, p := v.Type(), v.Addr().UnsafePointer()
	switch t.Kind() {
	case reflect.String:
		return e.raw([]byte(v.String()))
	case reflect.Array:
		return e.region(region{t.Elem(), p, t.Len()})
	case reflect.Struct:
		return e.fields(t, p)
	}
	if v.IsNil() {
		e.number(0)
		return nil
	}
	switch t.Kind() {
	case reflect.Pointer:
		e.number(1)
		e.refer(region{t.Elem(), v.UnsafePointer(), 1})
	case reflect.Slice:
		e.number(1 + v.Len())
		e.refer(region{t.Elem(), v.UnsafePointer(), v.Cap()})
	case reflect.Map:
		return e.entries(v)
	case reflect.Func:
		term, err := e.interpreter.Function(*(*unsafe.Pointer)(p))
		e.term(term)
		return err
	case reflect.Interface:
		bare, term, err := e.interpreter.Dynamic(v.Interface())
		if err != nil {
			return err
		}
		if e.term(term); bare != nil {
			return e.copyOf(reflect.ValueOf(bare))
		}
	case reflect.Chan:
		return text.Errorf("a channel")
	default:
		return text.Errorf("an unsafe pointer")
	}
	return nil
}

func (e *encoder) fields(t reflect.Type, p unsafe.Pointer) error {
	e.number(t.NumField())
	for f := range t.Fields() { // the interpreter exports every field of a user's struct
		field := region{f.Type, unsafe.Add(p, f.Offset), 1}
		if !f.IsExported() && !valueAt(f.Type, field.start).IsZero() && !selfContained.MatchString(f.PkgPath) {
			return text.Errorf("a value of type %s", t)
		}
		if err := e.region(field); err != nil {
			return err
		}
	}
	return nil
}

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
func (e *encoder) entries(m reflect.Value) error {
	if known := e.maps[m.UnsafePointer()]; known > 0 {
		e.number(known)
		return nil
	}
	if !e.interpreter.Alone() {
		return errBusyMap
	}
	e.maps[m.UnsafePointer()] = len(e.maps) + 1
	e.number(len(e.maps))
	e.number(m.Len())
	type entry struct {
		order      []byte
		key, value reflect.Value
	}
	var entries []entry
	keys := newEncoder(e.interpreter, e.flat)
	for key, value := range m.Seq2() {
		from := len(keys.Data)
		if err := keys.copyOf(key); err != nil {
			return err
		}
		entries = append(entries, entry{keys.Data[from:], key, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	for _, entry := range entries {
		if err := e.copyOf(entry.key); err != nil {
			return err
		}
		if err := e.copyOf(entry.value); err != nil {
			return err
		}
	}
	return nil
}
