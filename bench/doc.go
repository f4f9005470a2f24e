// Package bench holds the benchmarks, and no other code:
//
//	go test -bench . ./bench > samples.txt
//	go tool benchstat -row /case -col /engine -filter .name:Run samples.txt
//
// Every benchmark checks its answers, so a fast wrong engine fails instead of
// winning. docs/benchmarks.md says what each one measures.
package bench
