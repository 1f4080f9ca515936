#!/usr/bin/env bash
# The action's first step: unpacks the archive, and puts its programs on the
# PATH of the job's later steps.
set -euo pipefail

# Status 1 is kept for findings.
fail() {
  echo "::error title=opencl-tidy::${1//$'\n'/ }"
  exit 2
}

# GitHub does not enforce `required`.
[[ $INPUT_ARCHIVE ]] || fail "the input 'archive' is empty; give the archive's URL or path"

folder=$(mktemp -d "$RUNNER_TEMP/opencl-tidy.XXXXXX")
archive=$INPUT_ARCHIVE
if [[ $INPUT_ARCHIVE =~ ^(https?|file):// ]]; then
  archive=$folder/download
  curl --fail --silent --show-error --location --globoff --retry 3 \
    --output "$archive" "$INPUT_ARCHIVE" || fail "cannot download $INPUT_ARCHIVE"
fi
[[ -f $archive ]] || fail "there is no file $INPUT_ARCHIVE"

if [[ $INPUT_SHA256 ]]; then
  read -r actual _ < <(sha256sum <"$archive")
  [[ $actual == "${INPUT_SHA256,,}" ]] ||
    fail "the SHA-256 of $INPUT_ARCHIVE is $actual, not $INPUT_SHA256"
fi

tar --extract --xz --strip-components=1 --directory "$folder" <"$archive" ||
  fail "cannot unpack $INPUT_ARCHIVE as a .tar.xz"
[[ -x $folder/bin/opencl-tidy ]] || fail "$INPUT_ARCHIVE holds no bin/opencl-tidy"
"$folder/bin/opencl-tidy" --version ||
  fail "opencl-tidy does not start here; it needs Linux with glibc 2.35, and an archive for $(uname -m)"
echo "$folder/bin" >>"$GITHUB_PATH"
