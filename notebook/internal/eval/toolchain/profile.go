package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"html"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/pprof/profile"

	"snakelab/bench"
	"snakelab/internal/text"
)

// A report says where an entrant spends its time, line by line.
type report struct {
	entrant  string
	cases    []string
	samples  int64
	listings []*listing
	language text.Language
}

// A listing is the source of one function.
type listing struct {
	file    string
	first   int // the number of its first line
	lines   []line
	samples int64
}

type line struct {
	code                    string
	samples                 int64
	allocates, checksBounds bool
}

// Profile profiles the only entrant of a plan: a function, or if that is nil an engine.
// It returns a report, and the profile in pprof's format. For a function that is wrong there is only a report of why.
func (job Job) Profile(ctx context.Context, plan bench.Plan, function *Unit) (fmt.Stringer, []byte, error) {
	p := &report{entrant: plan.Entrants[0].Name, language: job.Language}
	for _, c := range plan.Cases {
		p.cases = append(p.cases, c.Name)
	}
	m, err := planModule(plan, map[string]*Unit{p.entrant: function}, 1, "ProfilePlan")
	if err != nil {
		return nil, nil, err
	}
	packages := "./core/..."
	if function != nil {
		packages, p.listings = "./"+mainFolder+"/...", function.listings()
	} else {
		p.listings = m.engineListings()
	}
	out, err := job.run(ctx, m, "-gcflags="+packages+"=-d=ssa/check_bce/debug=1")
	if err != nil || out.CPU == nil {
		return out.result, nil, err
	}
	err = p.read(out)
	p.keepCostly(function != nil)
	return p, out.CPU, err
}

// positioned matches a function as it was typed: its file, its first line and its text.
var positioned = regexp.MustCompile(`\n//line (.*):(\d+):\d+\n(func\b(?s).*)`)

func (u *Unit) listings() (all []*listing) {
	for _, source := range u.typed {
		if match := positioned.FindStringSubmatch(source); match != nil {
			first, _ := strconv.Atoi(match[2])
			all = append(all, newListing(match[1], first, match[3]))
		}
	}
	return all
}

func (m *module) engineListings() (all []*listing) {
	for name, source := range m.files {
		if folder := path.Dir(name); folder != "core/engine" && folder != "core/internal/leap" {
			continue
		}
		fset := token.NewFileSet()
		file, _ := parser.ParseFile(fset, name, source, parser.SkipObjectResolution) // it is our own
		for _, decl := range file.Decls {
			if _, ok := decl.(*ast.FuncDecl); ok {
				from, to := fset.Position(decl.Pos()), fset.Position(decl.End())
				all = append(all, newListing(name, from.Line, source[from.Offset:to.Offset]))
			}
		}
	}
	return all
}

func newListing(file string, first int, source string) *listing {
	l := &listing{file: file, first: first}
	for code := range strings.Lines(strings.TrimSpace(source)) {
		l.lines = append(l.lines, line{code: text.Visible(strings.ReplaceAll(strings.TrimRight(code, "\r\n"), "\t", "    "))})
	}
	return l
}

// find returns a line, by the name that Go has for its file. Both results are nil if it is not listed.
func (p *report) find(file string, number int) (*listing, *line) {
	file = path.Clean(strings.TrimPrefix(asTyped(filepath.ToSlash(file)), moduleName+"/"))
	for _, l := range p.listings {
		if i := number - l.first; 0 <= i && i < len(l.lines) && path.Clean(filepath.ToSlash(l.file)) == file {
			return l, &l.lines[i]
		}
	}
	return nil, nil
}

// innermost returns the listed line that is nearest to the top of a sample's stack. The compiler
// gives some inlined instructions a line outside their function, and those count for its first.
func (p *report) innermost(sample *profile.Sample) (*listing, *line) {
	for _, location := range sample.Location {
		for _, frame := range location.Line {
			function, first := p.find(frame.Function.Filename, int(frame.Function.StartLine))
			if own, line := p.find(frame.Function.Filename, int(frame.Line)); own != nil && (own == function || function == nil) {
				return own, line
			} else if function != nil {
				return function, first
			}
		}
	}
	return nil, nil
}

var boundsCheck = regexp.MustCompile(`(?m)^(.*):(\d+):\d+: Found Is(Slice)?InBounds`)

