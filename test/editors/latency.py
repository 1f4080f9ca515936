#!/usr/bin/env python3
"""Times opencl-clangd from an edit to its finding: latency.py PROJECT FILE...

PROJECT has been set up with `opencl-tidy --init`, and each FILE in it sees OpenCL's headers. Nothing is saved.
"""

import statistics
import sys
import time
from pathlib import Path

from lsp import Document, Server

EDITS = 5
# Lets clangd end its own work on the last edit, as it would while a person reads.
PAUSE = 3


def seconds_to_finding(document, original, number):
    text = f"{original}\nvoid probe{number}(cl_command_queue queue) {{ clFinish(queue); }}\n"
    start = time.monotonic()
    document.change(text)
    while not any(one.get("code") == "opencl-unchecked-error" and one["range"]["start"]["line"] == text.count("\n") - 1
                  for one in document.server.latest.get(document.uri, [])):
        document.server.receive()
    elapsed = time.monotonic() - start
    document.change(original)
    while any(one["range"]["start"]["line"] > original.count("\n") for one in document.diagnostics()):
        document.server.receive()
    time.sleep(PAUSE)
    return elapsed


def main():
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    root = Path(sys.argv[1]).resolve()
    server = Server(["opencl-clangd", "--log=error", "--background-index=false"], root)
    for name in sys.argv[2:]:
        document = Document(server, root / name)
        original = document.text
        first, *later = (seconds_to_finding(document, original, number) for number in range(EDITS + 1))
        print(f"{name}: {first:.1f} s after opening;",
              f"after an edit {statistics.median(later):.1f} s, at most {max(later):.1f}")
    server.stop()


if __name__ == "__main__":
    main()
