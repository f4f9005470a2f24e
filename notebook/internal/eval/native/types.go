package native

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval/scope"
)

// Types knows the types and methods of one session. Goroutines of earlier
// cells read it while later cells add to it.
type Types struct {
	compiled sync.Map // the methods of the library that were called, by type and name

	mu      sync.Mutex
	locals  map[*types.TypeName]int
	latest  map[string]*types.Named // the last declaration under each key
	byKey   map[string]*Type
	byType  map[types.Type]*Type
	methods map[string]reflect.Value // by the receiver's key and the name
}

// NewTypes returns an empty table.
func NewTypes() *Types {
	return &Types{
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

	fieldsOnce, jsonOnce sync.Once
	fields               []reflect.StructField
	json                 []jsonField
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

			key: key, name: namer(shown).name(t), table: ts,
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

func shown(obj *types.TypeName) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Name() + "." + scope.Typed(obj.Name())
}
