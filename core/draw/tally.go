package draw

import (
	"cmp"
	"fmt"
	"strconv"

	"snakelab/core/lab"
	"snakelab/internal/text"
)

// Tally draws a bar for each of the first 30 labels, with its count and its share, and sums up the rest.
func Tally(counts lab.Counts) Picture { return inEnglish(Language.tally, counts) }

func (l Language) tally(counts lab.Counts) Picture {
	if len(counts.Rows) == 0 {
		return l.refusal(text.Errorf("the tally has no labels"))
	}
	const rowHeight, gap, shareRoom = 30, 12, 56
	rows := counts.Rows[:min(len(counts.Rows), mostBars)]
	label := func(r lab.Count) string { return cmp.Or(text.Visible(r.Label), `""`) }
	// A label stands above its bar and not beside it, so that the picture fits a phone.
	room, most := 220.0, 1
	for _, r := range rows {
		room, most = max(room, min(textWidth(label(r)), 480)), max(most, r.Count)
	}
	figures := room + gap + digitsWidth(most)*1.2 // their right edge
	width := figures + shareRoom
	title := l.say("%v, %v in all", text.Count(len(counts.Rows), "%v label", "%v labels"), counts.Total)

	var c, bars canvas
	y := c.heading(width, title, nil)
	for _, r := range rows {
		c.text(0, y+12, "plain", clip(label(r), room))
		c.text(figures, y+12, "figure", strconv.Itoa(r.Count))
		c.text(width, y+12, "label", text.Share(r.Count, counts.Total))
		if r.Count > 0 {
			bars.add("M0 %vh%vv6H0z", y+16, max(width*float64(r.Count)/float64(most), 1.5))
		}
		y += rowHeight
	}
	c.path("bar", &bars)
	if rest := counts.Rows[len(rows):]; len(rest) > 0 {
		sum := 0
		for _, r := range rest {
			sum += r.Count
		}
		y = c.paragraph(y+4, width, "note", l.say("And %v: %v, or %v.", text.Count(len(rest), "%v more label", "%v more labels"), sum, text.Share(sum, counts.Total)))
	}
	return c.picture(width, y, fmt.Sprintf("%s. %s: %d.", title, clip(label(rows[0]), room), rows[0].Count), l.show(counts))
}
