package native

// encoding/json would see only the layout of a user's type, without its methods. So
// this file and unmarshal.go walk such a value themselves, and leave its leaves to that package.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A jsonField is a field of a struct, or of one that it embeds, that has a key in JSON.
type jsonField struct {
	key     string
	tagged  bool
	options []string
	index   []int
	typ     *Type
}

var validKey = regexp.MustCompile(`^[\pL\p{Nd}!#$%&()*+\-./:;<=>?@\[\]^_{|}~ ]+$`)

// jsonFields lists the fields of a struct. Where several have one key, the least deep one
// wins, and then the one with a tag. If that leaves two, neither is listed.
func (t *Type) jsonFields(layout reflect.Type) []jsonField {
	t.jsonOnce.Do(func() {
		all := t.keyedFields(layout, nil, nil)
		for _, f := range all {
			if !slices.ContainsFunc(all, f.yieldsTo) {
				t.json = append(t.json, f)
			}
		}
	})
	return t.json
}

func (f jsonField) yieldsTo(rival jsonField) bool {
	return rival.key == f.key && !slices.Equal(rival.index, f.index) &&
		(len(rival.index) < len(f.index) || len(rival.index) == len(f.index) && (rival.tagged || !f.tagged))
}

func (t *Type) keyedFields(layout reflect.Type, index []int, outer []*Type) (fields []jsonField) {
	if slices.Contains(outer, t) {
		return nil
	}
	for i := range layout.NumField() {
		f, typ := t.field(layout, i)
		inner, innerType := f.Type, typ
		if inner.Kind() == reflect.Pointer {
			inner, innerType = inner.Elem(), typ.elem(inner)
		}
		embedsStruct := f.Anonymous && inner.Kind() == reflect.Struct
		tag, path := strings.Split(f.Tag.Get("json"), ","), append(slices.Clip(index), i)
		switch key := validKey.FindString(tag[0]); {
		case f.Tag.Get("json") == "-" || !f.IsExported() && !embedsStruct:
		case key == "" && embedsStruct:
			fields = append(fields, innerType.keyedFields(inner, path, append(outer, t))...)
		default:
			isScalar := inner.Kind() <= reflect.Float64 || inner.Kind() == reflect.String
			options := slices.DeleteFunc(tag[1:], func(option string) bool { return option == "string" && !isScalar })
			fields = append(fields, jsonField{cmp.Or(key, f.Name), key != "", options, path, typ})
		}
	}
	return fields
}

func (f jsonField) has(option string) bool { return slices.Contains(f.options, option) }

// omits reports whether the field is left out when its value is v.
func (f jsonField) omits(v reflect.Value) bool {
	if f.has("omitempty") {
		switch v.Kind() {
		case reflect.Array, reflect.Slice, reflect.Map:
			if v.Len() == 0 {
				return true
			}
		case reflect.Struct, reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128:
		default:
			if v.IsZero() {
				return true
			}
		}
	}
	if !f.has("omitzero") {
		return false
	}
	if !v.CanAddr() {
		v = detach(v)
	}
	if isZero := f.typ.methodOn(v, "IsZero", "func() bool"); isZero != nil {
		return v.Kind() == reflect.Pointer && v.IsNil() || isZero(nil)[0].Bool()
	}
	return v.IsZero()
}

const marshalSignature = "func() ([]uint8, error)"

// adaptMarshal passes a stand-in for the value, made of types that encoding/json can see.
func adaptMarshal(c libraryCall) []reflect.Value {
	i := slices.Index(slices.Collect(c.fn.Type().Ins()), reflect.TypeFor[any]())
	standIn, err := encodable(c.arg(i))
	if err != nil {
		return c.failure(err)
	}
	c.set(i, standIn)
	return c.run()
}

// MarshalJSON is for a box inside a value of the library.
func (b box) MarshalJSON() ([]byte, error) {
	standIn, err := encodable(b)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false) // that is up to the caller's encoder
	err = out.Encode(standIn)
	return text.Bytes(), err
}

func encodable(x any) (any, error) {
	e := encoder{path: map[reference]bool{}}
	standIn := e.value(typed(x))
	return standIn, e.err
}

type encoder struct {
	path map[reference]bool // what encloses the current value
	err  error
}

