package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// threeDigits rounds x to three significant digits, and never uses an exponent.
func threeDigits(x float64) string {
	if x == 0 {
		return "0"
	}
	magnitude := int(math.Floor(math.Log10(x / 0.9995))) // of x once it is rounded
	unit := math.Pow10(magnitude - 2)
	return strconv.FormatFloat(math.Round(x/unit)*unit, 'f', max(0, 2-magnitude), 64)
}

// scaled divides x by step until it fits one of the units.
func scaled(x, step float64, units ...string) (float64, string) {
	for len(units) > 1 && x >= step-0.5 {
		x, units = x/step, units[1:]
	}
	return x, units[0]
}

func scaledTime(seconds float64) (float64, string) {
	return scaled(seconds*1e9, 1000, "ns", "µs", "ms", "s")
}

func duration(seconds float64) string {
	x, unit := scaledTime(seconds)
	return threeDigits(x) + " " + unit
}

// Time is the median with its interval, as benchstat would give it: "5.60 µs ± 3%".
func (x series) Time() string {
	return duration(x.Median()) + " ± " + x.Spread()
}

// Bytes is the median as a size.
func (x series) Bytes() string {
	size, unit := scaled(x.Median(), 1024, "B", "KiB", "MiB", "GiB")
	if unit == "B" {
		return fmt.Sprintf("%.0f B", size)
	}
	return threeDigits(size) + " " + unit
}

// Count is the median as a whole number.
func (x series) Count() string {
	return message.NewPrinter(language.English).Sprintf("%.0f", x.Median())
}

// Times returns the series multiplied by a constant.
func (x series) Times(factor float64) series {
	product := slices.Clone(x.Series)
	for i := range product {
		product[i] *= factor
	}
	return series{product}
}

// Per returns the series divided by the median of another.
func (x series) Per(y series) series { return x.Times(1 / y.Median()) }

// Duration is the median alone.
func (x series) Duration() string { return duration(x.Median()) }

// Ratio is the median with its interval, if it has one: "25.3x (24.1 to 26.0)".
func (x series) Ratio() string {
	low, high := x.Interval()
	if math.IsInf(high, 0) {
		return threeDigits(x.Median()) + "x"
	}
	return fmt.Sprintf("%sx (%s to %s)", threeDigits(x.Median()), threeDigits(low), threeDigits(high))
}

// list joins words as a sentence does: "a, b and c".
func list(words []string) string {
	if n := len(words); n > 1 {
		return strings.Join(words[:n-1], ", ") + " and " + words[n-1]
	}
	return strings.Join(words, "")
}
