- id: opencl-tidy
  name: opencl-tidy
  description: Finds size and status bugs in OpenCL host code. Needs opencl-tidy on PATH.
  # A change to a header or a kernel can break files that are not staged.
  entry: opencl-tidy --side-effects
  language: system
  files: '\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inl|ipp|tpp|cl|ocl|clh)$'
  # opencl-tidy starts its own workers.
  require_serial: true