func (e *encoder) value(t *Type, v reflect.Value) any {
	switch kind := v.Kind(); {
	case e.err != nil || kind == reflect.Invalid || kind == reflect.Pointer && v.IsNil():
		return nil
	case kind == reflect.Interface:
		return e.value(typed(v.Interface()))
	case t.isLeaf(v.Type()) && v.CanAddr():
		return v.Addr().Interface()
	case t.isLeaf(v.Type()):
		return v.Interface()
	}
	if marshal := t.methodOn(v, "MarshalJSON", marshalSignature); marshal != nil {
		return json.RawMessage(e.output(t, v, marshal))
	}
	if marshal := t.methodOn(v, "MarshalText", marshalSignature); marshal != nil {
		return e.output(t, v, marshal)
	}
	if r, ok := referenceTo(v); ok {
		if e.path[r] {
			e.err = &json.UnsupportedValueError{Value: v, Str: "encountered a cycle via " + t.name}
			return nil
		}
		e.path[r] = true
		defer delete(e.path, r)
	}
	switch v.Kind() {
	case reflect.Pointer:
		return e.value(t.elem(v.Type()), v.Elem())
	case reflect.Struct:
		return e.structure(t, v)
	case reflect.Map:
		return e.entries(t, v)
	case reflect.Slice, reflect.Array:
		return e.elements(t.elem(v.Type()), v)
	}
	return v.Interface()
}

func (e *encoder) output(t *Type, v reflect.Value, marshal Method) string {
	out := marshal(nil)
	if err := errorIn(out); err != nil && e.err == nil {
		e.err = &json.MarshalerError{Type: t.reflected(v.Type()), Err: err}
	}
	return string(out[0].Bytes())
}

func (e *encoder) structure(t *Type, v reflect.Value) any {
	var fields []reflect.StructField
	var entries []any
	for _, f := range t.jsonFields(v.Type()) {
		field, err := v.FieldByIndexErr(f.index)
		if err != nil || f.omits(field) { // the error is a nil embedded pointer
			continue
		}
		entry, layout, tag := e.value(f.typ, field), reflect.TypeFor[any](), f.key+","
		if f.has("string") && entry != nil && !f.typ.isText(field) {
			layout, tag = reflect.TypeOf(entry), tag+"string"
		}
		entries = append(entries, entry)
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(len(fields)), Type: layout, Tag: reflect.StructTag("json:" + strconv.Quote(tag))})
	}
	return structOf(fields, entries).Interface()
}

func (t *Type) isText(v reflect.Value) bool {
	return t.methodOn(v, "MarshalText", marshalSignature) != nil
}

func (e *encoder) elements(elem *Type, v reflect.Value) any {
	if v.Kind() == reflect.Slice {
		sample := reflect.New(v.Type().Elem()).Elem()
		isBytes := sample.Kind() == reflect.Uint8 && !elem.isText(sample) && elem.methodOn(sample, "MarshalJSON", marshalSignature) == nil
		if v.IsNil() || isBytes {
			return v.Interface()
		}
	}
	list := make([]any, v.Len())
	for i := range list {
		list[i] = e.value(elem, v.Index(i))
	}
	return list
}

// A jsonKey is a pointer in a map, so that two keys with the same text stay two.
type jsonKey struct{ text string }

func (k *jsonKey) MarshalText() ([]byte, error) { return []byte(k.text), nil }

func (e *encoder) entries(t *Type, v reflect.Value) any {
	keyType, sample := t.mapKey(v.Type()), reflect.Zero(v.Type().Key())
	switch {
	case sample.Kind() != reflect.String && !sample.CanInt() && !sample.CanUint() && !keyType.isText(sample):
		e.err = &json.UnsupportedTypeError{Type: t.reflected(v.Type())}
		return nil
	case v.IsNil():
		return nil
	}
	entries := map[*jsonKey]any{}
	for key, value := range v.Seq2() {
		var text string
		switch marshal := keyType.methodOn(key, "MarshalText", marshalSignature); {
		case key.Kind() == reflect.String:
			text = key.String()
		case marshal != nil:
			text = e.output(keyType, key, marshal)
		default:
			text = fmt.Sprintf("%d", key.Interface())
		}
		entries[&jsonKey{text}] = e.value(t.elem(v.Type()), value)
	}
	return entries
}
