"""Writes projects of any size, in which each file has one bug at its end."""

from pathlib import Path

from measure import Unit, write_database

STEP = """\
  if (sizes[{index}] > n) n = sizes[{index}];
  if (clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, n * sizeof(float), data, 0, NULL, NULL)) return -1;
"""
FILE = """\
#include <CL/cl.h>
#include <stdlib.h>

cl_int upload{number}(cl_command_queue queue, cl_mem buffer, float *data, size_t n, const size_t *sizes) {{
{steps}  return CL_SUCCESS;
}}

cl_int download{number}(cl_command_queue queue, cl_mem buffer, size_t n) {{
  float *data = malloc(n * sizeof(float));
  cl_int status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, n, data, 0, NULL, NULL);
  free(data);
  return status;
}}
"""


def write_project(folder: Path, files: int, steps: int) -> None:
    """Each file's large function has this many steps, of a branch and a transfer each."""
    folder.mkdir()
    body = "".join(STEP.format(index=index) for index in range(steps))
    paths = [folder / f"file{number}.c" for number in range(files)]
    for number, path in enumerate(paths):
        path.write_text(FILE.format(number=number, steps=body))
    write_database(folder, (Unit(folder, path, ["cc", "-c", path.name]) for path in paths))
