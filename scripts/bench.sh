#!/usr/bin/env bash
# Usage: scripts/bench.sh [--quick] [--rounds N] [--out DIR]
#
# Runs every benchmark in interleaved rounds, which takes about five minutes, and
# rewrites results/ and the engines notebook: its figures, charts and timed cells.
# If any step fails, nothing is changed.
#
#   --rounds N  rounds of everything, at least 10 for results/ (default 10);
#               the engines' cases are sampled twice in each
#   --out DIR   write all the files in DIR, and leave the checkout alone
#   --quick     one short round, to see that it all works; needs --out
set -euo pipefail
# shellcheck source=scripts/bench-lib.sh
. "$(dirname -- "$0")/bench-lib.sh"

rounds=10 case_time=100ms other_time=50ms out='' command=scripts/bench.sh
while [ $# -gt 0 ]; do
  case $1 in
    --quick) rounds=1 case_time=2ms other_time=1x command="$command --quick" ;;
    --rounds) need_count "$1" "${2-}"; rounds=$2 command="$command --rounds $2"; shift ;;
    --out) [ -n "${2-}" ] || usage "--out needs a folder"; out=$2; shift ;;
    -h | --help) usage ;;
    *) usage "unknown argument $1" ;;
  esac
  shift
done
if [ -n "$out" ]; then
  mkdir -p -- "$out"
  out=$(CDPATH='' cd -- "$out" && pwd)
elif [ "$rounds" -lt 10 ] || [ "$other_time" = 1x ]; then
  usage "a short run must not replace results/: give it --out DIR"
fi

# describe prints the facts of the run, as configuration lines of the samples.
describe() {
  local cxx=${CXX:-g++}
  echo "command: $command"
  echo "date: $(date -u +%Y-%m-%d)"
  echo "commit: $(git describe --always --dirty 2>/dev/null || echo unknown)"
  echo "go: $(go env GOVERSION)"
  if command -v "$cxx" >/dev/null; then echo "cxx: $("$cxx" --version | sed -n 1p)"; fi
  echo "cores: $(getconf _NPROCESSORS_ONLN)"
}

measure() {
  local round
  for ((round = 1; round <= rounds; round++)); do
    echo "round $round of $rounds, after $SECONDS s" >&2
    sample . working -test.bench '^BenchmarkRun$' -test.benchtime "$case_time"
    sample . working -test.bench . -test.skip '^BenchmarkRun$' -test.benchtime "$other_time"
    sample . working -test.bench '^BenchmarkRun$' -test.benchtime "$case_time"
  done
}

# section TITLE ARG...
section() {
  printf '# %s\n\n' "$1"
  shift
  table sec/op "$@" "samples=$samples" # the label keeps a temporary path out of the tables
  echo
}

tables() {
  section "deque, mapset and bitset at N=100" -filter '.name:Run /n:100' -row /case -col '/engine@(deque mapset bitset)'
  section "All the engines" -filter .name:Run -row /case -col /engine
  if grep -q '/engine=cpp' "$samples"; then
    section "Scenario.Run against C++" -filter .name:Run -row /case -col '/engine@(cpp leap)'
  fi
  section "Growth with the snake's length" -filter '.name:Length .unit:sec/op' -row /length -col /engine
  section "Growth with N" -filter '.name:Size .unit:sec/op' -row /n -col /engine
  section "At our limits" -filter .name:Limits -row /case -col /input
  section "solve --batch" -filter .name:Batch -row .name -col /engine
  section "What-if" -filter .name:WhatIf -row /ask
  section "Parsing and a sweep" -filter '.name:(Parse OR Sweep)' -row .name
}

# publish FILE...: copies files from $work to the same place in the checkout, or
# to --out. Each is put beside its target before any is renamed, so that a full
# disk or a locked folder leaves all the old files.
publish() {
  local file target targets=()
  trap '' INT TERM HUP
  for file in "$@"; do
    target=${file#"$work"/}
    if [ -n "$out" ]; then target=$out/${target#*/}; fi
    targets+=("$target")
    if ! { mkdir -p "${target%/*}" && cp "$file" "$target.new"; }; then
      rm -f "${targets[@]/%/.new}" || true
      die "cannot write $target"
    fi
  done
  for target in "${targets[@]}"; do mv -f "$target.new" "$target"; done
}

begin
samples=$work/results/samples.txt notebook=$work/notebook/engines
mkdir "$work/results" "$work/notebook"
echo "building" >&2
build . working
go build -o "$work/" ./bench/report ./cmd/snakelab || die "the report tools do not build"
describe >"$work/working.txt"
measure

echo "reporting, after $SECONDS s" >&2
mv "$work/working.txt" "$samples"
tables >"$work/results/benchstat.txt"
cp -R notebook/engines.* "$work/notebook"
"$work/report" -samples "$samples" -out "$work/results" -notebook "$notebook.md" || die "the report failed"
"$work/snakelab" notebook run "$notebook.md" || die "the notebook failed"
rm "$notebook.ipynb" # or the export would keep it as a backup
"$work/snakelab" notebook export "$notebook.md" -o "$notebook.ipynb" || die "the notebook's export failed"
publish "$work"/results/* "$notebook.md" "$notebook.ipynb" "$notebook".pictures/*
if [ -z "$out" ]; then
  for picture in notebook/engines.pictures/*; do [ -e "$work/$picture" ] || rm "$picture"; done
fi
echo "wrote ${out:-results/ and notebook/engines.*}" >&2
