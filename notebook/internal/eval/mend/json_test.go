package mend_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// jsonDeclarations has a type for each method that encoding/json calls, and F and G often fail.
// try decodes each text into v, and encodes it again.
const jsonDeclarations = `type J int; type X struct{ S string }; type PM struct{ A int }; type Z int; type S string; type B byte; type I interface{}
func (j J) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d]", int(j)), nil }
func (j *J) UnmarshalJSON(b []byte) error { *j = J(len(b)); return nil }
func (x X) MarshalText() ([]byte, error) { return []byte("<" + x.S + ">"), nil }
func (x *X) UnmarshalText(b []byte) error { x.S = string(b); return nil }
func (*PM) MarshalJSON() ([]byte, error) { return []byte("true"), nil }
func (z Z) IsZero() bool { return z == 1 }
type F int; type G string
func (f *F) UnmarshalJSON(b []byte) error { *f++; return json.Unmarshal(b, (*int)(f)) }
func (g *G) UnmarshalText(b []byte) error { *g += "g"; _, err := strconv.Atoi(string(b)); return err }
func try(v any, texts ...string) {
	defer func() { fmt.Println(recover() != nil) }() // a method may be promoted through a nil pointer
	for _, text := range texts {
		decoding := json.Unmarshal([]byte(text), v)
		b, encoding := json.Marshal(v)
		fmt.Printf("%T %s %s %v %v\n", v, text, b, decoding != nil, encoding != nil)
	}
}
`

type jsonGenerator struct {
	*rand.Rand
	structs []string // what the next struct may contain
}

func (g *jsonGenerator) pick(choices string) string {
	list := strings.Split(choices, " ")
	return list[g.IntN(len(list))]
}

func (g *jsonGenerator) fieldType(depth int) string {
	if depth == 0 || g.IntN(2) == 0 {
		return g.pick("int string bool uint8 float64 any I J X PM Z S B F G time.Time json.Number json.RawMessage time.Duration " + strings.Join(g.structs, " "))
	}
	return g.pick("* [] [2] map[string] map[X] map[Z] map[S] map[G]") + g.fieldType(depth-1)
}

// structType has fields whose keys clash with those of the struct that it embeds.
func (g *jsonGenerator) structType() string {
	fields := []string{g.pick(" *") + g.pick(strings.Join(g.structs, " ")) + g.pick("   `json:\"k\"`")}
	for _, name := range []string{g.pick("A a"), g.pick("C Dd"), "K"}[:1+g.IntN(3)] {
		fields = append(fields, fmt.Sprintf("%s %s `json:\"%s%s\"`", name, g.fieldType(2), g.pick("   A k -"), g.pick("  ,omitempty ,omitzero ,string")))
	}
	return "struct{ " + strings.Join(fields, "; ") + " }"
}

func (g *jsonGenerator) value(depth int) string {
	switch kind := g.IntN(6); {
	case depth == 0 || kind < 2:
		return g.pick(`1 0 300 1.5 null true "1" "x" "aGk=" "" "true" "null" "\"1\""`)
	case kind == 2:
		return "[" + g.value(depth-1) + g.pick(" ,1,2") + "]"
	}
	return g.object(depth)
}

func (g *jsonGenerator) object(depth int) string {
	members := make([]string, g.IntN(5))
	for i := range members {
		members[i] = fmt.Sprintf("%q:%s", g.pick("A a C Dd dD K k 1"), g.value(depth-1))
	}
	return "{" + strings.Join(members, ",") + "}"
}

func TestJSONOfRandomTypes(t *testing.T) {
	t.Parallel()
	g := jsonGenerator{rand.New(rand.NewPCG(1, 0)), []string{"Z"}}
	p := program{declarations: jsonDeclarations}
	for i := range 100 {
		p.declarations += fmt.Sprintf("type T%d %s\n", i, g.structType())
		p.body += fmt.Sprintf("try(new(T%d), %q, %q, %q, %q)\n", i, g.object(3), g.object(3), g.object(3), g.object(3))
		g.structs = append(g.structs[:1+i%5], fmt.Sprint("T", i))
	}
	expect(t, compiled(t, []string{p.source()})(t, 0, ""), "", p.source())
}
