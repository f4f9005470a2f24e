#!/usr/bin/env bash
# Stands in for go, and for each program that it "builds", in the tests of the
# scripts. $BREAK names the one step that goes wrong.
set -eu

step() {
  if [ "${BREAK-}" = "$1" ]; then
    echo "$1 broke" >&2
    exit 1
  fi
}

case "${0##*/} $1" in
  "go env") echo go1.0 ;;
  "go test")
    if [ "$2" = -c ]; then
      step build
      cp "$0" "$4"
    else
      step cells
      echo "BenchmarkCell 1 1 ns/op"
    fi
    ;;
  "go build")
    cp "$0" "$3/report"
    cp "$0" "$3/snakelab"
    ;;
  "go tool")
    step benchstat
    [ "${BREAK-}" != silent-benchstat ] || exit 0
    echo "working sec/op vs base"
    for file in "${@: -2}"; do
      if [ -f "${file#*=}" ]; then cat "${file#*=}"; fi
    done
    ;;
  bench.exe*)
    [ "${BREAK-}" != no-benchmarks ] && [ -s speed ] || exit 0
    echo "BenchmarkRun 1 $(cat speed) ns/op"
    if [ "${BREAK-}" = interrupt ]; then kill -TERM "$(cat "$PID_FILE")"; fi
    step benchmark
    ;;
  report*)
    echo new >"$4/README.md"
    cp "$2" "$4/samples.txt"
    echo new >"$6"
    echo new >"${6%.md}.pictures/sets.svg"
    step report
    ;;
  "snakelab bench") ;;
  "snakelab repl")
    step repl
    row='{"case":"%s","engine":"%s","ratio":%s,"low":%s,"high":%s,"differs":%s,"problem":""}\n'
    # shellcheck disable=SC2059
    printf "$row" laps a null null null false laps b 1.02 1.01 1.03 true laps c 1 0.99 1.02 false laps more 1.05 1.04 1.06 true \
      wander a null null null false wander b 1 0.995 1.01 false wander c 1 0.995 1.01 false wander more 1.09 1.08 1.1 true
    ;;
  snakelab*)
    step "$2"
    if [ "$2" = run ]; then echo "![](engines.pictures/sets.svg)" >>"$3"; else echo new >"$5"; fi
    ;;
esac
