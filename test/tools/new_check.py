"""Writes a new check's rule, test and page, and registers it in checks/rules/Checks.def."""

import argparse
import re
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parents[2]
LIST = "checks/rules/Checks.def"
LIST_END = "// clang-format on\n"

ENTRY = """\
CHECK(check$Title, "opencl-$name",
  "TODO: one sentence that starts with 'Finds'.")
"""

# Together these make a small check that works, for its author to change.
RULE = """\
// opencl-$name: TODO: what is wrong, in a line.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {
namespace {

// TODO: replace this example, which finds buffers of no size.
struct NoSize {
  const Event &Creation;

  std::string message() const {
    return say("'{0}' is 0, but a buffer cannot be empty",
               Creation[Role::Size].Name);
  }
  Mistake mistake() const {
    return WrongNumber{&Creation, Role::Size,
                       Creation.Reached.algebra().number(1)};
  }
};

} // namespace

void check$Title(Context &Check) {
  for (const Event &Call : Check.calls())
    if (Call.Does == Operation::CreateBuffer && Call[Role::Size].V.isNull())
      Check.report(Call, blame(Call[Role::Size]), NoSize{Call});
}

} // namespace ocltidy::rules
"""

TEST = """\
// RUN: %check %s
// TODO: the mistakes that the check finds, and their correct look-alikes.

#include <CL/cl.h>

cl_mem empty(cl_context context, cl_int *status) {
  return clCreateBuffer(context, CL_MEM_READ_WRITE, 0, NULL, status);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 0, but a buffer cannot be empty [opencl-$name]
}

cl_mem unknown(cl_context context, size_t size, cl_int *status) {
  return clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, status);
}
"""

PAGE = """\
# opencl-$name

## What it finds

TODO: the two things in the program that contradict each other.

## Why it matters

TODO: what a device does with such a call.

## Bad

```c
cl_mem makeBuffer(cl_context context, cl_int *status) {
  return clCreateBuffer(context, CL_MEM_READ_WRITE, 0, NULL, status);
}
```

## Good

```c
cl_mem makeBuffer(cl_context context, cl_int *status) {
  return clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, status);
}
```

## Limits

TODO: where the check stays silent.

## Options

None.
"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev new-check", description=__doc__)
    parser.add_argument("name", metavar="NAME", help="such as empty-buffer or opencl-empty-buffer")
    name = parser.parse_args().name.removeprefix("opencl-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        parser.error(f"'{name}' is not lower-case words joined by hyphens")
    title = "".join(word.capitalize() for word in name.split("-"))

    checks = (ROOT / LIST).read_text()
    if f'"opencl-{name}"' in checks or f"(check{title},".lower() in checks.lower():
        parser.error(f"{LIST} already has opencl-{name}")
    if checks.count(LIST_END) != 1:
        parser.error(f"the list in {LIST} does not end with '{LIST_END.strip()}'")
    files = {
        f"checks/rules/{title}.cpp": RULE,
        f"test/checks/{name}/basic.c": TEST,
        f"docs/checks/opencl-{name}.md": PAGE,
    }
    for path in files:
        if (ROOT / path).exists():
            parser.error(f"{path} already exists")

    def fill(template: str) -> str:
        return Template(template).substitute(name=name, Title=title)

    for path, template in files.items():
        (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / path).write_text(fill(template))
        print(f"wrote {path}")
    (ROOT / LIST).write_text(checks.replace(LIST_END, fill(ENTRY) + LIST_END))
    print(f"added opencl-{name} to {LIST}\nReplace each TODO, then run: ./dev test -R 'checks/{name}|conventions|docs'")


if __name__ == "__main__":
    main()
