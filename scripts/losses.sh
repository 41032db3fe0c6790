#!/usr/bin/env bash
# Prints a table row: the test loss of the LSTM, and of the best Kneser-Ney n-gram of orders 2 to 9.
# Usage, after make build: scripts/losses.sh TRAINING-LIST TEST-LIST [flags for the LSTM's train]
set -euo pipefail
bin=$(dirname "$0")/../bin
training=$1 test=$2
shift 2
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

loss() {
  "$bin/train" "$training" --out "$folder/model" --force "$@" >/dev/null 2>"$folder/log" || { cat "$folder/log" >&2; exit 1; }
  "$bin/sample" eval --model "$folder/model" "$test" | awk '$1 == "loss" { print $2 }'
}

lstm=$(loss "$@")
seconds=$SECONDS
ngram=$(for order in {2..9}; do echo "$(loss --kind ngram --order "$order") (order $order)"; done | sort -n | sed -n 1p)
echo "| $(basename "$training") | $lstm | $ngram | $seconds s |"
