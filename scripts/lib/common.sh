# shellcheck shell=bash
# Sourced by every script. Works with the bash 3.2 of macOS.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/plangap
mkdir -p "$cache"

have() { command -v "$1" >/dev/null; }

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# conda_create DIRECTORY PACKAGE...
conda_create() {
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}

# shellcheck source=scripts/lib/rust.sh
source scripts/lib/rust.sh
# shellcheck source=scripts/lib/tools.sh
source scripts/lib/tools.sh
