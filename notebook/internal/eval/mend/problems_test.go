package mend_test

import (
	"fmt"
	"strings"
	"testing"
)

// TestWhatCannotBeMendedIsLoud checks that each message names the construct and says what to write instead.
func TestWhatCannotBeMendedIsLoud(t *testing.T) {
	const stringer = "type D int; func (D) String() string { return `d` }\n"
	for _, test := range []struct{ cell, construct, advice string }{
		{"type State func() State; var s State", "type State, which refers to itself", "write type State struct"},
		{"type Trie map[rune]Trie; t := Trie{}", "type Trie, which refers to itself", "write type Trie struct"},
		{"var p atomic.Pointer[int]", "generic type atomic.Pointer", "declare a type of your own"},
		{"reflect.TypeFor[int]()", "generic function reflect.TypeFor", "write it out for your type"},
		{"func f() { p := new(binary.BigEndian) }", "unexported type binary.bigEndian", "keep it in an interface"},
		{stringer + "reflect.TypeOf(D(1))", "reflect.TypeOf sees your types without their names", "use %T"},
		{stringer + "var x any = D(1); reflect.ValueOf(x)", "reflect.ValueOf sees your types without their names", "use %T"},
		{"type C int; func (C) Close() error { return nil }; m := map[io.Closer]int{C(1): 1}", "io.Closer that is a map's key", "declare an interface of your own"},
		{stringer + "template.New(``).Execute(io.Discard, D(1))", "template.Execute sees your types without their methods", "plain fields"},
		{"type B struct{ Point }; json.Marshal(B{})", "json.Marshal sees your types without their marshalling methods and embedded library types", "plain exported fields"},
		{"type B struct{ Point }; json.Marshal([]any{B{}})", "main.B without its marshalling methods", "plain exported fields"},
		{"as := errors.As", "errors.As cannot find an error type of yours", "errors.As(err, &target)"},
		{"runtime.Caller(0)", "runtime.Caller sees the interpreter", "compile the program"},
		{"type S struct{ a []int }; m := map[any]int{S{}: 1}", "hash of unhashable type", "struct { a []int }"},
	} {
		t.Run(test.construct, func(t *testing.T) {
			t.Parallel()
			got := run(t, "", test.cell)
			if said := fmt.Sprint(got.all, got.err); !strings.Contains(said, test.construct) || !strings.Contains(said, test.advice) {
				t.Errorf("%s\ngave: %s\nwant %q and %q in it", test.cell, said, test.construct, test.advice)
			}
		})
	}
}

func TestPrintWritesToStandardError(t *testing.T) {
	got := run(t, "", `type D int; func (D) String() string { return "d" }
		var e error; var p *D; println(D(1), "a", true, e, p, []int(nil)); print(1, "b", -2)`)
	if want := "1 a true (0x0,0x0) 0x0 [0/0]0x0\n1b-2"; got.stderr != want || got.stdout != "" || got.err != nil {
		t.Errorf("got %+v, want %q", got, want)
	}
}
