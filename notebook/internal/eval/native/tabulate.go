package native

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
)

// The levels of a table.
const (
	wholeTable = iota
	row
	column
)

// Tabular returns a copy of x that lab.Tabulate can read by reflection.
// Each field has its name as written in the tag "table", and each entry prints itself.
func Tabular(x any) any { return valueOf(x).tabular(wholeTable) }

func (v value) tabular(level int) any {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	inner := v.indirect()
	switch {
	case !inner.IsValid():
		return nil
	case v.isLeaf():
		return v.Interface()
	}
	_, prints := printer{verb: 'v'}.methodFor(v)
	switch {
	case inner.Kind() == reflect.Struct && level < column:
		if fields := inner.tabularFields(prints != nil); fields.NumField() > 0 {
			return fields.Interface()
		}
	case level == column || level == row && prints != nil:
	case isCollection(inner.Kind()):
		return inner.tabularElements(level + 1)
	case level == wholeTable:
		return inner.bare.Interface() // for Tabulate to refuse
	}
	if prints == nil {
		v = inner
	}
	return value{v.bare, v.typ, exported}
}

func (v value) tabularFields(onlyExported bool) reflect.Value {
	var fields []reflect.StructField
	var entries []any
	for i := range v.NumField() {
		if f := v.typ.Field(i); v.Field(i).CanInterface() && (f.IsExported() || !onlyExported) {
			tag := reflect.StructTag("table:" + strconv.Quote(cmp.Or(f.Tag.Get("table"), f.Name)))
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[any](), Tag: tag})
			entries = append(entries, v.Field(i).tabular(column))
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

func (v value) tabularElements(level int) any {
	if v.Len() == 0 { // its type alone has to give the headings
		layout := as(reflect.TypeFor[any](), zero(pointee(v.typ.Elem())).tabular(level)).Type()
		if v.Kind() == reflect.Map {
			return reflect.Zero(reflect.MapOf(reflect.TypeFor[rankedKey](), layout)).Interface()
		}
		return reflect.Zero(reflect.SliceOf(layout)).Interface()
	}
	if v.Kind() == reflect.Map {
		m := map[rankedKey]any{}
		for rank, e := range v.entries() {
			m[rankedKey{rank, fmt.Sprint(e.key.tabular(column))}] = e.elem.tabular(level)
		}
		return m
	}
	var list []any
	for _, elem := range v.Seq2() {
		list = append(list, elem.tabular(level))
	}
	return list
}

// structOf returns a struct with the given fields and values.
func structOf(fields []reflect.StructField, entries []any) reflect.Value {
	s := reflect.New(reflect.StructOf(fields)).Elem()
	for i, x := range entries {
		s.Field(i).Set(as(fields[i].Type, x))
	}
	return s
}
