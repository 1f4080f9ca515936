"""Writes projects of any size, in which each file calls two others and has one bug at its end."""

from pathlib import Path

from measure import Unit, write_database

STEP = """\
  if (sizes[{index}] > n) n = sizes[{index}];
  if (clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, n * sizeof(float), data, 0, NULL, NULL)) return -1;
"""
FILE = """\
#include <CL/cl.h>
#include <stdlib.h>

#define PARAMETERS cl_command_queue queue, cl_mem buffer, float *data, size_t n, const size_t *sizes
{declarations}
cl_int upload{number}(PARAMETERS) {{
{steps}{calls}  return CL_SUCCESS;
}}

cl_int download{number}(cl_command_queue queue, cl_mem buffer, size_t n) {{
  float *data = malloc(n * sizeof(float));
  cl_int status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, n, data, 0, NULL, NULL);
  free(data);
  return status;
}}
"""


def write_project(folder: Path, files: int, steps: int, options: bool) -> None:
    """Each file lies in a folder of its own, which with `options` has settings of its own too.

    Its large function has this many steps, of a branch and a transfer each.
    """
    body = "".join(STEP.format(index=index) for index in range(steps))
    paths = [folder / f"part{number}" / "file.c" for number in range(files)]
    for number, path in enumerate(paths):
        callees = [other for other in (2 * number + 1, 2 * number + 2) if other < files]
        path.parent.mkdir(parents=True)
        path.write_text(FILE.format(
            number=number, steps=body,
            declarations="".join(f"cl_int upload{other}(PARAMETERS);\n" for other in callees),
            calls="".join(f"  if (upload{other}(queue, buffer, data, n, sizes)) return -1;\n" for other in callees)))
        ignored = f"helper{number if options else 0}"
        path.with_name(".clang-tidy").write_text(
            f"CheckOptions: {{opencl-unchecked-error.IgnoredFunctions: {ignored}, opencl.KernelPath: {ignored}}}\n")
    write_database(folder, (Unit(folder, path, ["cc", "-c", str(path)]) for path in paths))
