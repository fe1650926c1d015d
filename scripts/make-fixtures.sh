#!/usr/bin/env bash
# Writes the fixtures of the latest migration anew, in a folder of its name. Those of a released version must stay, so
# that later migrations run on them.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
npm run --silent build
scripts/services.sh run node scripts/make-fixtures.mjs
