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
		{"recover in a helper of a redefined function",
			`func peek() { fmt.Println(recover()) }; func handle() {}; func f() { defer peek(); defer handle(); panic("p") } ⏵ func handle() { peek() } ⏵ f()`, "<nil>\np"},
		{"marshalling methods",
			`type Side int; type Move struct{ S Side }; var a any = Side(1); func text(x any) string { b, _ := json.Marshal(x); return string(b) }
			func read(s string) (m Move) { json.Unmarshal([]byte(s), &m); return m }; fmt.Println(text(Move{1}), read("{\"S\":2}")) ⏵
			func (Side) MarshalJSON() ([]byte, error) { return []byte("true"), nil }; func (s *Side) UnmarshalJSON([]byte) error { *s = 7; return nil } ⏵
			fmt.Println(text(Move{1}), text(a), read("{\"S\":2}"))`, "{\"S\":1} {2}\n{\"S\":true} true {7}"},
		{"key of an embedded type that was redefined",
			`type Score int ⏵ type Score string; type Row struct{ Score } ⏵ b, _ := json.Marshal(Row{"a"}); fmt.Println(string(b))`, "{\"Score\":\"a\"}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			expect(t, test.want+"\n", "", strings.Split(test.cells, "⏵")...)
		})
	}
}
