# shellcheck shell=bash
# What bench.sh, compare.sh and sensitivity.sh share. It keeps to bash 3.2, which macOS ships.

out='' # the folder of --out

# die MESSAGE
die() {
  echo "${0##*/}: $1" >&2
  exit 1
}

# usage [MESSAGE]: prints the comment at the head of the script, as help or after a mistake.
usage() {
  local help
  help=$(sed -n -e '1d' -e '/^#/!q' -e 's/^# \{0,1\}//p' "$0")
  if [ $# -eq 0 ]; then
    echo "$help"
    exit 0
  fi
  printf '%s: %s\n\n%s\n' "${0##*/}" "$1" "$help" >&2
  exit 2
}

# need_count OPTION VALUE
need_count() {
  case $2 in
    '' | 0* | *[!0-9]*) usage "$1 needs a whole number above 0" ;;
  esac
}

# take_out VALUE: sets $out to the folder of --out, as a path that holds after begin.
take_out() {
  [ -n "$1" ] || usage "--out needs a folder"
  case $1 in
    /* | [A-Za-z]:*) out=$1 ;;
    *) out=$PWD/$1 ;;
  esac
}

# begin: makes $out, if there is one, moves to the top of the checkout, and makes $work, which is removed on exit.
begin() {
  if [ -n "$out" ]; then mkdir -p "$out"; fi
  CDPATH='' cd -- "$(dirname -- "$0")/.." || exit
  work=$(mktemp -d "${TMPDIR:-/tmp}/snakelab-bench.XXXXXX")
  work=$(cd "$work" && pwd)
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP
}

# build TREE NAME: compiles the benchmarks of TREE once, for all the rounds.
build() {
  mkdir "$work/$2"
  (cd "$1" && go test -c -o "$work/$2/bench.exe" ./bench) || die "the benchmarks of the $2 tree do not build"
}

# sample TREE NAME FLAG...: appends one round of a built tree to $work/NAME.txt.
sample() {
  sample_if_any "$@" || die "no benchmark of the $2 tree ran with ${*:3}"
}

# sample_if_any TREE NAME FLAG...: the same, with status 1 if the flags select nothing.
sample_if_any() {
  local tree=$1 name=$2 log=$work/round.log
  shift 2
  if ! (cd "$tree/bench" && "$work/$name/bench.exe" -tools "$work/$name" -test.run '^$' "$@") >"$log"; then
    cat "$log" >&2
    die "a benchmark of the $name tree failed"
  fi
  grep -q '^Benchmark.*/' "$log" || return 1
  grep -v '^PASS$' "$log" >>"$work/$name.txt" || die "cannot keep the samples"
}
