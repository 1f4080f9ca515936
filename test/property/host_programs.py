"""Generates host programs from seeds: one that is correct, and a twin with one unit slip.

The driver, whose IR goes through its binary form, and the plugin, whose IR does not, must both find
the slips and nothing else.
"""

import argparse
import random
import re
import subprocess
import sys
from pathlib import Path

PRELUDE = """\
#include <CL/cl.h>
#include <stdlib.h>
#define TRY(call) do { if ((call) != CL_SUCCESS) exit(1); } while (0)
typedef struct { float x, y, z; } Point;
void consume(const void *data);
"""
# None has the size of a byte or of a pointer, with which some slips would be harmless.
# Each comes with its name in OpenCL C.
TYPES = {"float": "float", "int": "int", "cl_uint": "uint", "short": "short", "cl_float4": "float4", "Point": "Point"}
KERNEL = ("typedef struct {{ float x, y, z; }} Point;"
          "kernel void spread(global {type} *p) {{ p[get_global_id(0)] = p[0]; }}")


class Program:
    """Makes the same choices for a seed whichever of its sizes, if any, is told to slip."""

    def __init__(self, seed, slip=None):
        self.pick = random.Random(seed).choice
        self.name, self.slip = f"host{seed}", slip
        self.slips = []  # For each possible slip, the check that should report it.
        self.helpers, self.body = [], []
        self.type = self.pick(list(TYPES))
        self.allocate()
        for step in range(self.pick([1, 2, 3, 4])):
            self.surround(self.pick([self.transfer, self.transfer, self.slice, self.launch])(step))
        self.body += [f"clReleaseMemObject({self.buffer});", *self.cleanup]

    def text(self):
        head = f"void {self.name}(cl_context context, cl_command_queue queue, size_t n, size_t m) {{"
        return "\n".join([*self.helpers, head, *(f"  {line}" for line in self.body), "}\n"])

    def either(self, right, *wrong):
        for check, text in wrong:
            self.slips.append(check)
            if self.slip == len(self.slips) - 1:
                right = text
        return right

    def scaled(self, count):
        size = self.pick([f"sizeof({self.type})", "sizeof(*host)", "sizeof host[0]"])
        return self.pick([f"{count} * {size}", f"{size} * {count}"])

    def size(self, step):
        right = self.scaled(self.count)
        text = self.either(right, ("missing-sizeof", self.count), ("wrong-sizeof", f"{right} * sizeof({self.type})"),
                           ("wrong-sizeof", f"{self.count} * sizeof(&host[0])"))
        if self.pick([True, False]):
            return text
        self.body.append(f"const size_t size{step} = {text};")
        return f"size{step}"

    def allocate(self):
        self.count = self.pick(["n", "(n * m)", "(n + 1)", "count", "fixed", "100"])
        self.body += {"count": ["size_t count = 2 * n + m;"], "fixed": ["enum { fixed = 48 };"]}.get(self.count, [])
        on_heap = [f"{self.type} *host = calloc({self.count}, sizeof({self.type}));",
                   f"{self.type} *host = malloc({self.count} * sizeof({self.type}));"]
        storage = self.pick(on_heap + [f"{self.type} host[{self.count}];"] * (self.count in ("fixed", "100")))
        self.cleanup = ["free(host);"] * (storage in on_heap)
        self.body += [storage, "consume(host);", "cl_int status;"]
        self.buffer, declaration = self.pick([("buffer", "cl_mem buffer;"), ("list[1]", "cl_mem list[2];"),
                                              ("state.data", "struct { int id; cl_mem data; } state;")])
        flags, host = self.pick([("0", "NULL"), ("CL_MEM_COPY_HOST_PTR", "host")])
        size = self.scaled(self.count) if host == "NULL" else self.size("")
        self.body += [declaration, f"{self.buffer} = clCreateBuffer(context, {flags}, {size}, {host}, &status);",
                      "TRY(status);"]

    def move(self, step, offset, size, host):
        call = f"clEnqueue{self.pick(['Read', 'Write'])}Buffer"
        if self.pick([True, False]):
            return f"TRY({call}(queue, {self.buffer}, CL_TRUE, {offset}, {size}, {host}, 0, NULL, NULL));"
        helper = f"{self.name}_move{step}"
        self.helpers += [f"static cl_int {helper}(cl_command_queue q, void *p, cl_mem b, size_t at, size_t size) {{",
                         f"  return {call}(q, b, CL_TRUE, at, size, p, 0, NULL, NULL);", "}"]
        return f"TRY({helper}(queue, {host}, {self.buffer}, {offset}, {size}));"

    def transfer(self, step):
        return self.move(step, "0", self.size(step), "host")

    def slice(self, step):
        index = f"i{step}"
        offset = self.either(self.scaled(index), ("byte-offset", index))
        host = self.pick([f"host + {index}", f"&host[{index}]"])
        loop = f"for (size_t {index} = 0; {index} < {self.count}; {index}++) "
        return loop + self.move(step, offset, f"sizeof({self.type})", host)

    def launch(self, step):
        items = self.either(self.count, ("bytes-as-count", self.scaled(self.count)))
        self.body += [f'const char *source{step} = "{KERNEL.format(type=TYPES[self.type])}";',
                      f"cl_program program{step} = clCreateProgramWithSource(context, 1, &source{step}, 0, &status);",
                      "TRY(status);",
                      f"TRY(clBuildProgram(program{step}, 0, NULL, NULL, NULL, NULL));",
                      f'cl_kernel kernel{step} = clCreateKernel(program{step}, "spread", &status);',
                      "TRY(status);",
                      f"TRY(clSetKernelArg(kernel{step}, 0, sizeof(cl_mem), &{self.buffer}));",
                      f"size_t global{step} = {items};"]
        self.cleanup += [f"clReleaseKernel(kernel{step});", f"clReleaseProgram(program{step});"]
        return f"TRY(clEnqueueNDRangeKernel(queue, kernel{step}, 1, NULL, &global{step}, NULL, 0, NULL, NULL));"

    def surround(self, statement):
        self.body.append(self.pick(["", "", "if (m > 2) ", "for (int pass = 0; pass < 3; pass++) "]) + statement)


