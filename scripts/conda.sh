#!/usr/bin/env bash
# Installs packages from conda-forge into a prefix of their own.
#
#   scripts/conda.sh PREFIX PACKAGE...
set -euo pipefail

if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
  echo "$0: installing ${*:2} takes micromamba, mamba or conda" >&2
  exit 1
fi
"$installer" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
