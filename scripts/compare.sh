#!/usr/bin/env bash
# Usage: scripts/compare.sh [--quick] [--rounds N] [--bench REGEXP] [REVISION]
#
# Benchmarks the working tree against a git revision (default HEAD) in
# interleaved rounds, and prints benchstat's comparison. The revision is
# unpacked in a temporary folder: the checkout and its index are only read.
# A benchmark that the revision lacks, such as a new engine's, is shown alone.
#
#   --bench REGEXP  the benchmarks, as for go test (default '^BenchmarkRun$');
#                   'Run///engine=leap' picks one engine
#   --rounds N      samples of each side (default 10)
#   --quick         one short round, to see that it all works
set -euo pipefail
# shellcheck source=scripts/bench-lib.sh
. "$(dirname -- "$0")/bench-lib.sh"

rounds=10 time=200ms pattern='^BenchmarkRun$' revision=''
while [ $# -gt 0 ]; do
  case $1 in
    --quick) rounds=1 time=2ms ;;
    --rounds) need_count "$1" "${2-}"; rounds=$2; shift ;;
    --bench) [ -n "${2-}" ] || usage "--bench needs a regular expression"; pattern=$2; shift ;;
    -h | --help) usage ;;
    -*) usage "unknown argument $1" ;;
    *) [ -z "$revision" ] || usage "give one revision"; revision=$1 ;;
  esac
  shift
done
revision=${revision:-HEAD}

begin
commit=$(git rev-parse --verify --quiet "$revision^{commit}") || die "$revision is not a commit of this repository"
base=$work/tree
mkdir "$base"
git archive "$commit" | tar -x -f - -C "$base"
[ -d "$base/bench" ] || die "$revision has no benchmarks"

echo "building" >&2
build "$base" base
build . working

flags=(-test.bench "$pattern" -test.benchtime "$time")
for ((round = 1; round <= rounds; round++)); do
  echo "round $round of $rounds, after $SECONDS s" >&2
  # The sides take turns to go first, so that a drifting machine favours neither.
  if ((round % 2 == 0)); then sample . working "${flags[@]}"; fi
  sample_if_any "$base" base "${flags[@]}" || true
  if ((round % 2 == 1)); then sample . working "${flags[@]}"; fi
done

# names FILE: lists the benchmarks in a file of samples.
names() { awk '/^Benchmark/ && NF > 2 { print $1 }' "$1" | sort -u; }

touch "$work/base.txt"
new=$(comm -13 <(names "$work/base.txt") <(names "$work/working.txt"))
if [ -n "$new" ]; then printf '%s lacks these, so they stand alone:\n%s\n' "$revision" "$new" >&2; fi
words="vs base"
if [ "$new" = "$(names "$work/working.txt")" ]; then words=working; fi
# benchstat exits 0 after most errors, so its table counts only if it has the expected words.
table=$(go tool benchstat "${commit:0:10}=$work/base.txt" "working=$work/working.txt") || die "benchstat failed"
case $table in
  *"$words"*) echo "$table" ;;
  *) die "benchstat printed no table with \"$words\"" ;;
esac
