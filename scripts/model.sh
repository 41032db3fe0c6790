#!/usr/bin/env bash
# Trains the embedded English model on the embedded list. It takes a few minutes.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
go run ./cmd/train --epochs 80 --out "$folder/english.safetensors" >/dev/null
mv "$folder/english.safetensors" checkpoints/
