package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"time"

	"github.com/chromedp/chromedp"
)

// pixels returns what the screen shows of the element that a script gives.
func (b tab) pixels(element string) []byte {
	b.t.Helper()
	area := evaluateIn[image.Rectangle](b, `(r => ({Min: {X: r.left | 0, Y: r.top | 0}, Max: {X: r.right | 0, Y: r.bottom | 0}}))(`+element+`.getBoundingClientRect())`)
	shot, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err != nil {
		b.t.Fatal(err)
	}
	screen, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		b.t.Fatal(err)
	}
	part := image.NewRGBA(area)
	draw.Draw(part, area, screen, area.Min, draw.Src)
	return part.Pix
}

// moves reports whether the element comes to look five different ways, with the
// nudges between looks. Fewer could be a still picture that is loading or scrolling into place.
func (b tab) moves(element string, nudges ...chromedp.Action[chromedp.Void]) bool {
	b.t.Helper()
	looks := map[string]bool{}
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if looks[string(b.pixels(element))] = true; len(looks) == 5 {
			return true
		}
		b.do(nudges...)
	}
	b.screenshot("failure")
	return false
}
