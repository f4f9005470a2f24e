// Package rich turns a value into what Jupyter shows.
//
// A value says how through a method: SVG, HTML or Markdown, each of which returns
// a string, or those of an image.Image. The values of core and lab, which cannot
// import draw, are matched to their pictures in [drawn].
package rich

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"reflect"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

const (
	mimeSVG      = "image/svg+xml"
	mimePNG      = "image/png"
	mimeHTML     = "text/html"
	mimeMarkdown = "text/markdown"
)

// An Interpreted value has a type that a cell declared, whose methods Go cannot see.
type Interpreted interface {
	// Method returns the method with this name and the signature that %T would print, or nil.
	Method(name, signature string) Method
}

// A Method is bound to its receiver.
type Method = func(in []reflect.Value) []reflect.Value

// Of returns the renderings of value by MIME type, all but text/plain. It returns
// nil for a value that has none, such as an invalid scenario, whose text says why.
func Of(lang text.Language, value any) map[string]string {
	value = translated(lang, value)
	svg, markup := drawn(lang, value)
	// Jupyter skips SVG in a notebook that it does not trust, but shows an image in HTML.
	if svg != "" && markup == "" {
		markup = draw.Embed(svg)
	}
	data := map[string]string{mimeSVG: svg, mimeHTML: framed(lang, markup), mimeMarkdown: resultOf(value, "Markdown"), mimePNG: pngOf(value)}
	maps.DeleteFunc(data, func(_, content string) bool { return content == "" })
	if len(data) == 0 {
		return nil
	}
	return data
}

// drawn returns a value's SVG and HTML, of which either may be empty.
func drawn(lang text.Language, value any) (svg, markup string) {
	// A picture that could not be drawn leaves the value to its text.
	figure := func(picture draw.Picture, below string) (svg, markup string) {
		if svg = picture.SVG(); svg == "" || picture.Err() != nil {
			return "", ""
		}
		return svg, draw.Embed(svg) + below
	}
	switch v := value.(type) {
	case draw.Picture:
		return figure(v, "")
	case core.Scenario:
		return figure(draw.Start(v).In(lang), "")
	case core.Frame:
		return figure(draw.Frame(v).In(lang), "")
	case core.Trace:
		return figure(draw.Trace(v).In(lang), traceTable(lang, v))
	case lab.Divergence:
		return figure(draw.Divergence(v).In(lang), "")
	case lab.Table:
		return figure(draw.Sweep(v).In(lang), folded(lang.Say("As a table"), sheetTable(lang, v.SheetIn(lang))))
	case lab.HeatMap:
		return figure(draw.Heat(v).In(lang), "")
	case lab.Counts:
		return figure(draw.Tally(v).In(lang), folded(lang.Say("As a table"), countsTable(lang, v)))
	case lab.Sheet:
		return "", sheetTable(lang, v)
	case string:
		if svg := replaySVG(v); svg != "" {
			return svg, v
		}
	}
	return resultOf(value, "SVG"), resultOf(value, "HTML")
}

// translated returns what the method In(text.Language) of value does, or value if it has none.
func translated(lang text.Language, value any) any {
	if call := methodOf(value, "In", fmt.Sprintf("func(text.Language) %T", value)); call != nil {
		return call([]reflect.Value{reflect.ValueOf(lang)})[0].Interface()
	}
	return value
}

// resultOf returns what the named method of value says, if it has one that returns a string.
func resultOf(value any, name string) string {
	if call := methodOf(value, name, "func() string"); call != nil {
		return call(nil)[0].String()
	}
	return ""
}

func methodOf(value any, name, signature string) Method {
	if interpreted, ok := value.(Interpreted); ok {
		return interpreted.Method(name, signature)
	}
	v := reflect.ValueOf(value)
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	if method := v.MethodByName(name); method.IsValid() && method.Type().String() == signature {
		return method.Call
	}
	return nil
}

// longestSide is in pixels. An image may be without end, as an image.Uniform is.
const longestSide = 4096

// pngOf returns an image as a PNG in base64, as Jupyter wants it, or "" for any other value.
func pngOf(value any) string {
	m := imageOf(value)
	if m == nil {
		return ""
	}
	var encoded bytes.Buffer
	if size := m.Bounds().Size(); max(size.X, size.Y) > longestSide || png.Encode(&encoded, m) != nil {
		return ""
	}
	return base64.StdEncoding.EncodeToString(encoded.Bytes())
}

func imageOf(value any) image.Image {
	m := methods{methodOf(value, "Bounds", "func() image.Rectangle"), methodOf(value, "At", "func(int, int) color.Color")}
	if _, justNumbers := value.(image.Rectangle); justNumbers || m.bounds == nil || m.at == nil {
		return nil
	}
	if compiled, ok := value.(image.Image); ok {
		return compiled
	}
	return m
}

// methods is an image whose type a cell declared.
type methods struct{ bounds, at Method }

func (m methods) ColorModel() color.Model { return color.NRGBAModel }

func (m methods) Bounds() image.Rectangle { return m.bounds(nil)[0].Interface().(image.Rectangle) }

func (m methods) At(x, y int) color.Color {
	return m.at([]reflect.Value{reflect.ValueOf(x), reflect.ValueOf(y)})[0].Interface().(color.Color)
}
