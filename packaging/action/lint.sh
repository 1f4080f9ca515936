#!/usr/bin/env bash
# The action's second step: runs opencl-tidy, and ends as it does.
set -euo pipefail

words=()
# xargs reads quotes as a shell does, but runs and expands nothing.
mapfile -d '' words < <(xargs --no-run-if-empty printf '%s\0' <<<"$INPUT_ARGS")
if ! wait $!; then
  echo "::error title=opencl-tidy::cannot split the input 'args' into words; is a quote left open?"
  exit 2
fi

exec opencl-tidy --format=github ${INPUT_BUILD_DIR:+-p "$INPUT_BUILD_DIR"} "${words[@]}"
