#!/usr/bin/env bash
# Clones the last commit from a local git URL, builds and installs it, deletes
# the clone, and runs the main job. That is a second build, so ctest leaves it
# to .ci/run.
set -euo pipefail

self=$(realpath "${BASH_SOURCE[0]}")
root=$(realpath "$(dirname "$self")/../..")

# Builds $scratch/clone, which is reached as $source.
build_and_use() {
  local scratch=$1 source=$2
  cd "$source"
  cmake --preset default -DOPENCL_TIDY_TESTS=OFF
  cmake --build build --parallel "$(nproc)"
  cmake --install build --prefix "$scratch/prefix"
  cp test/install/main-job.sh "$scratch"
  cd "$scratch"
  find "$scratch/clone" -mindepth 1 -delete
  ./main-job.sh "$scratch/prefix"
  echo "The main job works from a clone."
}

if [[ ${1:-} == --in-namespace ]]; then
  mount --bind "$2/clone" "$root"
  build_and_use "$2" "$root"
  exit
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "file://$root" "$scratch/clone"

# A precompiled header holds its own path, so ccache reuses the checkout's build
# only at the checkout's path. A private mount shows the clone there, to this
# process alone. Where the system allows none, everything is compiled again.
private=(unshare --map-root-user --mount)
if "${private[@]}" mount --bind "$scratch/clone" "$scratch/clone" 2>/dev/null; then
  "${private[@]}" "$self" --in-namespace "$scratch"
else
  build_and_use "$scratch" "$scratch/clone"
fi
