package draw

import (
	"maps"
	"slices"
	"strconv"

	"snakelab/core"
)

// A shade stands for the numbers from low to high.
type shade struct {
	low, high, cells int
	strength         float64 // up to 1
}

type shades []shade

// shadesOf shares the distinct numbers out evenly by rank, so that one far from the
// rest does not make those look alike. A number that fills most of the board has a
// shade to itself: the question is most often where something differs.
func shadesOf(numbers map[core.Point]int) (list shades) {
	const most = 7
	cells := map[int]int{}
	for _, number := range numbers {
		cells[number]++
	}
	usual := func(number int) bool { return 2*cells[number] > len(numbers) }
	sorted := slices.Sorted(maps.Keys(cells))
	for i, number := range sorted {
		if i == 0 || i*most/len(sorted) != (i-1)*most/len(sorted) || usual(number) || usual(sorted[i-1]) {
			list = append(list, shade{low: number})
		}
		last := &list[len(list)-1]
		last.high, last.cells = number, last.cells+cells[number]
	}
	for i := range list {
		list[i].strength = 0.1 + 0.9*float64(i)/float64(max(len(list)-1, 1))
	}
	return list
}

func (list shades) of(number int) int {
	return slices.IndexFunc(list, func(s shade) bool { return number <= s.high })
}

// legend lists the shades in as many columns as fit, and returns its bottom.
func (c *canvas) legend(l Language, top, width float64, list shades, blank int) float64 {
	const swatch = 18
	var labels []string
	for _, s := range list {
		label := strconv.Itoa(s.low)
		if s.high != s.low {
			label = l.say("%v to %v", s.low, s.high)
		}
		labels = append(labels, l.say("%v: %v", label, cellCount(s.cells)))
	}
	if blank > 0 {
		labels = append(labels, l.say("no number: %v", cellCount(blank)))
	}
	each := 0.0
	for _, label := range labels {
		each = max(each, swatch+12+textWidth(label))
	}
	columns := max(int(width/each), 1)
	rows := (len(labels) + columns - 1) / columns
	for i, label := range labels {
		c.shifted(float64(i/rows)*width/float64(columns), top+float64(i%rows*lineHeight), func() {
			if i < len(list) {
				c.add(`<path class="heat" opacity="%v" stroke-width="14" d="M0 9h%d"/>`, list[i].strength, swatch)
			} else {
				c.add(`<path class="axis" d="M4 14l10-10"/>`)
			}
			c.text(swatch+6, 13, "plain", clip(label, width-swatch-6))
		})
	}
	return top + float64(rows*lineHeight)
}
