#!/usr/bin/env bash
# Builds an archive of both commands for each platform, into dist/. Usage: release.sh [OS/ARCH...]
set -euo pipefail
cd "$(dirname "$0")/.."
version=${VERSION:-$(git describe --tags --always --dirty)}
[[ $# -gt 0 ]] || set -- {linux,darwin,windows}/{amd64,arm64}

# The licence of everything that is linked in goes with the binaries.
copy_module_licences() {
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u |
    while read -r module dir; do
      mkdir -p "$1/$module"
      find "$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' -o -iname 'copying*' \) \
        -exec install -m 644 {} "$1/$module" \;
    done
  install -m 644 "$(go env GOROOT)/LICENSE" "$1/go.txt"
}

for platform; do
  export CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/}
  name=wugsmith-$version-$GOOS-$GOARCH
  rm -rf "dist/$name" "dist/$name".{zip,tar.gz}
  mkdir -p "dist/$name/data"
  go build -trimpath -ldflags "-s -w -X $(go list -m)/internal/cli.Version=$version" -o "dist/$name/" ./cmd/...
  cp -R README.md LICENSE docs "dist/$name/"
  cp -R data/README.md data/licenses "dist/$name/data/"
  copy_module_licences "dist/$name/licenses"
  if [[ $GOOS == windows ]]; then
    (cd dist && zip -qr "$name.zip" "$name")
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/$name"
done
ls dist
