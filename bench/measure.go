package bench

// A Series is one value a round, in the order of the rounds.
type Series []float64
