package mend_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// grammar gives the ways to write each <kind>, parted by " ¦ ". The first of
// each leads to no other kind. No expression has an effect or can panic, so the
// language fixes the output.
var grammar = map[string]string{
	"int": `i ¦ j ¦ g ¦ 3 ¦ -2 ¦ N / 2 ¦ <intv> ¦ (<int> + <int>) ¦ <int> - j ¦ <int>*<int> ¦ (<int>)%7 ¦ -(<int>) ¦ ^(<int>) ¦ len(<slice>) ¦ int(<byte>) ¦ int(<dir>) ¦ m[<int>] ¦ (<pt>).x ¦ (<pt>).Sum() ¦ add(<int>, <int>)
		¦ (<fn>)(<int>) ¦ min(i, <int>) ¦ (1 << (<byte> % 9)) ¦ (<int>)>>(j&3) ¦ (<shape>).Sum() ¦ len(<str>) ¦ sum(<slice>...) ¦ sum(<int>, 1) ¦ add(two(<int>)) ¦ (<arr>)[i&1] ¦ kind(<any>) ¦ pick(<bool>, i, <int>) ¦ w.next.y`,
	"intv":  `i ¦ j ¦ g ¦ p.x ¦ q.y ¦ *ip ¦ a[1] ¦ s[(<int>)&1] ¦ w.x ¦ w.arr[j&1] ¦ ps[i&1].y ¦ w.next.next.x ¦ w.list[0]`,
	"byte":  `u ¦ w.u ¦ (u + 200) ¦ byte(i + <int>) ¦ (<byte> * u) ¦ (<byte> >> 1) ¦ (t + "x")[0] ¦ (<byte> - '0') ¦ (^u)`,
	"float": `f ¦ w.f ¦ float64(i) ¦ (<float> / 2) ¦ (<float> + N/2) ¦ max(f, 1.5) ¦ float64(<int>) ¦ (-f) ¦ math.Abs(<float>)`,
	"dir":   `d ¦ w.d ¦ South ¦ (<dir> + 1) ¦ Dir(<int>) ¦ (<dir>).Right() ¦ (<dir> % 4)`,
	"str":   `t ¦ "a" ¦ w.t ¦ (<str> + "b") ¦ fmt.Sprint(<any>) ¦ (<dir>).String() ¦ strconv.Itoa(<int>) ¦ (t + "xy")[:2] ¦ string(rune('a' + i&7))`,
	"bool": `b ¦ true ¦ false ¦ w.b ¦ *bp ¦ bs[i&1] ¦ seen[<pt>] ¦ !(<bool>) ¦ (<bool> && <bool>) ¦ (<bool> || <bool>) ¦ <bool> && <bool> ¦ <bool> || <bool> ¦ <int> < <int> ¦ <int> == <int> ¦ (<pt>) == (<pt>) ¦ (<arr>) != (<arr>) ¦ <str> >= <str>
		¦ <dir> != <dir> ¦ <byte> > 100 ¦ <float> <= <float> ¦ e == nil ¦ e != any(<any>) ¦ sh == Shape(<shape>) ¦ q == <ptr> ¦ nil != <ptr> ¦ odd(<int>) ¦ strings.Contains(<str>, "b") ¦ slices.Contains(ps, <pt>) ¦ (<bool>) == b ¦ w.next == w`,
	"pt":    `p ¦ *q ¦ w.Pt ¦ ps[j&1] ¦ (Pt{<int>, <int>}) ¦ (Pt{y: <int>}) ¦ (<pt>).Flip() ¦ mp[<dir>] ¦ *(<ptr>) ¦ pick(<bool>, p, <pt>)`,
	"ptv":   `p ¦ *q ¦ w.Pt ¦ ps[i&1] ¦ gp`,
	"ptr":   `q ¦ &p ¦ &ps[1] ¦ &w.Pt ¦ &gp ¦ (&Pt{<int>, 1}) ¦ new(Pt)`,
	"arr":   `a ¦ w.arr ¦ [2]int{<int>, <int>} ¦ [...]int{1: <int>}`,
	"slice": `s ¦ w.list ¦ a[:] ¦ w.arr[:] ¦ []int{<int>, <int>} ¦ append(s[:2:2], <int>) ¦ append([]int{1}, <slice>...) ¦ (<slice>)[:2] ¦ make([]int, 2)`,
	"shape": `sh ¦ w.sh ¦ Shape(<pt>) ¦ Shape(<dir>)`,
	"any":   `e ¦ w.e ¦ <int> ¦ <str> ¦ <bool> ¦ <pt> ¦ <dir> ¦ <shape> ¦ <arr> ¦ <byte> ¦ <float>`,
	"fn":    `fn ¦ w.fn ¦ twice ¦ func(x int) int { return x + len(t) } ¦ (<pt>).Plus ¦ adder(<int>)`,
	"stmt": `i++ ¦ <intv> = <int> ¦ <intv> += <int> ¦ <intv>-- ¦ <intv>, <intv> = <int>, <int> ¦ <intv>, <intv> = two(<int>) ¦ m[<int>] = <int> ¦ m[i&3] ^= <int> ¦ <intv>, b = m[<int>] ¦ j, w.b = any(<any>).(int) ¦ u = <byte> ¦ w.u -= <byte>
		¦ f = <float> ¦ w.f *= 0.5 ¦ d = <dir> ¦ w.d, d = d, <dir> ¦ t = cut(<str>) ¦ w.t = cut(<str>) ¦ b = <bool> ¦ w.b = <bool> ¦ *bp = <bool> ¦ bs[j&1] = <bool> ¦ seen[<pt>] = <bool> ¦ <ptv> = <pt> ¦ <ptv>, <ptv> = <pt>, <pt> ¦ mp[<dir>] = <pt>
		¦ q = <ptr> ¦ ip = &<intv> ¦ bp = &w.b ¦ a = <arr> ¦ w.arr = <arr> ¦ s = <slice> ¦ w.list = <slice> ¦ sh = <pt> ¦ w.sh = <shape> ¦ e = <any> ¦ w.e = <any> ¦ e = nil ¦ fn = <fn> ¦ w.fn = <fn> ¦ (<ptv>).Move(<int>) ¦ w.Move(1) ¦ w = w.next
		¦ if <bool> { <stmt> } ¦ if <bool> { <stmt>; <stmt> } else if i := <int>; i > 0 { <stmt> } else { <stmt> } ¦ for k := 0; k < 2 && (<bool>); k++ { <stmt>; if <bool> { continue }; <stmt> }
		¦ for k, v := range <slice> { <stmt>; if k > 0 || <bool> { break }; j += v } ¦ for j := range 2 { <stmt>; g += j } ¦ switch <int> { case i, j + 1: <stmt>; default: <stmt>; fallthrough; case <intv>: <stmt> }
		¦ switch { case <bool>, <bool>: <stmt>; case <bool>: if <bool> { break }; <stmt> } ¦ switch v := any(<any>).(type) { case Pt: p = v; case Dir, int: e = v; case Shape: sh = v }
		¦ func() { defer func(x int) { <stmt>; g += x }(<int>); <stmt> }() ¦ { i, p := <int>, <pt>; <stmt>; ip, q = &i, &p } ¦ { var b, t = <bool>, <str>; <stmt>; fmt.Println(b, t) } ¦ fmt.Println(<any>, <any>) ¦ c <- <pt>; <ptv> = <-c
		¦ i, b, e = func() (int, bool, any) { return <int>, <bool>, <any> }() ¦ w.b = func() bool { return <bool> }()`,
}

