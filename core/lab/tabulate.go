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
		return sheetOf([][]part{spread(v)})
	case reflect.Slice, reflect.Array, reflect.Map:
		return listed(v)
	}
	panic(text.Errorf("a table is made of a slice, a map or a struct, not of %T", data))
}

// A part of a value is a field, an element or a map's value.
type part struct {
	name  string
	value reflect.Value
}

// listed makes a row of each element of a slice, an array or a map.
func listed(v reflect.Value) Sheet {
	elements, element := parts(v), v.Type().Elem()
	if element.Kind() == reflect.Pointer {
		element = element.Elem()
	}
	if v.Len() == 0 { // for the headings alone
		elements = []part{{value: reflect.Zero(element)}}
	}
	rows := make([][]part, len(elements))
	for i, e := range elements {
		if v.Kind() == reflect.Map {
			rows[i] = []part{{"key", reflect.ValueOf(e.name)}}
		}
		rows[i] = append(rows[i], spread(e.value)...)
	}
	sheet := sheetOf(rows)
	return Sheet{sheet.Columns, sheet.Rows[:v.Len()]}
}

// sheetOf puts the parts of one name in one column. Rows may differ, so each column is added when it is first met.
func sheetOf(rows [][]part) (sheet Sheet) {
	columns := map[string][]int{} // several, if parts of one row print alike, as the keys 1 and "1" do
	for _, row := range rows {
		cells, met := make([]string, len(sheet.Columns)), map[string]int{}
		for _, p := range row {
			if met[p.name] == len(columns[p.name]) {
				columns[p.name] = append(columns[p.name], len(cells))
				sheet.Columns, cells = append(sheet.Columns, p.name), append(cells, "")
			}
			cells[columns[p.name][met[p.name]]] = cellText(p.value)
			met[p.name]++
		}
		sheet.Rows = append(sheet.Rows, cells)
	}
	for i, cells := range sheet.Rows {
		sheet.Rows[i] = append(cells, make([]string, len(sheet.Columns)-len(cells))...)
	}
	return sheet
}

// spread returns the cells of a row. A value that prints itself is one cell, unless it has exported fields to show.
func spread(v reflect.Value) (cells []part) {
	switch inner, prints := direct(v), printsItself(v); inner.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.Struct:
		cells = slices.DeleteFunc(parts(inner), func(field part) bool { return prints && !field.value.CanInterface() })
	case reflect.Slice, reflect.Array, reflect.Map:
		if !prints {
			return parts(inner)
		}
	}
	if len(cells) == 0 {
		return []part{{"value", v}}
	}
	return cells
}

// parts lists a struct by field, a slice or an array by index, and a map by key.
func parts(v reflect.Value) (list []part) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			list = append(list, part{cmp.Or(field.Tag.Get("table"), field.Name), value})
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			list = append(list, part{strconv.Itoa(i), v.Index(i)})
		}
	case reflect.Map:
		var pairs [][2]reflect.Value
		for key, value := range v.Seq2() {
			pairs = append(pairs, [2]reflect.Value{key, value})
		}
		slices.SortFunc(pairs, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
		for _, pair := range pairs {
			list = append(list, part{cellText(pair[0]), pair[1]})
		}
	}
	return list
}

// compareKeys orders numbers by value, structs and arrays part by part, and the rest by their text.
func compareKeys(a, b reflect.Value) int {
	if a.Kind() == reflect.Interface {
		a, b = a.Elem(), b.Elem()
	}
	switch {
	case a.Kind() != b.Kind():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.Struct, a.Kind() == reflect.Array:
		return slices.CompareFunc(parts(a), parts(b), func(x, y part) int { return compareKeys(x.value, y.value) })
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
