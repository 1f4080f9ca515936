name: opencl-tidy
description: Lints OpenCL host code with opencl-tidy, and annotates the findings

inputs:
  archive:
    description: The URL or the local path of the archive that `./dev dist` wrote
    required: true
  sha256:
    description: The archive's SHA-256. When it is given, any other archive is refused
    default: ''
  build-dir:
    description: The folder that holds compile_commands.json, or '' to name files and flags in `args`
    default: build
  args:
    description: Further arguments of opencl-tidy. Quotes group words, and nothing is expanded
    default: ''

runs:
  using: composite
  steps:
    - name: Unpack opencl-tidy
      shell: bash
      env:
        INPUT_ARCHIVE: ${{ inputs.archive }}
        INPUT_SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/unpack.sh"
    - name: Run opencl-tidy
      shell: bash
      env:
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action/lint.sh"
