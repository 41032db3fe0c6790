#!/bin/sh
# Measures the built-in languages against real word lists, for docs/languages.md:
# Debian's wspanish and wfrench, and npm's cmu-pronouncing-dictionary.
# Needs apt-get (after apt-get update), dpkg-deb, npm and Go. Arguments go to the Go program; try -h.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$work"
apt-get -qq download wspanish wfrench
for package in ./*.deb; do
	dpkg-deb --show "$package"
	dpkg-deb --extract "$package" .
done
tar -xzf "$(npm pack --silent cmu-pronouncing-dictionary@3.0.0)"

cd "$root"
go run ./scripts/check-languages "$@" "$work/usr/share/dict/spanish" "$work/usr/share/dict/french" "$work/package/index.js"
