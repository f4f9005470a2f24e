package toolchain

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"snakelab/internal/text"
)

func (p *Profile) heading() string {
	return p.language.Say("%s on %s: %d samples", p.entrant, strings.Join(slices.Compact(slices.Clone(p.cases)), ", "), p.samples)
}

func (p *Profile) footing() string {
	rest := p.samples
	for _, l := range p.listings {
		rest -= l.samples
	}
	return p.language.Say("A line's share includes the library code that it calls. The other %.0f%% went to the garbage collector, the loop over the games, and functions under 1%%.", 100*p.share(rest))
}

func (p *Profile) share(samples int64) float64 { return float64(samples) / float64(max(1, p.samples)) }

// columns returns the share of a line and its marks, either of which may be empty.
func (p *Profile) columns(l line) (share, marks string) {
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
func (p *Profile) String() string {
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
func (p *Profile) HTML() string {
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
