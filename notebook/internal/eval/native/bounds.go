package native

import (
	"reflect"
	"strings"
)

// Index panics as compiled Go does if x[at[0]] is out of range.
func Index(x reflect.Value, at ...reflect.Value) {
	if x = reflect.Indirect(x); x.IsValid() {
		_ = make([]struct{}, x.Len())[toInt(at[0])]
	}
}

// Reslice does the same for x[low:], x[low:high] and x[low:high:max].
func Reslice(x reflect.Value, bounds ...reflect.Value) {
	if x = reflect.Indirect(x); !x.IsValid() {
		return
	}
	like := make([]struct{}, x.Len())
	if x.Kind() == reflect.Slice {
		like = make([]struct{}, x.Len(), x.Cap())
	} else {
		defer func() {
			if err, ok := recover().(error); ok {
				panic(runtimeError(strings.Replace(err.Error(), "capacity", "length", 1)))
			}
		}()
	}
	switch low := toInt(bounds[0]); len(bounds) {
	case 1:
		_ = like[low:]
	case 2:
		_ = like[low:toInt(bounds[1])]
	default:
		_ = like[low:toInt(bounds[1]):toInt(bounds[2])]
	}
}

func toInt(v reflect.Value) int { return int(v.Convert(reflect.TypeFor[int]()).Int()) }
