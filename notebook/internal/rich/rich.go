// Package rich turns a value into what Jupyter shows.
//
// A value says how through a method: SVG, HTML or Markdown, each of which returns
// a string, or those of an image.Image. The values of core and lab, which cannot
// import draw, are matched to their pictures in [drawings].
package rich

import (
	"fmt"
	"reflect"

	"snakelab/core/draw"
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
	value = drawn(translated(lang, value))
	data := map[string]string{}
	for mime, content := range map[string]string{
		mimeSVG: resultOf(value, "SVG"), mimeHTML: framed(resultOf(value, "HTML")), mimeMarkdown: resultOf(value, "Markdown"), mimePNG: pngOf(value),
	} {
		if content != "" {
			data[mime] = content
		}
	}
	// Jupyter skips SVG in a notebook that it does not trust, but shows an image in HTML.
	if data[mimeSVG] != "" && data[mimeHTML] == "" {
		data[mimeHTML] = draw.Embed(data[mimeSVG])
	}
	if len(data) == 0 {
		return nil
	}
	return data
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
