// Package bench compares simulators: it has the workloads, the measuring and benchstat's
// statistics. The benchmarks of go test run on the same workloads:
//
//	go test -bench . ./bench > samples.txt
//	go tool benchstat -row /case -col /engine -filter .name:Run samples.txt
//
// Answers are always checked, so a fast wrong simulator fails instead of
// winning. docs/benchmarks.md says what each benchmark measures.
package bench
