package native

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"
)

// decoderOptions holds the options that cells have set, since a json.Decoder does not tell them.
var decoderOptions sync.Map

type decoderOption struct {
	decoder weak.Pointer[json.Decoder]
	method  string
}

func noteDecoderOption(c libraryCall) []reflect.Value {
	d := c.arg(0).(*json.Decoder)
	option := decoderOption{weak.Make(d), c.member()}
	decoderOptions.Store(option, true)
	runtime.AddCleanup(d, func(option decoderOption) { decoderOptions.Delete(option) }, option)
	return c.run()
}

func hasOption(d *json.Decoder, method string) bool {
	_, ok := decoderOptions.Load(decoderOption{weak.Make(d), method})
	return ok
}

// adaptUnmarshal is json.Unmarshal and Decoder.Decode. They check the syntax and find the value's end, and a decoder does the rest.
func adaptUnmarshal(c libraryCall) []reflect.Value {
	t, v := typed(c.arg(1))
	if v.Kind() != reflect.Pointer || v.IsNil() || t.isLeaf(v.Type()) {
		c.set(1, Unbox(c.arg(1)))
		return c.run()
	}
	var text json.RawMessage
	c.set(1, &text)
	if out := c.run(); errorIn(out) != nil {
		return out
	}
	d := &decoder{}
	if d.owner, _ = c.arg(0).(*json.Decoder); d.owner == nil {
		text = c.in[0].Bytes() // with its white space, for the offset in an error
	}
	d.decode(text, t.elem(v.Type()), v.Elem())
	return c.failure(cmp.Or(d.fatal, d.mismatch))
}

// A decoder reads valid JSON.
type decoder struct {
	owner *json.Decoder // whose options apply, or nil
	text  []byte
	in    *json.Decoder

	structName string   // of the innermost struct
	keys       []string // of the fields that lead to the current value

	mismatch error // the first value that did not fit; decoding goes on
	fatal    error // from a method; decoding stops
}

func (d *decoder) decode(text []byte, t *Type, v reflect.Value) {
	outerText, outerIn := d.text, d.in
	d.text, d.in = text, json.NewDecoder(bytes.NewReader(text))
	if hasOption(d.owner, "UseNumber") {
		d.in.UseNumber()
	}
	if hasOption(d.owner, "DisallowUnknownFields") {
		d.in.DisallowUnknownFields()
	}
	d.value(t, v)
	d.text, d.in = outerText, outerIn
}

// peek returns the first byte of the next value.
func (d *decoder) peek() byte { return bytes.TrimLeft(d.text[d.in.InputOffset():], " \t\r\n:,")[0] }

// next reads a whole value. Valid JSON cannot fail to give one, nor a token.
func (d *decoder) next() (text json.RawMessage) {
	_ = d.in.Decode(&text)
	return text
}

func (d *decoder) token() json.Token {
	token, _ := d.in.Token()
	return token
}

const unmarshalSignature = "func([]uint8) error"

// value reads the next value into the variable v.
func (d *decoder) value(t *Type, v reflect.Value) {
	first, kind := d.peek(), v.Kind()
	unmarshalJSON, unmarshalText := t.methodOn(v, "UnmarshalJSON", unmarshalSignature), t.methodOn(v, "UnmarshalText", unmarshalSignature)
	switch {
	case kind == reflect.Interface:
		d.dynamic(t, v)
	case t.isLeaf(v.Type()) || kind == reflect.Pointer && first == 'n':
		d.leaf(t, v)
	case kind == reflect.Pointer:
		d.value(t.elem(v.Type()), pointee(v))
	case unmarshalJSON != nil:
		d.fatal = errorIn(unmarshalJSON(values([]byte(d.next()))))
	case unmarshalText != nil && first == '"':
		d.fatal = errorIn(unmarshalText(values([]byte(d.token().(string)))))
	case unmarshalText != nil && first != 'n':
		d.reject(t, v)
	case first == '[' && (kind == reflect.Slice || kind == reflect.Array):
		d.elements(t.elem(v.Type()), v)
	case first == '{' && kind == reflect.Map:
		d.entries(t, v)
	case first == '{' && kind == reflect.Struct:
		d.fields(t, v)
	case first != 'n' && kind == reflect.Struct:
		d.reject(t, v)
	default:
		d.leaf(t, v)
	}
}

func pointee(pointer reflect.Value) reflect.Value {
	if pointer.IsNil() {
		pointer.Set(reflect.New(pointer.Type().Elem()))
	}
	return pointer.Elem()
}

// dynamic reads into the pointer that an interface holds, or else replaces what it holds.
func (d *decoder) dynamic(t *Type, v reflect.Value) {
	held, pointer := typed(v.Interface())
	methods, _ := t.static.Underlying().(*types.Interface)
	switch null := d.peek() == 'n'; {
	case pointer.Kind() == reflect.Pointer && !pointer.IsNil() && pointer.UnsafePointer() != v.Addr().UnsafePointer() && (!null || pointer.Elem().Kind() == reflect.Pointer):
		d.value(held.elem(pointer.Type()), pointer.Elem())
	case !null && methods != nil && !methods.Empty():
		d.reject(t, v)
	default:
		d.leaf(t, v)
	}
}

func (d *decoder) leaf(t *Type, v reflect.Value) { d.read(v.Addr().Interface(), t, v) }

// reject skips a value that does not fit v. Nothing fits a channel, so that gives the right words.
func (d *decoder) reject(t *Type, v reflect.Value) { d.read(new(chan bool), t, v) }

