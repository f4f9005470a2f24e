package mend_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// TestLaterCellsReachEarlierCodeAndValues has no compiled counterpart. ⏵ parts the cells.
func TestLaterCellsReachEarlierCodeAndValues(t *testing.T) {
	t.Parallel()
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
		{"generic function that calls a redefined one",
			`func two() int { return 1 }; func twice[T any](T) int { return two() } ⏵ func two() int { return 0 } ⏵ func two() int { return 2 } ⏵ fmt.Println(twice(""))`, "2"},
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

func TestRedefinitionsLeaveTheMemoryOfEarlierVersionsFree(t *testing.T) {
	t.Parallel()
	const heap = `{ runtime.GC(); var m runtime.MemStats; runtime.ReadMemStats(&m); fmt.Println(m.HeapAlloc >> 10) }`
	cells := []string{"const N = 0"}
	for i := range 20 {
		cells = append(cells, fmt.Sprintf("func f%d(s []int) (n int) { for i := range s { if s[i] > N { n += s[i] * N } }; return n }", i))
	}
	cells = append(cells, heap)
	for i := range 20 {
		cells = append(cells, fmt.Sprint("const N = ", i+1))
	}
	got := run(t, "", append(cells, heap)...)
	sizes := strings.Fields(got.stdout)
	if got.err != nil || len(sizes) != 2 {
		t.Fatalf("got %+v", got)
	}
	before, _ := strconv.Atoi(sizes[0])
	if after, _ := strconv.Atoi(sizes[1]); after-before > 4<<10 { // the 400 versions themselves take five times that
		t.Errorf("the heap grew from %d KB to %d KB", before, after)
	}
}

func TestStructsThatEachUseTheLastTwice(t *testing.T) {
	t.Parallel()
	cell := "type T0 struct{ n int }\n"
	for i := range 40 {
		cell += fmt.Sprintf("type T%d struct{ a *T%d; b []T%[2]d }\n", i+1, i)
	}
	expect(t, "{a:<nil> b:[{a:<nil> b:[]}]}\n", "", cell, `x := T40{b: []T39{{}}}; fmt.Printf("%+v\n", x)`)
}
