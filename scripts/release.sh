#!/usr/bin/env bash
# Usage: scripts/release.sh VERSION [DIR]
#
# Builds an archive for Linux, macOS and Windows, on amd64 and arm64, and one of the
# browser edition, and writes them with their checksums to DIR (default dist).
# If any build fails, DIR is not touched.
set -euo pipefail

if [ $# -lt 1 ] || [ $# -gt 2 ] || ! [[ $1 =~ ^v[0-9][0-9A-Za-z.+-]*$ ]]; then
  echo "usage: scripts/release.sh VERSION [DIR], with a version such as v1.0.0" >&2
  exit 2
fi
version=$1
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
out=${2:-$root/dist}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for target in {linux,darwin,windows}-{amd64,arm64}; do
  name=snakelab-$version-$target
  echo "building $name" >&2
  mkdir "$stage/$name"
  CGO_ENABLED=0 GOOS=${target%-*} GOARCH=${target#*-} go build -C "$root" -trimpath \
    -ldflags "-s -w -X main.release=$version" -o "$stage/$name/" ./cmd/snakelab
  cp -R "$root/README.md" "$root/README.ko.md" "$root/docs" "$stage/$name/"
  case $target in
    windows-*) (cd "$stage" && zip -qr "$name.zip" "$name") ;;
    *) tar -czf "$stage/$name.tar.gz" -C "$stage" "$name" ;;
  esac
  rm -r "${stage:?}/$name"
done

name=snakelab-$version-site
echo "building $name" >&2
go run -C "$root" ./cmd/snakesite --out "$stage/$name"
(cd "$stage" && zip -qr "$name.zip" "$name")
rm -r "${stage:?}/$name"

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
(cd "$stage" && "${checksum[@]}" snakelab-* >SHA256SUMS)
mkdir -p -- "$out"
mv -- "$stage"/* "$out/"
echo "wrote $out" >&2