func (d *decoder) read(into any, t *Type, v reflect.Value) {
	start := int(d.in.InputOffset())
	if rest := bytes.TrimSpace(d.text[start:]); rest[0] == ':' || rest[0] == ',' {
		start += bytes.IndexByte(d.text[start:], rest[0]) + 1
	}
	d.note(d.in.Decode(into), start, t, v)
}

// note keeps an error of encoding/json, with the names and the offset that it could not know.
func (d *decoder) note(err error, start int, t *Type, v reflect.Value) {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if _, badBytes := errors.AsType[base64.CorruptInputError](err); badBytes {
		d.mismatch = cmp.Or(d.mismatch, err)
		return
	} else if !ok {
		d.fatal = err
		return
	}
	if mismatch.Field == "" {
		mismatch.Struct, mismatch.Field = d.structName, strings.Join(d.keys, ".")
		if !t.plain || mismatch.Type.Kind() == reflect.Chan {
			mismatch.Type = t.reflected(v.Type())
		}
	} else {
		mismatch.Field = strings.Join(append(d.keys, mismatch.Field), ".")
	}
	mismatch.Offset += int64(start)
	d.mismatch = cmp.Or(d.mismatch, err)
}

// each calls read for every element of an array, or member of an object.
func (d *decoder) each(read func()) {
	for d.token(); d.fatal == nil && d.in.More(); {
		read()
	}
	d.token()
}

func (d *decoder) elements(elem *Type, v reflect.Value) {
	n := 0
	d.each(func() {
		if v.Kind() == reflect.Slice && n == v.Len() {
			v.Grow(1)
			v.SetLen(n + 1)
		}
		if n++; n <= v.Len() {
			d.value(elem, v.Index(n-1))
		} else {
			d.next()
		}
	})
	switch {
	case d.fatal != nil:
	case v.Kind() == reflect.Array:
		v.Slice(min(n, v.Len()), v.Len()).Clear()
	case n == 0:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	default:
		v.SetLen(n)
	}
}

func (d *decoder) entries(t *Type, v reflect.Value) {
	keyType, key := t.mapKey(v.Type()), reflect.New(v.Type().Key()).Elem()
	isText := keyType.methodOn(key, "UnmarshalText", unmarshalSignature) != nil
	if !isText && key.Kind() != reflect.String && !key.CanInt() && !key.CanUint() {
		d.reject(t, v)
		return
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	d.each(func() {
		quoted, _ := json.Marshal(d.token()) // a string cannot fail
		start := int(d.in.InputOffset()) - len(quoted) - len("{")
		value := reflect.New(v.Type().Elem()).Elem()
		if d.value(t.elem(v.Type()), value); d.fatal != nil {
			return
		}
		if key.SetZero(); isText {
			if d.decode(quoted, keyType, key); d.fatal == nil {
				v.SetMapIndex(key, value)
			}
			return
		}
		// encoding/json parses the key, in a map of one entry.
		one := reflect.New(reflect.MapOf(key.Type(), reflect.TypeFor[int]()))
		d.note(json.Unmarshal(fmt.Appendf(nil, "{%s:0}", quoted), one.Interface()), start, keyType, key)
		for key := range one.Elem().Seq() {
			v.SetMapIndex(key, value)
		}
	})
}

func (d *decoder) fields(t *Type, v reflect.Value) {
	fields, outerName, outerKeys := t.jsonFields(v.Type()), d.structName, d.keys
	d.each(func() {
		key := d.token().(string)
		i := slices.IndexFunc(fields, func(f jsonField) bool { return f.key == key })
		if i < 0 {
			i = slices.IndexFunc(fields, func(f jsonField) bool { return strings.EqualFold(f.key, key) })
		}
		if i >= 0 {
			d.structName, d.keys = t.reflected(v.Type()).Name(), slices.Concat(outerKeys, []string{fields[i].key})
			d.field(fields[i], v)
			return
		}
		if d.next(); hasOption(d.owner, "DisallowUnknownFields") {
			d.mismatch = cmp.Or(d.mismatch, fmt.Errorf("json: unknown field %q", key))
		}
	})
	d.structName, d.keys = outerName, outerKeys
}

func (d *decoder) field(f jsonField, v reflect.Value) {
	for _, i := range f.index {
		if v.Kind() == reflect.Pointer {
			v = pointee(v)
		}
		v = v.Field(i)
	}
	if !f.has("string") || d.peek() == 'n' {
		d.value(f.typ, v)
		return
	}
	text, t, inner := d.next(), f.typ, ""
	switch {
	case t.methodOn(v, "UnmarshalJSON", unmarshalSignature) == nil && t.methodOn(v, "UnmarshalText", unmarshalSignature) == nil:
		// encoding/json parses the string, in a struct of one field.
		one := structOf([]reflect.StructField{{Name: "F", Type: v.Type(), Tag: `json:",string"`}}, []any{v.Interface()})
		err := json.Unmarshal(fmt.Appendf(nil, `{"F":%s}`, text), one.Addr().Interface())
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			mismatch.Struct, mismatch.Field, mismatch.Offset = d.structName, strings.Join(d.keys, "."), d.in.InputOffset()
		}
		d.mismatch = cmp.Or(d.mismatch, err)
		v.Set(one.Field(0))
	case json.Unmarshal(text, &inner) == nil && json.Valid([]byte(inner)):
		d.decode([]byte(inner), t, v)
	default:
		d.mismatch = cmp.Or(d.mismatch, fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %s into %s", text, t.name))
	}
}
