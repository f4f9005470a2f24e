package native

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// noteDecoderOption remembers what a json.Decoder does not tell.
func noteDecoderOption(c libraryCall) []reflect.Value {
	note(c.arg(0).(*json.Decoder), c.member(), true)
	return c.run()
}

// adaptUnmarshal is json.Unmarshal and Decoder.Decode. They check the syntax and find the value's end, and a decoder does the rest.
func adaptUnmarshal(c libraryCall) []reflect.Value {
	v := valueOf(c.arg(1))
	if v.isLeaf() {
		return c.run()
	}
	var text json.RawMessage
	c.set(1, &text)
	if out := c.run(); errorIn(out) != nil {
		return out
	} else if v.Kind() != reflect.Pointer || v.IsNil() {
		return c.failure(&json.InvalidUnmarshalError{Type: v.typ})
	}
	d := &decoder{}
	if d.owner, _ = c.arg(0).(*json.Decoder); d.owner == nil {
		text = c.in[0].Bytes() // with its white space, for the offset in an error
	}
	d.decode(text, v)
	return c.failure(d.err)
}

// A decoder reads valid JSON.
type decoder struct {
	owner *json.Decoder // whose options apply, or nil
	text  []byte
	in    *json.Decoder

	structName string   // of the innermost struct
	keys       []string // of the fields that lead to the current value

	err     error
	stopped bool // most errors let decoding go on
}

func (d *decoder) decode(text []byte, v value) {
	outerText, outerIn := d.text, d.in
	d.text, d.in = text, json.NewDecoder(bytes.NewReader(text))
	if noted(d.owner, "UseNumber") != nil {
		d.in.UseNumber()
	}
	if noted(d.owner, "DisallowUnknownFields") != nil {
		d.in.DisallowUnknownFields()
	}
	d.value(v)
	d.text, d.in = outerText, outerIn
}

const jsonSpace = " \t\r\n"

// start returns the offset of the next value or key.
func (d *decoder) start() int {
	return len(d.text) - len(bytes.TrimLeft(d.text[d.in.InputOffset():], jsonSpace+":,"))
}

// next reads a whole value. Valid JSON cannot fail to give one, nor a token.
func (d *decoder) next() (text json.RawMessage) {
	_ = d.in.Decode(&text)
	return text
}

func (d *decoder) token() json.Token {
	token, _ := d.in.Token()
	return token
}

func asMismatch(err error) *json.UnmarshalTypeError {
	mismatch, _ := err.(*json.UnmarshalTypeError) //nolint:errorlint // encoding/json leaves a wrapped one alone too
	return mismatch
}

// fail keeps the error that stops decoding, or else the first.
func (d *decoder) fail(err error, stops bool) {
	if mismatch := asMismatch(err); mismatch != nil && d.keys != nil {
		if stops || mismatch.Field == "" {
			mismatch.Struct = d.structName
		}
		mismatch.Field = strings.TrimSuffix(strings.Join(d.keys, ".")+"."+mismatch.Field, ".")
	}
	if err != nil && (stops || d.err == nil) {
		d.err, d.stopped = err, stops
	}
}

// value reads the next value into v, which is a variable or points to one.
func (d *decoder) value(v value) {
	switch first, kind := d.text[d.start()], v.Kind(); {
	case v.CanSet() && (v.isLeaf() || kind == reflect.Pointer && first == 'n'):
		d.leaf(v.bare, v)
	case kind == reflect.Interface && fillsPointer(v, first == 'n'):
		d.value(v.Elem())
	case kind == reflect.Pointer:
		if !d.byMethod(allocated(v)) {
			d.value(v.Elem())
		}
	case kind != reflect.Interface && v.typ.Name() != "" && d.byMethod(v.Addr()):
	case first == '[' && (kind == reflect.Slice || kind == reflect.Array):
		d.elements(v)
	case first == '{' && kind == reflect.Map:
		d.entries(v)
	case first == '{' && kind == reflect.Struct:
		d.fields(v)
	case first != 'n' && (kind == reflect.Struct || kind == reflect.Interface && v.typ.NumMethod() > 0):
		d.reject(v)
	case kind == reflect.Struct:
		d.next()
	default:
		d.leaf(v.bare, v)
	}
}

