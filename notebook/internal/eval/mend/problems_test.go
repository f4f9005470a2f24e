package mend_test

import (
	"fmt"
	"strings"
	"testing"
)

// TestWhatCannotBeMendedIsRefused checks that each message names the construct and says what to write instead.
func TestWhatCannotBeMendedIsRefused(t *testing.T) {
	t.Parallel()
	const stringer = "type D int; func (D) String() string { return `d` }\n"
	const closer = "type C int; func (C) Close() error { return nil }\n"
	for _, test := range []struct{ cell, construct, advice string }{
		{"type State func() State; var s State", "type State, which refers to itself", "write type State struct"},
		{"type Trie map[rune]Trie; t := Trie{}", "type Trie, which refers to itself", "write type Trie struct"},
		{"var p atomic.Pointer[int]", "generic type atomic.Pointer", "declare a type of your own"},
		{"reflect.TypeFor[int]()", "generic function reflect.TypeFor", "write it out for your type"},
		{"func f() { p := new(binary.BigEndian) }", "unexported type binary.bigEndian", "keep it in an interface"},
		{stringer + "reflect.TypeOf(D(1)).Implements(reflect.TypeOf(new(fmt.Stringer)).Elem())", "reflect.Type.Implements cannot work on your type main.D", "an assertion"},
		{stringer + "reflect.TypeOf(1).AssignableTo(reflect.TypeOf(D(1)))", "reflect.Type.AssignableTo cannot work on your type main.D", "an assertion"},
		{stringer + "var x any = D(1); reflect.ValueOf(x).NumMethod()", "reflect.Value.NumMethod cannot work on a value of your type main.D", "an assertion"},
		{stringer + "var x any; reflect.ValueOf(&x).Elem().Set(reflect.ValueOf(D(1)))", "reflect.Value.Set cannot work on a value of your type main.D", "an assertion"},
		{stringer + "reflect.ValueOf([]D{1}).Convert(reflect.TypeOf([]int{}))", "reflect.Value.Convert cannot work on a value of your type []main.D", "an assertion"},
		{stringer + "reflect.ValueOf(fmt.Sprint).Call([]reflect.Value{reflect.ValueOf(D(1))})", "reflect.Value.Call cannot work on a value of your type main.D", "an assertion"},
		{stringer + "reflect.ValueOf(D(1)).Seq()", "reflect.Value.Seq cannot work", "an assertion"},
		{stringer + "fmt.Println(reflect.ValueOf(map[D]int{1: 1}).MapKeys())", "fmt.Println cannot print a []reflect.Value of your types", "one by one"},
		{closer + "m := map[io.Closer]int{C(1): 1}", "io.Closer that is a map's key", "declare an interface of your own"},
		{closer + "reflect.DeepEqual([]io.Closer{C(1)}, []io.Closer{C(1)})", "reflect.DeepEqual cannot compare your main.C", "declare an interface of your own"},
		{stringer + "template.New(``).Execute(io.Discard, []D{1})", "text/template cannot see the methods", "plain fields"},
		{stringer + "template.New(``).Funcs(template.FuncMap{`f`: D.String})", "text/template cannot call your func(main.D) string", "plain types"},
		{"type N []int; template.New(``).Execute(io.Discard, []any{N{}})", "text/template cannot see your main.N inside an interface", "give the field that type"},
		{"type R struct{ *strings.Reader }; io.Copy(io.Discard, R{})", "io.Copy cannot call the method WriteTo of your main.R", "struct{ io.Reader }"},
		{"type W struct{ strings.Builder }; io.MultiWriter(os.Stdout, &W{})", "io.MultiWriter cannot call the method WriteString", "struct{ io.Writer }"},
		{"type R struct{ *bufio.Reader }; fmt.Fscan(R{}, new(int))", "fmt.Fscan cannot call the method UnreadRune", "struct{ io.Reader }"},
		{"type W struct{ bytes.Buffer }; c := exec.Command(`go`, `version`); c.Stdout = &W{}; c.Run()", "os/exec.Cmd.Run cannot call the method ReadFrom", "struct{ io.Writer }"},
		{"import \"image/draw\"\ntype M struct{ *image.RGBA }; m := image.NewRGBA(image.Rect(0, 0, 1, 1)); draw.Draw(m, m.Rect, M{m}, image.Point{}, draw.Src)", "draw.Draw cannot call the method RGBA64At", "struct{ image.Image }"},
		{"type S struct{ rand.Source64 }; rand.New(S{})", "rand.New cannot call the method Uint64", "struct{ rand.Source }"},
		{"var target any = new(fmt.Stringer); errors.As(io.EOF, target)", "errors.As cannot take a *fmt.Stringer through an any", "errors.As(err, &target)"},
		{"type H struct{ _ int }; same := true && H{rand.Int()} == H{}", "a call for a blank field", "name the fields"},
		{"func f[T any]() { type L[U any] struct{ t T } }", "generic type L inside a generic function", "declare it outside"},
		{"runtime.Caller(0)", "runtime.Caller would see the interpreter", "remove it"},
		{"log.SetFlags(log.Ldate | log.Lshortfile)", "log.Lshortfile would see the interpreter", "remove it"},
		{stringer + "func() { defer func() { recover() }(); reflect.ValueOf(D(1)).Method(0) }()", "reflect.Value.Method cannot work", "an assertion"},
	} {
		t.Run(test.construct, func(t *testing.T) {
			t.Parallel()
			got := run(t, "", test.cell)
			if said := fmt.Sprint(got.err); !strings.Contains(said, test.construct) || !strings.Contains(said, test.advice) || !strings.Contains(said, ":go or go run") {
				t.Errorf("%s\ngave: %s\nwant %q and %q in it", test.cell, said, test.construct, test.advice)
			}
		})
	}
}

func TestPanicsThatNobodyRecovers(t *testing.T) {
	t.Parallel()
	for cell, want := range map[string]string{
		"s, i := []int{1}, 4; s[i]":                            "index out of range [4] with length 1",
		"func cut(s string) string { return s[3:] }; cut(`a`)": "slice bounds out of range [3:1]",
		"type S struct{ a []int }; m := map[any]int{S{}: 1}":   "hash of unhashable type struct { a []int }",
	} {
		if got := run(t, "", cell); !strings.Contains(fmt.Sprint(got.err), want) {
			t.Errorf("%s\ngave: %v\nwant %q in it", cell, got.err, want)
		}
	}
}

func TestPrintWritesToStandardError(t *testing.T) {
	t.Parallel()
	got := run(t, "", `type D int; func (D) String() string { return "d" }
		var e error; var p *D; println(D(1), "a", true, e, p, []int(nil)); print(1, "b", -2)`)
	if want := "1 a true (0x0,0x0) 0x0 [0/0]0x0\n1b-2"; got.stderr != want || got.stdout != "" || got.err != nil {
		t.Errorf("got %+v, want %q", got, want)
	}
}
