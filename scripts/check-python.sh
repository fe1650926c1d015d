#!/usr/bin/env bash
# Installs the Python client into a fresh environment and checks it, and the other Python files.
# Needs Python 3.11 or later, and `npm run build`. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../clients/python"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv "$scratch/venv"
export PATH="$scratch/venv/bin:$PATH" PYTHONDONTWRITEBYTECODE=1 RUFF_NO_CACHE=true

pip install --quiet --disable-pip-version-check --no-compile . -r tests/requirements.txt
ruff check --config pyproject.toml . ../../examples ../../training
ruff format --config pyproject.toml --check . ../../examples ../../training
mypy --strict --cache-dir "$scratch/mypy" src tests/typed_use.py ../../examples/voice.py
# Only retraining needs PyTorch, so it is not installed here.
mypy --cache-dir "$scratch/mypy" --disallow-untyped-defs --ignore-missing-imports ../../training
pytest -p no:cacheprovider "$@"
