#!/usr/bin/env bash
# Usage: scripts/bench.sh [--quick] [--rounds N] [--out DIR]
#
# Times the engines side by side, and the rest of the product with go test, in under
# five minutes. Rewrites results/ and the engines notebook: its figures, charts and
# timed cells. If any step fails, nothing is changed. Jupyter's round trip is timed
# if $PYTHON (default python3) has jupyter_client and ipykernel.
#
#   --rounds N  rounds of the engines, at least 10 for results/ (default 10);
#               the rest gets half as many
#   --out DIR   write all the files in DIR, and leave the checkout alone
#   --quick     one short round, to see that it all works; needs --out
set -euo pipefail
# shellcheck source=scripts/bench-lib.sh
. "$(dirname -- "$0")/bench-lib.sh"

rounds=10 time=100ms command=scripts/bench.sh
while [ $# -gt 0 ]; do
  case $1 in
    --quick) rounds=1 time=1x command="$command --quick" ;;
    --rounds) need_count "$1" "${2-}"; rounds=$2 command="$command --rounds $2"; shift ;;
    --out) take_out "${2-}"; shift ;;
    -h | --help) usage ;;
    *) usage "unknown argument $1" ;;
  esac
  shift
done
if [ -z "$out" ] && { [ "$rounds" -lt 10 ] || [ "$time" = 1x ]; }; then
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

# product PACKAGE PATTERN: appends the samples of some benchmarks outside bench/.
product() {
  go test "$1" -run '^$' -bench "$2" -benchtime "$time" -count "$half" >"$work/round.log" ||
    { cat "$work/round.log" >&2; die "a benchmark of $1 failed"; }
  grep -E '^(Benchmark|pkg:)' "$work/round.log" >>"$samples" || die "no benchmark of $1 ran"
}

measure() {
  local round python=${PYTHON:-python3} half=$(((rounds + 1) / 2))
  sample . working -test.bench 'Work|Memory' -test.benchtime 3x
  for ((round = 1; round <= half; round++)); do
    echo "round $round of $half, after $SECONDS s" >&2
    sample . working -test.bench 'Limits|Parse|Batch|WhatIf|Sweep' -test.benchtime "$time"
  done
  echo "timing cells, after $SECONDS s" >&2
  product ./notebook/internal/eval 'FirstCell|^BenchmarkCell$/value|Solution|Slowdown'
  product ./cmd/snakelab REPLStart
  if "$python" -c 'import ipykernel, jupyter_client' 2>/dev/null; then
    "$python" scripts/kernel-latency.py --snakelab "$work/snakelab" --rounds "$rounds" --samples >>"$samples" ||
      die "Jupyter's round trip failed"
  else
    echo "$python lacks ipykernel or jupyter_client, so Jupyter's round trip is left out" >&2
  fi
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
samples=$work/working.txt notebook=$work/notebook/engines
mkdir "$work/results" "$work/notebook"
echo "building" >&2
build . working
go build -o "$work/" ./bench/report ./cmd/snakelab || die "the report tools do not build"
describe >"$samples"
measure

echo "timing the engines, after $SECONDS s" >&2
peer=$(find "$work/working" -name 'peer*') # BenchmarkBatch has built it, if there is a compiler
cp -R notebook/engines.* "$work/notebook"
"$work/report" -samples "$samples" -out "$work/results" -notebook "$notebook.md" -peer "$peer" -rounds "$rounds" ||
  die "the report failed"
echo "running the notebook, after $SECONDS s" >&2
"$work/snakelab" notebook run "$notebook.md" || die "the notebook failed"
for picture in "$notebook".pictures/*; do # the run keeps those that only its backup links to
  grep -qF -- "${picture##*/}" "$notebook.md" || rm "$picture"
done
rm "$notebook.ipynb" # or the export would keep it as a backup
"$work/snakelab" notebook export "$notebook.md" -o "$notebook.ipynb" || die "the notebook's export failed"
publish "$work"/results/* "$notebook.md" "$notebook.ipynb" "$notebook".pictures/*
if [ -z "$out" ]; then
  for picture in notebook/engines.pictures/*; do [ -e "$work/$picture" ] || rm "$picture"; done
fi
echo "wrote ${out:-results/ and notebook/engines.*}, after $SECONDS s" >&2
