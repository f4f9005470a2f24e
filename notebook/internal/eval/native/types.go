package native

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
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
}

// Key identifies t in its session.
func (t *Type) Key() string { return t.key }

// Static returns t as it was checked.
func (t *Type) Static() types.Type { return t.static }

// IsLocal reports whether t mentions a type that was declared inside a function.
func (t *Type) IsLocal() bool { return strings.Contains(t.key, "#") }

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
			key: key, name: namer(ts.shown).name(t), table: ts,
			static: types.Unalias(t), plain: IsPlain(t), comparable: types.Comparable(t), methods: map[string]*method{},
		}
	}
	ts.byType[t] = ts.byKey[key]
	return ts.byKey[key]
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

// Reaches reports whether any part of t matches, at any depth.
func (ts *Types) Reaches(t types.Type, match func(types.Type) bool) bool {
	seen := map[*Type]bool{}
	var search func(types.Type) bool
	search = func(t types.Type) bool {
		if seen[ts.Of(t)] {
			return false
		}
		seen[ts.Of(t)] = true
		return match(t) || slices.ContainsFunc(Parts(t), search)
	}
	return slices.ContainsFunc(Parts(t), search)
}
