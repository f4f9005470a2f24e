package text

import "fmt"

// Share returns part of total as a percentage. Rounding never turns a few into none, or most into all.
func Share(part, total int) string {
	switch percent := fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(total, part, 1))); {
	case percent == "0.0%" && part > 0:
		return "<0.1%"
	case percent == "100.0%" && part < total:
		return ">99.9%"
	default:
		return percent
	}
}
