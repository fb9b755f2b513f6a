#!/usr/bin/env bash
# Runs a test, or has ctest report it as skipped when a program that it needs is missing.
#
#   skip_without.sh PROGRAM... -- COMMAND...
set -euo pipefail

readonly skipped=77 # As in tests/CMakeLists.txt.

while [[ $1 != -- ]]; do
  if ! command -v "$1" >/dev/null; then
    echo "SKIPPED: there is no $1"
    exit "$skipped"
  fi
  shift
done
exec "${@:2}"
