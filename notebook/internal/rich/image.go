package rich

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"reflect"
)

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