def faults(front_ends, path, programs):
    """All programs share a file, since a process costs more than a program."""
    text, owners = PRELUDE, [None] * (PRELUDE.count("\n") + 1)
    for program in programs:
        text += program.text()
        owners += [program] * program.text().count("\n")
    path.write_text(text)
    for command in front_ends:
        # The programs are about sizes, and do not fill their buffers.
        config = "--config={Checks: '-*,opencl-*,-opencl-uninitialized-buffer'}"
        done = subprocess.run([*command, config, path, "--"], capture_output=True,
                              text=True)
        if done.returncode not in (0, 1) or "error:" in done.stdout:
            sys.exit(done.stdout + done.stderr)
        found = {program: [] for program in programs}
        for line, message, check in re.findall(r":(\d+):\d+: warning: (.*) \[opencl-([\w-]+)\]", done.stdout):
            found[owners[int(line)]].append((check, message))
        for program, findings in found.items():
            wanted = [] if program.slip is None else [program.slips[program.slip]]
            if [check for check, _ in findings] != wanted:
                yield f"{command[0]} should give {wanted}, but gives {findings}:\n{program.text()}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the programs")
    parser.add_argument("clang_tidy", nargs="+", help="the command that runs clang-tidy with the plugin")
    parser.add_argument("--seeds", type=int, default=300)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    correct = [Program(seed) for seed in range(args.seeds)]
    slipped = [Program(seed, random.Random(seed).randrange(len(twin.slips))) for seed, twin in enumerate(correct)]
    front_ends = [["opencl-tidy", "--no-cache"], args.clang_tidy]
    wrong = [*faults(front_ends, args.folder / "correct.c", correct),
             *faults(front_ends, args.folder / "slipped.c", slipped)]
    if wrong:
        sys.exit("\n".join([*sorted(wrong, key=len)[:8], f"{len(wrong)} wrong results; the shortest are above"]))


if __name__ == "__main__":
    main()
