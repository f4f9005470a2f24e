package mend_test

import (
	"strings"
	"testing"
)

// TestLaterCellsReachEarlierCodeAndValues has no compiled counterpart. ⏵ parts the cells.
func TestLaterCellsReachEarlierCodeAndValues(t *testing.T) {
	for _, test := range []struct{ name, cells, want string }{
		{"method of a value in an interface",
			`type D int; var a any = D(1) ⏵ func (D) String() string { return "d" } ⏵ fmt.Println(a, []D{1})`, "d [d]"},
		{"method of an embedded type",
			`type A struct{}; type B struct{ A }; type C struct{ *C; B }; fmt.Println(C{}) ⏵ func (A) String() string { return "a" } ⏵ fmt.Println(C{})`,
			"{<nil> {{}}}\na"},
		{"pointer method of an embedded type",
			`type A struct{ n int }; type B struct{ A }; var x any = &B{} ⏵ func (a *A) Inc() int { a.n++; return a.n } ⏵ fmt.Println(x.(interface{ Inc() int }).Inc())`, "1"},
		{"method of a generic type",
			`type S[T any] struct{}; var a any = S[int]{} ⏵ func (S[T]) String() string { return "1" } ⏵ fmt.Println(a) ⏵
			func (s S[T]) String() string { return s.two() }; func (S[T]) two() string { return "2" } ⏵ fmt.Println(a)`, "1\n2"},
		{"recover in a deferred function",
			`func handle() {}; func f() { defer handle(); panic("p") } ⏵ func handle() { fmt.Println(recover()) } ⏵ f()`, "p"},
		{"recover in a deferred method",
			`type H int; func (H) Do() {}; func f() { defer H(0).Do(); panic("p") } ⏵ func (H) Do() { fmt.Println(recover()) } ⏵ f()`, "p"},
		{"bounds after a recover",
			`func try(f func()) { defer func() { fmt.Println(recover()) }(); f() }; var s []int ⏵ try(func() { s[2]++ })`,
			"runtime error: index out of range [2] with length 0"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			expect(t, test.want+"\n", "", strings.Split(test.cells, "⏵")...)
		})
	}
}
