package native

// encoding/json would see only the layout of a user's type, without its methods. So
// marshal.go and unmarshal.go walk such a value themselves, and leave its leaves to that package.

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// A jsonField is a field of a struct, or of one that it embeds, that has a key in JSON.
type jsonField struct {
	key     string
	tagged  bool
	options []string
	index   []int
}

func (f jsonField) has(option string) bool { return slices.Contains(f.options, option) }

// jsonFields lists the fields of a struct. Where several have one key, the least deep one
// wins, and then the one with a tag. If that leaves two, neither is listed.
func (u userType) jsonFields() []jsonField {
	u.t.jsonOnce.Do(func() {
		all := keyedFields(u, nil, nil)
		u.t.json = slices.DeleteFunc(slices.Clone(all), func(f jsonField) bool { return slices.ContainsFunc(all, f.yieldsTo) })
	})
	return u.t.json
}

func (f jsonField) yieldsTo(rival jsonField) bool {
	return rival.key == f.key && !slices.Equal(rival.index, f.index) &&
		(len(rival.index) < len(f.index) || len(rival.index) == len(f.index) && (rival.tagged || !f.tagged))
}

var validKey = regexp.MustCompile(`^[\pL\p{Nd}!#$%&()*+\-./:;<=>?@\[\]^_{|}~ ]+$`)

func keyedFields(t reflect.Type, index []int, outer []reflect.Type) (fields []jsonField) {
	if slices.Contains(outer, t) {
		return nil
	}
	for i := range t.NumField() {
		f := t.Field(i)
		inner, tag, path := pointee(f.Type), strings.Split(f.Tag.Get("json"), ","), append(slices.Clip(index), i)
		switch key, embedsStruct := validKey.FindString(tag[0]), f.Anonymous && inner.Kind() == reflect.Struct; {
		case f.Tag.Get("json") == "-" || !f.IsExported() && !embedsStruct:
		case key == "" && embedsStruct:
			fields = append(fields, keyedFields(inner, path, append(outer, t))...)
		default:
			options := slices.DeleteFunc(tag[1:], func(option string) bool { return option == "string" && !isScalar(inner.Kind()) })
			fields = append(fields, jsonField{cmp.Or(key, f.Name), key != "", options, path})
		}
	}
	return fields
}

// receiver returns the address of v if that has more methods, or else v.
func (v value) receiver() value {
	if v.CanAddr() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		return v.Addr()
	}
	return v
}
