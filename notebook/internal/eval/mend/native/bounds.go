package native

import (
	"fmt"
	"reflect"
	"sync/atomic"
)

// checksInCell is how many bounds a cell checks, in about a millisecond, before it leaves them to the interpreter.
const checksInCell = 1000

// Bounds makes the checks that give a panic its index and length.
type Bounds struct {
	on   *bool // read by interpreted code, which need only see a change soon
	left atomic.Int32
}

// Control takes the variable that says whether to check.
func (b *Bounds) Control(on *bool) {
	b.on = on
	b.Renew()
}

// Renew turns the checks on, for a new cell.
func (b *Bounds) Renew() {
	if b.left.Store(checksInCell); b.on != nil {
		*b.on = true
	}
}

func (b *Bounds) spend() {
	if b.left.Add(-1) <= 0 {
		*b.on = false
	}
}

// CheckIndex is func(i, length), for i of any integer type.
func (b *Bounds) CheckIndex(_ reflect.Type, in []reflect.Value) []reflect.Value {
	b.spend()
	_ = make([]struct{}, toInt(in[1]))[toInt(in[0])]
	return nil
}

// CheckSlice returns func(low, high, limit). limit is a length or a capacity, as named.
func (b *Bounds) CheckSlice(limitName string) Func {
	return func(_ reflect.Type, in []reflect.Value) []reflect.Value {
		b.spend()
		low, high, limit := toInt(in[0]), toInt(in[1]), toInt(in[2])
		if high > limit {
			panic(runtimeError(fmt.Sprintf("runtime error: slice bounds out of range [:%d] with %s %d", high, limitName, limit)))
		}
		_ = make([]struct{}, limit)[low:high]
		return nil
	}
}

func toInt(v reflect.Value) int {
	if v.CanInt() {
		return int(v.Int())
	}
	return int(v.Uint())
}
