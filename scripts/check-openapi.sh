#!/usr/bin/env bash
# Runs Schemathesis against a throwaway Kinmem. Needs Python 3.11 or later, and `npm run build`.
# Arguments go to `schemathesis run`, such as `--seed 7 --max-time 900`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv "$scratch/venv"
export PATH="$scratch/venv/bin:$PATH"

pip install --quiet --disable-pip-version-check --no-compile -r test/fuzz/requirements.txt
node test/fuzz/run.mjs "$@"
