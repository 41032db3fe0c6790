#!/bin/sh
# Rebuilds data/ from Debian's scowl and hunspell-en-us and npm's naughty-words.
# Needs apt-get (after apt-get update), dpkg-deb, npm and Go.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$work"
apt-get -qq download scowl hunspell-en-us
for package in ./*.deb; do
	dpkg-deb --show "$package"
	dpkg-deb --extract "$package" .
done
tar -xzf "$(npm pack --silent naughty-words@1.2.0)"

cp usr/share/doc/scowl/copyright "$root/data/licenses/scowl.txt"
cp usr/share/doc/hunspell-en-us/copyright "$root/data/licenses/hunspell-en-us.txt"
cp package/LICENSE "$root/data/licenses/naughty-words.txt"

# The blocklist comes first: the program below embeds it, to keep blocked words out of the training list.
node --print 'require("./package/en.json").join("\n")' >naughty-words.txt
# Common English words stay, whatever they mean elsewhere: bite, pot.
cat usr/share/dict/scowl/english-words.[1-5]? usr/share/dict/scowl/american-words.[1-5]? >common.txt
node --print '
	const { en, ...abroad } = require("./package");
	[...new Set(Object.values(abroad).flat())].sort().join("\n")' |
	LC_ALL=C grep -aivxFf common.txt >naughty-words-abroad.txt
cp naughty-words.txt naughty-words-abroad.txt "$root/data/"

cd "$root"
go run ./scripts/data "$work/usr/share/dict/scowl" "$work/usr/share/hunspell/en_US.dic" data
