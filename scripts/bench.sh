#!/usr/bin/env bash
# Runs bench.py with PyTorch. Set PYTHON to an interpreter that has it, or let micromamba install one, once.
set -euo pipefail
if [[ -z ${PYTHON:-} ]]; then
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/wugsmith-pytorch
  PYTHON=$prefix/bin/python
  [[ -x $PYTHON ]] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge python=3.12 pytorch-cpu >&2
fi
exec "$PYTHON" "$(dirname "$0")/bench.py" "$@"