// fillsPointer reports whether a value goes through the pointer that the interface v holds, and does not replace it.
func fillsPointer(v value, isNull bool) bool {
	p := v.Elem()
	if p.Kind() != reflect.Pointer || p.IsNil() || p.Type().Elem() == v.Type() && p.UnsafePointer() == v.bare.Addr().UnsafePointer() {
		return false
	}
	return !isNull || p.Elem().Kind() == reflect.Pointer
}

func allocated(pointer value) value {
	if pointer.IsNil() {
		pointer.Set(reflect.New(pointer.Type().Elem()))
	}
	return pointer
}

// unmarshaler returns the method UnmarshalJSON or UnmarshalText of v, or nil.
func (v value) unmarshaler(name string) Method {
	return v.receiver().method(name, "func([]uint8) error")
}

// byMethod reads the next value with a method of the pointer, if that has one for it.
func (d *decoder) byMethod(pointer value) bool {
	switch first := d.text[d.start()]; {
	case pointer.unmarshaler("UnmarshalJSON") != nil:
		d.call(pointer, "UnmarshalJSON", string(d.next()))
	case pointer.unmarshaler("UnmarshalText") == nil || first == 'n':
		return false
	case first == '"':
		d.call(pointer, "UnmarshalText", d.token().(string))
	default:
		d.reject(pointer.Elem())
	}
	return true
}

func (d *decoder) call(pointer value, name, text string) {
	d.fail(errorIn(pointer.unmarshaler(name)(values([]byte(text)))), true)
}

// reject skips a value that does not fit v. Nothing fits a channel, so that gives the right words.
func (d *decoder) reject(v value) { d.leaf(reflect.ValueOf(new(chan bool)).Elem(), v) }

// leaf has encoding/json read the next value into a variable that stands for v.
func (d *decoder) leaf(into reflect.Value, v value) {
	start := len(bytes.TrimRight(d.text[:d.start()], jsonSpace))
	if err := d.in.Decode(into.Addr().Interface()); err != nil {
		d.fail(renamed(err, v, start), stops(d.text[start:d.in.InputOffset()], into.Type()))
	}
}

// stops reports whether encoding/json gives up at text, which has an error that does not say so.
// It finds out from whether that package goes on to the next element of an array.
func stops(text []byte, layout reflect.Type) bool {
	list := reflect.New(reflect.SliceOf(layout))
	_ = json.Unmarshal(fmt.Appendf(nil, "[%s,null]", text), list.Interface())
	return list.Elem().Len() < 2
}

// renamed gives an error of encoding/json the type and the offset that it could not know.
func renamed(err error, v value, start int) error {
	if mismatch := asMismatch(err); mismatch != nil {
		mismatch.Offset += int64(start)
		if mismatch.Type == v.Type() || mismatch.Type == reflect.TypeFor[chan bool]() {
			mismatch.Type = v.typ
		}
	}
	return err
}

// each calls read for every element of an array, or member of an object.
func (d *decoder) each(read func()) {
	for d.token(); !d.stopped && d.in.More(); {
		read()
	}
	d.token()
}

func (d *decoder) elements(v value) {
	n := 0
	d.each(func() {
		if v.Kind() == reflect.Slice && n == v.Len() {
			v.Grow(1)
			v.SetLen(n + 1)
		}
		if n++; n <= v.Len() {
			d.value(v.Index(n - 1))
		} else {
			d.next()
		}
	})
	switch {
	case d.stopped:
	case v.Kind() == reflect.Array:
		v.Slice(min(n, v.Len()), v.Len()).Clear()
	case n == 0:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	default:
		v.SetLen(n)
	}
}

