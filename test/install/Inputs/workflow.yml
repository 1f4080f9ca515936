# actionlint checks action.yml through a workflow that uses each of its inputs.
on: push
jobs:
  lint:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - uses: ./
        with:
          archive: ${{ vars.OPENCL_TIDY_ARCHIVE }}
          sha256: ${{ vars.OPENCL_TIDY_SHA256 }}
          build-dir: build
          args: --baseline=known.json
