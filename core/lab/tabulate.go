package lab

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// A Sheet is a table of text. Each row has a cell for each column.
type Sheet struct {
	Columns []string
	Rows    [][]string
}

// String returns a line for each row, under a line of headings. Control characters are spelled out.
func (s Sheet) String() string {
	return text.Table(append([][]string{s.Columns}, s.Rows...))
}

// Tabulate makes a table with a row for each element of a slice, or for each key of a
// map in order. An element that is a struct, a map or a slice is spread over the columns.
// A field's heading is its name, or its tag `table:"heading"`. A [Table] gives what it
// prints, [Counts] its rows, and any other struct one row. Anything else makes it panic.
func Tabulate(data any) Sheet {
	switch d := data.(type) {
	case Sheet:
		return d
	case Table:
		return d.SheetIn(text.English)
	case Counts:
		data = d.Rows
	}
	v := direct(reflect.ValueOf(data))
	switch v.Kind() {
	case reflect.Struct:
		return sheetOf(v.Type(), []entry{{value: v}})
	case reflect.Slice, reflect.Array:
		return sheetOf(v.Type().Elem(), entries(v))
	case reflect.Map:
		list := entries(v)
		sheet := sheetOf(v.Type().Elem(), list)
		sheet.Columns = slices.Insert(sheet.Columns, 0, "key")
		for i, e := range list {
			sheet.Rows[i] = slices.Insert(sheet.Rows[i], 0, e.name)
		}
		return sheet
	}
	panic(text.Errorf("a table is made of a slice, a map or a struct, not of %T", data))
}

// An entry is a part of a value: a field, an element or a map's value.
type entry struct {
	name  string
	value reflect.Value
}

// sheetOf makes a row of each entry. Rows may differ in their parts, so each column is added when it is first met.
func sheetOf(element reflect.Type, rows []entry) Sheet {
	type heading struct {
		name   string
		repeat int // parts of one row may print alike, as the keys 1 and "1" do
	}
	sheet, columnOf := Sheet{Rows: make([][]string, len(rows))}, map[heading]int{}
	fill := func(v reflect.Value) (row []string) {
		met := map[string]int{}
		for _, part := range spread(v) {
			h := heading{part.name, met[part.name]}
			met[part.name]++
			column, known := columnOf[h]
			if !known {
				column, columnOf[h] = len(sheet.Columns), len(sheet.Columns)
				sheet.Columns = append(sheet.Columns, part.name)
			}
			row = lengthened(row, column+1)
			row[column] = cellText(part.value)
		}
		return row
	}
	if len(rows) == 0 { // for the headings alone
		if element.Kind() == reflect.Pointer {
			element = element.Elem()
		}
		fill(reflect.Zero(element))
	}
	for i, e := range rows {
		sheet.Rows[i] = fill(e.value)
	}
	for i, row := range sheet.Rows {
		sheet.Rows[i] = lengthened(row, len(sheet.Columns))
	}
	return sheet
}

func lengthened(row []string, n int) []string {
	return append(row, make([]string, max(0, n-len(row)))...)
}

// spread returns the cells of a row. A value that prints itself is one cell, unless it has exported fields to show.
func spread(v reflect.Value) (parts []entry) {
	inner, prints := direct(v), printsItself(v)
	switch kind := inner.Kind(); {
	case kind == reflect.Invalid:
		return nil
	case kind == reflect.Struct:
		for field, value := range inner.Fields() {
			if field.IsExported() || !prints {
				parts = append(parts, entry{cmp.Or(field.Tag.Get("table"), field.Name), value})
			}
		}
	case !prints && (kind == reflect.Map || kind == reflect.Slice || kind == reflect.Array):
		return entries(inner)
	}
	if len(parts) == 0 {
		return []entry{{"value", v}}
	}
	return parts
}

// entries lists a slice or an array by index, or a map by key.
func entries(v reflect.Value) []entry {
	list := make([]entry, v.Len())
	if v.Kind() != reflect.Map {
		for i := range list {
			list[i] = entry{strconv.Itoa(i), v.Index(i)}
		}
		return list
	}
	var pairs [][2]reflect.Value
	for key, value := range v.Seq2() {
		pairs = append(pairs, [2]reflect.Value{key, value})
	}
	slices.SortFunc(pairs, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
	for i, pair := range pairs {
		list[i] = entry{cellText(pair[0]), pair[1]}
	}
	return list
}

// compareKeys orders numbers by value, structs field by field, and the rest by their text.
func compareKeys(a, b reflect.Value) int {
	if a.Kind() == reflect.Interface {
		a, b = a.Elem(), b.Elem()
	}
	switch {
	case !a.IsValid() || !b.IsValid():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.Type() != b.Type():
		return strings.Compare(a.Type().String(), b.Type().String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.Array:
		return slices.CompareFunc(entries(a), entries(b), func(x, y entry) int { return compareKeys(x.value, y.value) })
	case a.Kind() == reflect.Struct:
		for i := range a.NumField() {
			if order := compareKeys(a.Field(i), b.Field(i)); order != 0 {
				return order
			}
		}
		return 0
	}
	return strings.Compare(cellText(a), cellText(b))
}

// cellText prints a value as %v does, but nil as nothing, and a game or a frame without its board.
func cellText(v reflect.Value) string {
	inner := direct(v)
	switch {
	case !inner.IsValid():
		return ""
	case inner.Type() == reflect.TypeFor[core.Scenario](), inner.Type() == reflect.TypeFor[core.Frame]():
		caption, _, _ := strings.Cut(fmt.Sprint(inner), "\n")
		return caption
	case printsItself(v):
		return fmt.Sprint(v)
	}
	return fmt.Sprint(inner)
}

func printsItself(v reflect.Value) bool {
	if !v.IsValid() || !v.CanInterface() {
		return false
	}
	switch v.Interface().(type) {
	case fmt.Stringer, fmt.Formatter, error:
		return true
	}
	return false
}

// direct looks through an interface and a pointer. For nil it returns the zero Value.
func direct(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return reflect.Indirect(v)
}
