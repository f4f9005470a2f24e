package native

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// adaptMarshal passes a stand-in for the value, made of types that encoding/json can see.
func adaptMarshal(c libraryCall) []reflect.Value {
	i, e := slices.Index(slices.Collect(c.fn.Type().Ins()), reflect.TypeFor[any]()), encoder{path: path{}}
	if c.set(i, e.value(valueOf(c.arg(i)))); e.err != nil {
		return c.failure(e.err)
	}
	return c.run()
}

// MarshalJSON is for a box inside a value of the library.
func (b box) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	e, out := encoder{path: path{}}, json.NewEncoder(&text)
	out.SetEscapeHTML(false) // that is up to the caller's encoder
	err := out.Encode(e.value(valueOf(b)))
	return text.Bytes(), cmp.Or(e.err, err)
}

type encoder struct {
	path path // what encloses the current value
	err  error
}

// marshaler returns the method MarshalJSON or MarshalText of v, or nil.
func (v value) marshaler(name string) Method {
	return v.receiver().method(name, "func() ([]uint8, error)")
}

// value returns the stand-in for v.
func (e *encoder) value(v value) any {
	switch kind := v.Kind(); {
	case e.err != nil || !v.indirect().IsValid():
		return nil
	case kind == reflect.Interface:
		return e.value(v.Elem())
	case v.isLeaf():
		return v.receiver().Interface()
	case v.marshaler("MarshalJSON") != nil:
		return json.RawMessage(e.output(v, "MarshalJSON"))
	case v.marshaler("MarshalText") != nil:
		return e.output(v, "MarshalText")
	case kind == reflect.Struct:
		return e.structure(v)
	case isScalar(kind):
		return v.bare.Interface()
	}
	r, isNew := e.path.enter(v.bare)
	if !isNew {
		e.err = &json.UnsupportedValueError{Value: v.bare, Str: "encountered a cycle via " + v.typ.String()}
		return nil
	}
	defer delete(e.path, r)
	switch v.Kind() {
	case reflect.Pointer:
		return e.value(v.Elem())
	case reflect.Map:
		return e.entries(v)
	case reflect.Slice, reflect.Array:
		return e.elements(v)
	}
	return v.bare.Interface() // for encoding/json to refuse
}

func (e *encoder) output(v value, name string) string {
	out := v.marshaler(name)(nil)
	if err := errorIn(out); err != nil && e.err == nil {
		e.err = &json.MarshalerError{Type: v.typ, Err: err}
	}
	return string(out[0].Bytes())
}

func (e *encoder) structure(v value) any {
	var fields []reflect.StructField
	var entries []any
	for _, f := range v.typ.(userType).jsonFields() {
		field := v.FieldByIndex(f.index)
		if !field.IsValid() || f.has("omitempty") && isEmpty(field) || f.has("omitzero") && isZero(field) {
			continue
		}
		entry, layout, tag := e.value(field), reflect.TypeFor[any](), f.key+","
		if f.has("string") && entry != nil && field.marshaler("MarshalText") == nil {
			layout, tag = reflect.TypeOf(entry), tag+"string"
		}
		entries = append(entries, entry)
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(len(fields)), Type: layout, Tag: reflect.StructTag("json:" + strconv.Quote(tag))})
	}
	return structOf(fields, entries).Interface()
}

func isEmpty(v value) bool {
	if isCollection(v.Kind()) {
		return v.Len() == 0
	}
	return (isScalar(v.Kind()) || v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsZero()
}

func isZero(v value) bool {
	if own := v.variable().receiver().method("IsZero", "func() bool"); own != nil {
		return !v.indirect().IsValid() || own(nil)[0].Bool()
	}
	return v.IsZero()
}

func (e *encoder) elements(v value) any {
	if v.Kind() == reflect.Slice {
		sample := zero(v.typ.Elem()).variable()
		if v.IsNil() || sample.Kind() == reflect.Uint8 && sample.marshaler("MarshalText") == nil && sample.marshaler("MarshalJSON") == nil {
			return v.bare.Interface()
		}
	}
	list := make([]any, v.Len())
	for i := range list {
		list[i] = e.value(v.Index(i))
	}
	return list
}

// A jsonKey is a pointer in a map, so that two keys with the same text stay two.
type jsonKey struct{ text string }

func (k *jsonKey) MarshalText() ([]byte, error) { return []byte(k.text), nil }

func isPlainKey(key value) bool { return key.Kind() == reflect.String || key.CanInt() || key.CanUint() }

func (e *encoder) entries(v value) any {
	if sample := zero(v.typ.Key()); !isPlainKey(sample) && sample.marshaler("MarshalText") == nil {
		e.err = &json.UnsupportedTypeError{Type: v.typ}
	}
	if v.IsNil() || e.err != nil {
		return nil
	}
	entries := map[*jsonKey]any{}
	for key, elem := range v.Seq2() {
		var text string
		switch {
		case key.Kind() == reflect.String:
			text = key.String()
		case key.marshaler("MarshalText") != nil:
			text = e.output(key, "MarshalText")
		default:
			text = fmt.Sprintf("%d", key.bare.Interface())
		}
		entries[&jsonKey{text}] = e.value(elem)
	}
	return entries
}