// read marks the lines by the profiles, and by what the compiler printed.
func (p *report) read(out outcome) error {
	cpu, cpuErr := profile.ParseData(out.CPU)
	heap, heapErr := profile.ParseData(out.Heap)
	if err := cmp.Or(cpuErr, heapErr); err != nil {
		return err
	}
	for _, sample := range cpu.Sample { // in both profiles, a sample's first value is a count
		p.samples += sample.Value[0]
		if function, line := p.innermost(sample); line != nil {
			function.samples += sample.Value[0]
			line.samples += sample.Value[0]
		}
	}
	for _, sample := range heap.Sample {
		if _, line := p.innermost(sample); line != nil && sample.Value[0] > 0 {
			line.allocates = true
		}
	}
	for _, match := range boundsCheck.FindAllStringSubmatch(out.printed, -1) {
		number, _ := strconv.Atoi(match[2])
		for _, file := range []string{match[1], filepath.Join(out.dir, match[1])} { // go build shortens some absolute paths
			if _, line := p.find(file, number); line != nil {
				line.checksBounds = true
			}
		}
	}
	return nil
}

// keepCostly keeps the functions that allocate or take 1% of the time, the slowest first. A user's own stays in front.
func (p *report) keepCostly(keepFirst bool) {
	first := 0
	if keepFirst {
		first = min(1, len(p.listings))
	}
	rest := slices.DeleteFunc(p.listings[first:], func(l *listing) bool {
		return 100*l.samples < max(1, p.samples) && !slices.ContainsFunc(l.lines, func(l line) bool { return l.allocates })
	})
	slices.SortFunc(rest, func(a, b *listing) int {
		return cmp.Or(cmp.Compare(b.samples, a.samples), cmp.Compare(a.file, b.file), cmp.Compare(a.first, b.first))
	})
	p.listings = p.listings[:first+len(rest)]
}

func (p *report) heading() string {
	return p.language.Say("%s on %s: %d samples", p.entrant, strings.Join(slices.Compact(slices.Clone(p.cases)), ", "), p.samples)
}

func (p *report) footing() string {
	rest := p.samples
	for _, l := range p.listings {
		rest -= l.samples
	}
	return p.language.Say("A line's share includes the library code that it calls. The other %.0f%% went to the garbage collector, the loop over the games, and functions under 1%%.", 100*p.share(rest))
}

func (p *report) share(samples int64) float64 { return float64(samples) / float64(max(1, p.samples)) }

// columns returns the share of a line and its marks, either of which may be empty.
func (p *report) columns(l line) (share, marks string) {
	if percent := 100 * p.share(l.samples); percent >= 1 {
		share = fmt.Sprintf("%.0f%%", percent)
	} else if percent > 0 {
		share = "<1%"
	}
	var words []string
	if l.allocates {
		words = append(words, p.language.Say("allocates"))
	}
	if l.checksBounds {
		words = append(words, p.language.Say("bounds check"))
	}
	return share, strings.Join(words, ", ")
}

// String lists the functions, with each line's share of the time in front and its marks behind.
func (p *report) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, p.heading())
	for _, l := range p.listings {
		fmt.Fprintf(&b, "\n%s\n", text.Visible(l.file))
		for i, line := range l.lines {
			share, marks := p.columns(line)
			if marks != "" {
				marks = "   <- " + marks
			}
			fmt.Fprintln(&b, strings.TrimRight(fmt.Sprintf("%4s %4d  %s%s", share, l.first+i, line.code, marks), " "))
		}
	}
	return b.String() + "\n" + text.Wrap(p.footing(), 80)
}

// HTML is the same listing as a table, in which each line is shaded by its share. The shade suits light and dark pages.
func (p *report) HTML() string {
	const (
		cell = `<td style="padding:0 .6em;white-space:pre;`
		row  = `<tr style="background:rgba(255,120,0,%.2f)">` + cell + `text-align:right">%s</td>` + cell + `text-align:right;opacity:.6">%d</td>` +
			cell + `text-align:left">%s</td>` + cell + `text-align:left;font-style:italic">%s</td></tr>` + "\n"
		darkest = 0.6
	)
	var most int64 = 1
	for _, l := range p.listings {
		for _, line := range l.lines {
			most = max(most, line.samples)
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "<p>%s</p>\n"+`<table class="tex2jax_ignore mathjax_ignore" style="font-family:monospace;border-collapse:collapse">`+"\n", html.EscapeString(p.heading()))
	for _, l := range p.listings {
		fmt.Fprintf(&b, `<tr style="background:none"><th colspan="4" style="text-align:left">%s</th></tr>`+"\n", html.EscapeString(l.file))
		for i, line := range l.lines {
			share, marks := p.columns(line)
			fmt.Fprintf(&b, row, darkest*float64(line.samples)/float64(most), html.EscapeString(share), l.first+i, html.EscapeString(line.code), marks)
		}
	}
	return b.String() + "</table>\n<p>" + html.EscapeString(p.footing()) + "</p>"
}
