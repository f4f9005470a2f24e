package toolchain

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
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

// A Profile says where an entrant spends its time, line by line.
type Profile struct {
	CPU []byte // in pprof's format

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
// For a function that is wrong it returns no profile, but a result that says why.
func (job Job) Profile(ctx context.Context, plan bench.Plan, function *Unit) (*Profile, bench.Result, error) {
	p := &Profile{entrant: plan.Entrants[0].Name, language: job.Language}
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
		return nil, out.Result, err
	}
	if err := p.read(out); err != nil {
		return nil, nil, err
	}
	p.keepCostly(function != nil)
	return p, nil, nil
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
func (p *Profile) find(file string, number int) (*listing, *line) {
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
func (p *Profile) innermost(sample *profile.Sample) (*listing, *line) {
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
func (p *Profile) read(out outcome) error {
	cpu, cpuErr := profile.ParseData(out.CPU)
	heap, heapErr := profile.ParseData(out.Heap)
	if err := cmp.Or(cpuErr, heapErr); err != nil {
		return err
	}
	p.CPU = out.CPU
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
func (p *Profile) keepCostly(keepFirst bool) {
	var front []*listing
	if keepFirst && len(p.listings) > 0 {
		front, p.listings = p.listings[:1], p.listings[1:]
	}
	rest := slices.DeleteFunc(p.listings, func(l *listing) bool {
		return 100*l.samples < max(1, p.samples) && !slices.ContainsFunc(l.lines, func(l line) bool { return l.allocates })
	})
	slices.SortFunc(rest, func(a, b *listing) int {
		return cmp.Or(cmp.Compare(b.samples, a.samples), cmp.Compare(a.file, b.file), cmp.Compare(a.first, b.first))
	})
	p.listings = slices.Concat(front, rest)
}