func (d *decoder) entries(v value) {
	if sample := zero(v.typ.Key()).variable(); !isPlainKey(sample) && sample.unmarshaler("UnmarshalText") == nil {
		d.reject(v)
		return
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	d.each(func() {
		start, key, elem := d.start(), zero(v.typ.Key()).variable(), zero(v.typ.Elem()).variable()
		d.token()
		quoted := d.text[start:d.in.InputOffset()]
		if d.value(elem); !d.stopped && d.key(quoted, start, key) {
			v.SetMapIndex(key.bare, elem.bare)
		}
	})
}

// key reads the key of a map, and reports whether it could.
func (d *decoder) key(quoted []byte, start int, key value) bool {
	if key.unmarshaler("UnmarshalText") != nil {
		d.decode(quoted, key)
		return !d.stopped
	}
	one := reflect.New(reflect.MapOf(key.Type(), reflect.TypeFor[int]())) // encoding/json parses it, in a map of one entry
	err := json.Unmarshal(fmt.Appendf(nil, "{%s:0}", quoted), one.Interface())
	for parsed := range one.Elem().Seq() {
		key.Set(parsed)
	}
	d.fail(renamed(err, key, start-len("{")), false)
	return err == nil
}

func (d *decoder) fields(v value) {
	fields, outerName, outerKeys := v.typ.(userType).jsonFields(), d.structName, d.keys
	d.each(func() {
		key := d.token().(string)
		i := slices.IndexFunc(fields, func(f jsonField) bool { return f.key == key })
		if i < 0 {
			i = slices.IndexFunc(fields, func(f jsonField) bool { return strings.EqualFold(f.key, key) })
		}
		if i >= 0 {
			d.structName, d.keys = v.typ.Name(), outerKeys
			d.field(fields[i], v)
		} else if d.next(); noted(d.owner, "DisallowUnknownFields") != nil {
			d.fail(fmt.Errorf("json: unknown field %q", key), false)
		}
	})
	d.structName, d.keys = outerName, outerKeys
}

func (d *decoder) field(f jsonField, v value) {
	for _, i := range f.index[:len(f.index)-1] {
		d.keys = append(d.keys, v.typ.Field(i).Name)
		if v = v.Field(i); v.Kind() == reflect.Pointer && v.IsNil() && v.access != exported {
			d.fail(fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", v.typ.Elem()), false)
			d.next()
			return
		} else if v.Kind() == reflect.Pointer {
			v = allocated(v).Elem()
		}
	}
	v, d.keys = v.Field(f.index[len(f.index)-1]), append(d.keys, f.key)
	switch first := d.text[d.start()]; {
	case !f.has("string") || first == 'n':
		d.value(v)
	case first == '"' && (v.unmarshaler("UnmarshalJSON") != nil || v.unmarshaler("UnmarshalText") != nil):
		d.quoted(d.token().(string), v)
	default: // encoding/json parses the string, in a struct of one field
		start, text := d.start(), fmt.Appendf(nil, `{"F":%s}`, d.next())
		holder := reflect.StructOf([]reflect.StructField{{Name: "F", Type: v.Type(), Tag: `json:",string"`}})
		err := json.Unmarshal(text, reflect.NewAt(holder, v.bare.Addr().UnsafePointer()).Interface())
		if mismatch := asMismatch(err); mismatch != nil {
			mismatch.Field = ""
		}
		d.fail(renamed(err, v, start-len(`{"F":`)), err != nil && stops(text, holder))
	}
}

// quoted reads the contents of a string into v, which has a method for it and the option "string".
func (d *decoder) quoted(text string, v value) {
	invalid := fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", text, v.typ)
	switch {
	case text == "null" || strings.HasPrefix(text, `"`) && json.Valid([]byte(text)):
		d.decode([]byte(text), v)
	case text == "" || text[0] == 'n' && v.Kind() == reflect.Pointer:
		d.fail(invalid, false)
	case v.unmarshaler("UnmarshalJSON") != nil:
		d.call(allocated(v.receiver()), "UnmarshalJSON", text)
	default:
		allocated(v.receiver())
		d.fail(invalid, text[0] == '"')
	}
}
