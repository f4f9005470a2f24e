// Package bench compares simulators. [NewCase] makes the games, and [Plan.Measure] has
// the entrants play them side by side. Its [Result] is a table, a chart, JSON, or samples for
// benchstat. Answers are always checked, so a fast wrong simulator fails instead of winning.
//
// The benchmarks of go test play the same games. docs/benchmarks.md has the method.
package bench
