package native

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strconv"
)

// The levels of a table.
const (
	wholeTable = iota
	row
	entry
)

// Mirror returns a copy of x that lab.Tabulate can read by reflection as it would compiled types.
// Each field has its name as written in the tag "table", and each entry prints itself.
func Mirror(x any) any {
	if b, ok := open(x); ok {
		return b.typ.mirror(reflect.ValueOf(b.value), wholeTable)
	}
	return mirrorBare(x, wholeTable)
}

// mirrorBare is for a value that needs no box itself, but may hold some, as a []any does.
func mirrorBare(x any, level int) any {
	if x == nil || staticType(reflect.TypeOf(x)) == nil {
		return x
	}
	return bareTypes.Of(staticType(reflect.TypeOf(x))).mirror(reflect.ValueOf(x), level)
}

var bareTypes = NewTypes(func(name string) string { return name })

func (t *Type) mirror(v reflect.Value, level int) any {
	if v.Kind() == reflect.Interface {
		if b, ok := open(v.Interface()); ok {
			return b.typ.mirror(reflect.ValueOf(b.value), level)
		}
		return mirrorBare(v.Interface(), level)
	}
	_, basic := t.static.(*types.Basic)
	elem, isPointer := Deref(t.static)
	switch {
	case basic || IsCompiled(elem):
		return v.Interface()
	case isPointer && v.IsNil():
		return nil
	}
	itself := box{t, v.Interface()}
	prints := printer{verb: 'v'}.methodFor(t) != ""
	if isPointer {
		t, v = t.table.Of(elem), v.Elem()
	}
	s, isStruct := t.static.Underlying().(*types.Struct)
	switch kind := v.Kind(); {
	case isStruct && level < entry:
		if fields := t.mirrorFields(s, v, prints); fields.NumField() > 0 {
			return fields.Interface()
		}
	case level == entry || level == row && prints:
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		return t.mirrorElements(v, level+1)
	case level == wholeTable:
		return v.Interface() // for Tabulate to refuse
	}
	if prints {
		return itself
	}
	return box{t, v.Interface()}
}

func (t *Type) mirrorFields(s *types.Struct, v reflect.Value, onlyExported bool) reflect.Value {
	var fields []reflect.StructField
	var entries []any
	for i := range s.NumFields() {
		if f := s.Field(i); f.Exported() || !onlyExported && IsUsers(f) {
			heading := cmp.Or(reflect.StructTag(s.Tag(i)).Get("table"), t.table.display(f.Name()))
			tag := reflect.StructTag("table:" + strconv.Quote(heading))
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[any](), Tag: tag})
			value := v.Field(i)
			if !IsUsers(f) { // of a compiled struct, whose private fields the stub leaves out
				value = v.FieldByName(f.Name())
			}
			entries = append(entries, t.table.Of(f.Type()).mirror(value, entry))
		}
	}
	mirror := reflect.New(reflect.StructOf(fields)).Elem()
	for i, x := range entries {
		mirror.Field(i).Set(as(reflect.TypeFor[any](), x))
	}
	return mirror
}

// A rankedKey prints as a map's key does, and sorts as it does.
type rankedKey struct {
	rank int
	text string
}

func (k rankedKey) String() string { return k.text }

func (t *Type) mirrorElements(v reflect.Value, level int) any {
	parts := Parts(t.static.Underlying())
	elem := t.table.Of(parts[len(parts)-1])
	layout := reflect.TypeFor[any]()
	if v.Len() == 0 { // its type alone has to give the headings
		zero := reflect.Zero(v.Type().Elem())
		if zero.Kind() == reflect.Pointer {
			zero = reflect.New(zero.Type().Elem())
		}
		layout = as(layout, elem.mirror(zero, level)).Type()
	}
	if v.Kind() != reflect.Map {
		list := reflect.MakeSlice(reflect.SliceOf(layout), v.Len(), v.Len())
		for i := range v.Len() {
			list.Index(i).Set(as(layout, elem.mirror(v.Index(i), level)))
		}
		return list.Interface()
	}
	m := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[rankedKey](), layout))
	for rank, pair := range sortedEntries(v) {
		key := rankedKey{rank, fmt.Sprint(t.table.Of(parts[0]).mirror(pair[0], entry))}
		m.SetMapIndex(reflect.ValueOf(key), as(layout, elem.mirror(pair[1], level)))
	}
	return m.Interface()
}

// sortedEntries returns the keys and values of a map in the order that fmt prints them.
func sortedEntries(m reflect.Value) (entries [][2]reflect.Value) {
	for key, value := range m.Seq2() {
		entries = append(entries, [2]reflect.Value{key, value})
	}
	slices.SortStableFunc(entries, func(a, b [2]reflect.Value) int { return compare(a[0], b[0]) })
	return entries
}