const (
	randomDeclarations = `const N = 7; type Dir int; const South Dir = 1; type Pt struct{ x, y int }; type Shape interface{ Sum() int }
type W struct { Pt; arr [2]int; list []int; next *W; u byte; f float64; d Dir; t string; b bool; sh Shape; e any; fn func(int) int }
var g int; var gp Pt
func (d Dir) Right() Dir { return (d + 1) % 4 }; func (d Dir) Sum() int { return int(d) }; func (d Dir) String() string { return "NESW"[d&3:][:1] }
func (p Pt) Sum() int { return p.x + p.y }; func (p Pt) Plus(n int) int { return p.x + n }; func (p Pt) Flip() Pt { p.x, p.y = p.y, p.x; return p }; func (p *Pt) Move(n int) { p.x += n }
func add(a, b int) int { return a + b }; func twice(a int) int { return 2 * a }; func odd(a int) bool { return a&1 == 1 }; func two(a int) (x, y int) { x = a; y++; return }
func sum(s ...int) (n int) { for _, v := range s { n += v }; return }; func adder(a int) func(int) int { return func(b int) int { return a + b } }; func cut(s string) string { return s[:min(len(s), 4)] }
func pick[T any](c bool, a, b T) T { if c { return a }; return b }; func kind(v any) int { switch v.(type) { case int: return 1; case Dir: return 2; case Shape: return 3 }; return 0 }`
	randomVariables = `i, j, u, f, d, t, b := 1, 2, byte(3), 0.5, Dir(2), "t", true; p, a, s, ps, bs := Pt{1, 2}, [2]int{3, 4}, []int{5, 6}, []Pt{{7, 8}, {9, 0}}, []bool{true, false}
q, ip, bp, fn, c := &p, &i, &b, twice, make(chan Pt, 1); m, seen, mp := map[int]int{1: 2}, map[Pt]bool{p: true}, map[Dir]Pt{}; var sh Shape = p; var e any = d
w := &W{list: s, sh: d, fn: fn}; w.next = &W{list: a[:], sh: p, fn: fn, next: w}; _ = c
show := func() { fmt.Println(i, j, g, u, f, d, t, b, p, gp, a, s, ps, bs, *q, *ip, *bp, fn(1), m, seen, mp, sh, e, w.Pt, w.arr, w.list, w.u, w.f, w.d, w.t, w.b, w.sh, w.e, w.fn(1)) }
`
)

var kind = regexp.MustCompile(`<[a-z]+>`)

func generate(r *rand.Rand, name string, depth int) string {
	ways := strings.Split(grammar[name], "¦")
	way := ways[r.IntN(len(ways))]
	if depth <= 0 && kind.MatchString(way) {
		way = ways[0]
	}
	return kind.ReplaceAllStringFunc(strings.TrimSpace(way), func(k string) string { return generate(r, strings.Trim(k, "<>"), depth-1) })
}

// randomProgram shows all its variables after each statement. It leaves out the
// statements that do not compile, as when a constant overflows.
func randomProgram(seed uint64) program {
	r := rand.New(rand.NewPCG(seed, 0))
	lines := make([]string, 60)
	for i := range lines {
		lines[i] = generate(r, "stmt", 2+i%3) + "; show()"
	}
	p := program{fmt.Sprint(seed), randomDeclarations, randomVariables + strings.Join(lines, "\n")}
	text := strings.Split(p.source(), "\n")
	for _, line := range faultyLines(p.source()) {
		p.body = strings.Replace(p.body, "\n"+text[line-1], "", 1)
	}
	return p
}

func TestRandomPrograms(t *testing.T) {
	t.Parallel()
	var sources []string
	seeds := uint64(3)
	if exhaustive {
		seeds = 30
	}
	for seed := range seeds {
		sources = append(sources, randomProgram(seed).source())
	}
	output := compiled(t, sources)
	for i, source := range sources {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			expect(t, output(t, i, ""), "", source)
		})
	}
}
