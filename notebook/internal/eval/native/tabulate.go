package native

import (
	"cmp"
	"fmt"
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

// Tabular returns a copy of x that lab.Tabulate can read by reflection.
// Each field has its name as written in the tag "table", and each entry prints itself.
func Tabular(x any) any { return bareType(nil).tabular(reflect.ValueOf(&x).Elem(), wholeTable) }

func (t *Type) tabular(v reflect.Value, level int) any {
	if v.Kind() == reflect.Interface {
		t, v = typed(v.Interface())
	}
	isPointer := v.Kind() == reflect.Pointer
	switch {
	case !v.IsValid():
		return nil
	case t.isLeaf(v.Type()):
		return v.Interface()
	case isPointer && v.IsNil():
		return nil
	}
	itself := box{t, v.Interface()}
	prints := printer{verb: 'v'}.methodFor(t) != ""
	if isPointer {
		t, v = t.elem(v.Type()), v.Elem()
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct && level < entry:
		if fields := t.tabularFields(v, prints); fields.NumField() > 0 {
			return fields.Interface()
		}
	case level == entry || level == row && prints:
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		return t.tabularElements(v, level+1)
	case level == wholeTable:
		return v.Interface() // for Tabulate to refuse
	}
	if prints {
		return itself
	}
	return box{t, v.Interface()}
}

func (t *Type) tabularFields(v reflect.Value, onlyExported bool) reflect.Value {
	var fields []reflect.StructField
	var entries []any
	for i := range v.NumField() {
		if f, typ := t.field(v.Type(), i); v.Field(i).CanInterface() && (f.IsExported() || !onlyExported) {
			tag := reflect.StructTag("table:" + strconv.Quote(cmp.Or(f.Tag.Get("table"), f.Name)))
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[any](), Tag: tag})
			entries = append(entries, typ.tabular(v.Field(i), entry))
		}
	}
	return structOf(fields, entries)
}

// A rankedKey prints as a map's key does, and sorts as it does.
type rankedKey struct {
	rank int
	text string
}

func (k rankedKey) String() string { return k.text }

func (t *Type) tabularElements(v reflect.Value, level int) any {
	elem, layout := t.elem(v.Type()), reflect.TypeFor[any]()
	if v.Len() == 0 { // its type alone has to give the headings
		zero := reflect.Zero(v.Type().Elem())
		if zero.Kind() == reflect.Pointer {
			zero = reflect.New(zero.Type().Elem())
		}
		layout = as(layout, elem.tabular(zero, level)).Type()
	}
	if v.Kind() != reflect.Map {
		list := reflect.MakeSlice(reflect.SliceOf(layout), v.Len(), v.Len())
		for i := range v.Len() {
			list.Index(i).Set(as(layout, elem.tabular(v.Index(i), level)))
		}
		return list.Interface()
	}
	m := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[rankedKey](), layout))
	for rank, pair := range sortedEntries(v) {
		key := rankedKey{rank, fmt.Sprint(t.mapKey(v.Type()).tabular(pair[0], entry))}
		m.SetMapIndex(reflect.ValueOf(key), as(layout, elem.tabular(pair[1], level)))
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
