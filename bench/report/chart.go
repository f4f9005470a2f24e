package main

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

var charts = map[string]func(*samples) ([]byte, error){
	"sets.svg": func(s *samples) ([]byte, error) { return caseChart(s, mainCases, sets) },
	"engines.svg": func(s *samples) ([]byte, error) {
		return caseChart(s, s.settings("Run", "case"), s.settings("Run", "engine"))
	},
	"length.svg": func(s *samples) ([]byte, error) {
		return growthChart(s, "Length", "length", "10,000 seconds at N=100, by length")
	},
	"size.svg": func(s *samples) ([]byte, error) {
		return growthChart(s, "Size", "n", "101 legs along the wall, by N")
	},
}

// notebookCharts are those that the figures block shows.
var notebookCharts = []string{"sets.svg", "length.svg", "engines.svg"}

const chartWidth = 600 // points

// palette is Okabe and Ito's, whose colours stay apart for colour-blind readers.
var palette = []color.RGBA{
	{213, 94, 0, 255}, {230, 159, 0, 255}, {0, 114, 178, 255}, {0, 158, 115, 255},
	{204, 121, 167, 255}, {0, 0, 0, 255}, {120, 120, 120, 255}, {86, 180, 233, 255},
}

func init() {
	plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"}
	plotter.DefaultFont = plot.DefaultFont
}

// colour is the same for an engine in every chart.
func (s *samples) colour(engine string) color.Color {
	return palette[max(0, slices.Index(s.settings("Run", "engine"), engine))%len(palette)]
}

// interval returns the median, and how far its interval reaches below and
// above. With too few rounds for an interval, the range of the rounds stands in.
func (x series) interval() (median, below, above float64) {
	median = x.Median()
	low, high := x.Interval()
	return median, median - max(low, slices.Min(x.Series)), min(high, slices.Max(x.Series)) - median
}

// caseChart has a panel for each case, all on one logarithmic scale, so that
// equal ratios look equal.
func caseChart(s *samples, cases, engines []string) ([]byte, error) {
	var panels []*plot.Plot
	least, most := math.Inf(1), 0.0
	for _, c := range cases {
		p := newPlot(c)
		for i, e := range engines {
			times, err := s.game(c, e)
			if err != nil {
				return nil, err
			}
			if err := addDot(p, times, float64(len(engines)-1-i), s.colour(e)); err != nil {
				return nil, err
			}
		}
		upwards := slices.Clone(engines)
		slices.Reverse(upwards)
		p.NominalY(upwards...)
		p.Y.Min, p.Y.Max = -0.6, float64(len(engines))-0.4
		least, most = min(least, p.X.Min), max(most, p.X.Max)
		panels = append(panels, p)
	}
	for _, p := range panels {
		p.X.Min, p.X.Max = least, most
		timeAxis(&p.X)
	}
	return svg(panels, vg.Length(52+16*len(engines)))
}

func addDot(p *plot.Plot, times series, row float64, c color.Color) error {
	median, below, above := times.interval()
	at := plotter.XYs{{X: median, Y: row}}
	dot, err := plotter.NewScatter(at)
	if err != nil {
		return err
	}
	bar, err := plotter.NewXErrorBars(plotutil.ErrorPoints{XYs: at, XErrors: plotter.XErrors{{Low: below, High: above}}})
	if err != nil {
		return err
	}
	label, err := plotter.NewLabels(plotter.XYLabels{XYs: plotter.XYs{{X: median + above, Y: row}}, Labels: []string{duration(median)}})
	if err != nil {
		return err
	}
	dot.GlyphStyle = draw.GlyphStyle{Color: c, Radius: 2.5, Shape: draw.CircleGlyph{}}
	bar.Color, bar.CapWidth = c, 10
	label.Offset = vg.Point{X: 7, Y: -3}
	p.Add(bar, dot, label)
	return nil
}

// growthChart has a line for each engine, over the values of key.
func growthChart(s *samples, base, key, title string) ([]byte, error) {
	p := newPlot(title)
	var ticks plot.ConstantTicks
	for _, value := range s.settings(base, key) {
		x, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return nil, err
		}
		ticks = append(ticks, plot.Tick{Value: x, Label: value})
	}
	if ticks == nil {
		return nil, fmt.Errorf("no samples of %s", base)
	}
	for i, e := range s.settings(base, "engine") {
		var points plotutil.ErrorPoints
		for _, tick := range ticks {
			// An engine has no samples on a board that it cannot hold.
			if b := s.find(base, key+"="+tick.Label, "engine="+e); b != nil {
				median, below, above := b.series["sec/op"].interval()
				points.XYs = append(points.XYs, plotter.XY{X: tick.Value, Y: median})
				points.YErrors = append(points.YErrors, plotter.YErrors{{Low: below, High: above}}...)
			}
		}
		if err := addLine(p, e, points, draw.GlyphStyle{Color: s.colour(e), Radius: 3, Shape: plotutil.Shape(i)}); err != nil {
			return nil, err
		}
	}
	p.X.Scale, p.X.Tick.Marker, p.X.Label.Text = plot.LogScale{}, ticks, key
	p.X.Max *= 3.2 // room for the legend
	p.Legend.Top, p.Legend.Padding = true, 4
	timeAxis(&p.Y)
	return svg([]*plot.Plot{p}, 340)
}

func addLine(p *plot.Plot, name string, points plotutil.ErrorPoints, style draw.GlyphStyle) error {
	line, dots, err := plotter.NewLinePoints(points)
	if err != nil {
		return err
	}
	bars, err := plotter.NewYErrorBars(points)
	if err != nil {
		return err
	}
	line.Color, bars.Color, bars.CapWidth, dots.GlyphStyle = style.Color, style.Color, 9, style
	p.Add(line, bars, dots)
	p.Legend.Add(name, line, dots)
	return nil
}

func newPlot(title string) *plot.Plot {
	p := plot.New()
	p.Title.Text = title + " (time a game: median and 95% interval)"
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 225}, color.Gray{Y: 225}
	p.Add(grid)
	return p
}

// timeAxis widens an axis of seconds to whole powers of ten, and labels them.
func timeAxis(a *plot.Axis) {
	low, high := int(math.Floor(math.Log10(a.Min))), int(math.Floor(math.Log10(a.Max)))+1
	var ticks plot.ConstantTicks
	for power := low; power <= high; power++ {
		x, unit := scaledTime(math.Pow10(power))
		ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: fmt.Sprintf("%.3g %s", x, unit)})
	}
	a.Scale, a.Tick.Marker, a.Min, a.Max = plot.LogScale{}, ticks, math.Pow10(low), math.Pow10(high)
}

// svg stacks panels on a white ground, which keeps them legible on a dark page.
func svg(panels []*plot.Plot, panelHeight vg.Length) ([]byte, error) {
	image := vgsvg.New(chartWidth, panelHeight*vg.Length(len(panels))+20)
	canvas := draw.New(image)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())

	rows := make([][]*plot.Plot, len(panels))
	for i, p := range panels {
		rows[i] = []*plot.Plot{p}
	}
	tiles := draw.Tiles{Rows: len(rows), Cols: 1, PadTop: 10, PadBottom: 10, PadLeft: 10, PadRight: 15, PadY: 10}
	for i, row := range plot.Align(rows, tiles, canvas) {
		panels[i].Draw(row[0])
	}
	var out bytes.Buffer
	_, err := image.WriteTo(&out)
	return out.Bytes(), err
}
