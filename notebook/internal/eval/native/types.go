package native

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"
	"sync"
)

// Types knows the types and methods of one session. Goroutines of earlier
// cells read it while later cells add to it.
type Types struct {
	display func(string) string

	mu      sync.Mutex
	locals  map[*types.TypeName]int
	latest  map[string]*types.Named // the last declaration under each key
	byKey   map[string]*Type
	byType  map[types.Type]*Type
	methods map[string]reflect.Value // by the receiver's key and the name
}

// NewTypes returns an empty table. display gives the name that the user typed
// for the name that a type was checked under.
func NewTypes(display func(string) string) *Types {
	return &Types{
		display: display,
		locals:  map[*types.TypeName]int{},
		latest:  map[string]*types.Named{},
		byKey:   map[string]*Type{},
		byType:  map[types.Type]*Type{},
		methods: map[string]reflect.Value{},
	}
}

// A Type is a type at run time. Identical types share one *Type.
type Type struct {
	key               string
	name              string
	table             *Types
	static            types.Type
	plain, comparable bool
	methods           map[string]*method // found so far, nil for a missing one; guarded by table.mu
	pointer           func() *Type
	parts             func() []*Type // of the underlying type

	jsonOnce sync.Once
	json     []jsonField
}

// Key identifies t in its session.
func (t *Type) Key() string { return t.key }

// Static returns t as it was checked.
func (t *Type) Static() types.Type { return t.static }

// IsLocal reports whether t mentions a type that was declared inside a function.
func (t *Type) IsLocal() bool { return strings.Contains(t.key, "#") }

// String returns what %T prints.
func (t *Type) String() string { return t.name }

// Of returns the run-time type for t.
func (ts *Types) Of(t types.Type) *Type {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return ts.of(t)
}

func (ts *Types) of(t types.Type) *Type {
	if known := ts.byType[t]; known != nil {
		return known
	}
	key := namer(ts.unique).name(t)
	if ts.byKey[key] == nil {
		ts.byKey[key] = &Type{
			pointer: sync.OnceValue(func() *Type { return ts.Of(types.NewPointer(t)) }),
			parts:   sync.OnceValue(func() []*Type { return ts.each(Parts(t.Underlying())) }),

			key: key, name: namer(ts.shown).name(t), table: ts,
			static: types.Unalias(t), plain: IsPlain(t), comparable: types.Comparable(t), methods: map[string]*method{},
		}
	}
	ts.byType[t] = ts.byKey[key]
	return ts.byKey[key]
}

func (ts *Types) each(list []types.Type) (all []*Type) {
	for _, t := range list {
		all = append(all, ts.Of(t))
	}
	return all
}

// Release lets go of the cells that have been mended, which the cache of Of would keep in memory.
func (ts *Types) Release() {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	clear(ts.byType)
}

// elem returns the element type of a pointer, slice, array, map or channel with the given layout.
func (t *Type) elem(layout reflect.Type) *Type {
	if t.plain {
		return bareType(layout.Elem())
	}
	return t.parts()[len(t.parts())-1]
}

func (t *Type) mapKey(layout reflect.Type) *Type {
	if t.plain {
		return bareType(layout.Key())
	}
	return t.parts()[0]
}

// field returns field i of a struct with the given layout, as it was declared, and its type.
func (t *Type) field(layout reflect.Type, i int) (reflect.StructField, *Type) {
	f := layout.Field(i)
	if t.plain || layout.Name() != "" { // declared as a compiled struct
		return f, bareType(f.Type)
	}
	s := t.static.Underlying().(*types.Struct)
	declared := s.Field(i)
	f.Name, f.Tag, f.Anonymous = t.table.display(declared.Name()), reflect.StructTag(s.Tag(i)), declared.Embedded()
	if !declared.Exported() {
		f.PkgPath = "main"
	}
	return f, t.parts()[i]
}

// isLeaf reports whether compiled code sees all there is to a t with the given layout.
func (t *Type) isLeaf(layout reflect.Type) bool { return t.plain && !holdsInterface(layout) }

// holdsInterface reports whether the layout is an interface, or nameless pointers, slices, arrays and maps that lead to one.
func holdsInterface(layout reflect.Type) bool {
	switch kind := layout.Kind(); {
	case layout.Name() != "":
	case kind == reflect.Map && holdsInterface(layout.Key()):
		return true
	case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		return holdsInterface(layout.Elem())
	}
	return layout.Kind() == reflect.Interface
}

var (
	bareTypes   = NewTypes(func(name string) string { return name })
	bareLayouts sync.Map
)

// bareType returns a type for a value that needs no box. Only its name is true of it: elem, mapKey and field ask the layout.
func bareType(layout reflect.Type) *Type {
	if known, ok := bareLayouts.Load(layout); ok {
		return known.(*Type)
	}
	t := bareTypes.Of(types.NewNamed(types.NewTypeName(0, nil, fmt.Sprint(layout), nil), types.NewStruct(nil, nil), nil))
	bareLayouts.Store(layout, t)
	return t
}

func (ts *Types) unique(obj *types.TypeName) string {
	switch {
	case obj.Pkg() == nil:
		return obj.Name()
	case IsGlobal(obj) || !IsUsers(obj):
		return obj.Pkg().Path() + "." + obj.Name()
	case ts.locals[obj] == 0:
		ts.locals[obj] = len(ts.locals) + 1
	}
	return fmt.Sprint(obj.Name(), "#", ts.locals[obj])
}

func (ts *Types) shown(obj *types.TypeName) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Name() + "." + ts.display(obj.Name())
}
