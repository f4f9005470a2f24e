package rich

import (
	"reflect"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/lab"
)

// drawings has a line for each type that cannot say for itself how it is shown.
var drawings = []drawing{
	show(func(p draw.Picture) figure { return figure{Picture: p} }),
	show(func(s core.Scenario) figure { return figure{Picture: draw.Start(s)} }),
	show(func(f core.Frame) figure { return figure{Picture: draw.Frame(f)} }),
	show(func(t core.Trace) figure { return figure{draw.Trace(t), traceTable(t)} }),
	show(func(d lab.Divergence) figure { return figure{Picture: draw.Divergence(d)} }),
	show(func(t lab.Table) figure { return figure{draw.Sweep(t), folded("As a table", gamesTable(t))} }),
	show(func(h lab.HeatMap) figure { return figure{Picture: draw.Heat(h)} }),
	show(func(c lab.Counts) figure { return figure{draw.Tally(c), folded("As a table", countsTable(c))} }),
	show(func(s lab.Sheet) sheet { return sheet(s) }),
	show(func(s string) replay { return replay(s) }),
}

// A drawing gives the values of one type a stand-in that has the methods.
type drawing struct {
	of      reflect.Type
	standIn func(value any) any
}

func show[T, S any](standIn func(T) S) drawing {
	return drawing{reflect.TypeFor[T](), func(value any) any { return standIn(value.(T)) }}
}

// drawn returns the stand-in for value, or value if it needs none.
func drawn(value any) any {
	for _, d := range drawings {
		if d.of == reflect.TypeOf(value) {
			return d.standIn(value)
		}
	}
	return value
}

// A figure is a picture and the HTML below it. One that could not be drawn leaves the value to its text.
type figure struct {
	draw.Picture
	below string
}

func (f figure) SVG() string {
	if f.Err() != nil {
		return ""
	}
	return f.Picture.SVG()
}

func (f figure) HTML() string {
	if f.SVG() == "" {
		return ""
	}
	return draw.Embed(f.SVG()) + f.below
}
