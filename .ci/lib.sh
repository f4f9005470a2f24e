# shellcheck shell=bash
# What .ci/run and .ci/release share. They need Go, and on a machine that lacks
# the other tools, Debian's apt-get and micromamba to install them.

tools=${SNAKELAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/snakelab-ci}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }
fail() { printf '%s\n' "$@" >&2; exit 1; }

# debian COMMAND:PACKAGE... installs the package of each command that is missing.
debian() {
  local pair missing=() as_root=()
  for pair in "$@"; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# conda NAME PACKAGE... makes the environment $tools/NAME, unless it has these packages already.
conda() {
  local prefix=$tools/$1
  shift
  [ "$(cat "$prefix/packages" 2>/dev/null)" != "$*" ] || return 0
  command -v micromamba >/dev/null || fail "micromamba is needed to install $*"
  rm -rf "$prefix"
  micromamba create -y -q -p "$prefix" -c conda-forge "$@"
  echo "$*" >"$prefix/packages"
}

# test_tools installs what the everyday tests use.
test_tools() {
  debian gcc:gcc g++:g++ javac:default-jdk-headless node:nodejs npm:npm rustc:rustc chromium:chromium tmux:tmux git:git
  conda jupyter python=3.12 jupyterlab=4.6 jupyter_kernel_test nbclient ipykernel
  export PATH=$tools/jupyter/bin:$PATH
}

# run_tests runs the README's test command. Every tool is present, so a test may skip
# only for want of SNAKELAB_RELEASE, and must say so.
run_tests() {
  local log=$scratch/tests.log
  if ! SNAKELAB_CI=1 go test ./... -timeout 40m -v >"$log" 2>&1; then
    # Each package's output ends with its verdict, and only that of the failed ones is shown.
    grep -Ev '^ *(=== |--- (PASS|SKIP))' "$log" |
      awk '{ held = held $0 "\n" } /^(ok|\?) / { held = "" } /^FAIL\t/ { printf "%s", held; held = "" }' | tail -n 500
    fail "Tests failed."
  fi
  grep '^ok' "$log"
  local skipped left=0
  skipped=$(grep -c -e '--- SKIP' "$log" || true)
  [ -n "${SNAKELAB_RELEASE:-}" ] || left=$(grep -c '\.go:[0-9]*: .*SNAKELAB_RELEASE' "$log" || true)
  if [ "$skipped" -ne "$left" ]; then
    grep -B1 -e '--- SKIP' "$log"
    fail "$skipped tests were skipped, and $left of them are left to .ci/release."
  fi
}
