#!/usr/bin/env bash
# usage: main-job.sh PREFIX
# Does what a new user does, with what is installed in PREFIX and in a folder
# outside the checkout: lints the example, and has a device confirm its bugs.
set -euo pipefail

bin=$(realpath "$1/bin")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$bin/../share/doc/opencl-tidy/examples/histogram.c" "$work"
cd "$work"
# No program of another build may step in.
export PATH=/usr/bin:/bin XDG_CACHE_HOME=$work/cache

# expect STATUS PATTERN PROGRAM [ARGUMENT...]
expect() {
  local status=0
  "$bin/$3" "${@:4}" >output 2>&1 || status=$?
  if ((status != $1)) || ! grep -q -- "$2" output; then
    cat output
    echo "$3 ended with $status; expected $1 and '$2'" >&2
    exit 1
  fi
}

expect 1 '3 findings (3 confirmed)' opencl-tidy --verify histogram.c --

# The verifier must find the library that it loads into the user's program.
"$bin/opencl-tidy" --format=json histogram.c -- >findings.json || (($? == 1))
cc -g histogram.c -lOpenCL -o histogram
expect 1 '^  confirmed' opencl-verify run findings.json -- ./histogram

"$bin/opencl-tidy" --init
expect 0 '\[opencl-byte-offset\]' opencl-clang-tidy histogram.c --
# clangd's self-check logs errors only.
echo "WarningsAsErrors: 'opencl-*'" >>.clang-tidy
expect 3 '\[opencl-byte-offset\]' opencl-clangd --check=histogram.c --check-locations=false
