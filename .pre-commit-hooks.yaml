- id: opencl-tidy
  name: opencl-tidy
  description: Finds size and status bugs in OpenCL host code. Needs opencl-tidy on PATH.
  entry: opencl-tidy
  language: system
  # A header has no flags of its own; it is checked with the files that include it.
  files: '\.(c|cc|cpp|cxx)$'
  # opencl-tidy starts its own workers.
  require_serial: true
