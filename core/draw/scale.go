package draw

import "math"

// A scale maps the numbers from low to high onto pixels.
type scale struct {
	low, high int
	from, to  float64
}

// at subtracts in whole numbers first, since floating point would lose the
// difference between two large ones.
func (s scale) at(i int) float64 {
	return s.from + (s.to-s.from)*float64(uint(i-s.low))/max(float64(uint(s.high-s.low)), 1)
}

// ticks returns round numbers of the scale that lie at least apart pixels apart.
func (s scale) ticks(apart float64) []int {
	return multiples(s.low, s.high, roundStep(float64(uint(s.high-s.low))*apart/math.Abs(s.to-s.from)))
}

// multiples lists the multiples of step from low to high. It counts steps, so that nothing overflows.
func multiples(low, high, step int) (list []int) {
	for i := range high/step - low/step + 1 {
		if multiple := (low/step + i) * step; low <= multiple && multiple <= high {
			list = append(list, multiple)
		}
	}
	return list
}

// roundStep returns the least of 1, 2, 5, 10, 20, 50... that is at least x.
func roundStep(x float64) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if float64(step) >= x || power > math.MaxInt/100 {
				return step
			}
		}
	}
}
