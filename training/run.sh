#!/usr/bin/env bash
# Usage: training/run.sh train [--passes N] | export
# Needs Python 3.11 or later, and `npm run build`. The environment and the checkpoints are kept in .training.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if [[ ${1:-} != train && ${1:-} != export ]]; then
  echo 'Usage: training/run.sh train [--passes N] | export' >&2
  exit 2
fi

python=.training/venv/bin/python
[[ -x $python ]] || "${PYTHON:-python3}" -m venv .training/venv
"$python" -m pip install --quiet --disable-pip-version-check -r training/requirements.txt

if [[ $1 == train ]]; then
  node training/examples.mjs .training/examples.json
  "$python" training/fit.py .training "${@:2}"
else
  "$python" training/export.py .training models/reader.onnx
fi
