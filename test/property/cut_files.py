"""Cuts the sources in FOLDER/*/ off at each tenth line, and feeds the pieces to clang-tidy with the plugin.

The plugin leaves a file with errors alone, so each piece is also tried with its open braces closed.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# How many pieces are tried without --all. One that includes the C++ bindings takes seconds to parse.
SAMPLE = {".c": 120, ".cpp": 6}
BATCH = 40


def write_pieces(source):
    lines = source.read_bytes().splitlines(keepends=True)
    for count in range(10, len(lines), 10):
        text = b"".join(lines[:count])
        code = re.sub(rb'//.*|"(\\.|[^"\\\n])*"', b"", text)
        depth = code.count(b"{") - code.count(b"}")
        for label, ending in {"cut": b"", **({"closed": b"};" * depth} if depth > 0 else {})}.items():
            piece = source.with_stem(f"{source.stem}-{label}-at-{count}")
            piece.write_bytes(text + ending)
            yield piece


def lint(clang_tidy, pieces):
    """Returns how many warnings the pieces get, and exits on a crash."""
    done = subprocess.run([*clang_tidy, "--config={Checks: '-*,opencl-*'}", *pieces, "--"],
                          capture_output=True, text=True, errors="replace")
    if done.returncode in (0, 1):
        return len(re.findall(r"warning: .*\[opencl-", done.stdout))
    if len(pieces) > 1:
        for piece in pieces:
            lint(clang_tidy, [piece])
    names = ", ".join(f"{piece.parent.name}/{piece.name}" for piece in pieces)
    sys.exit(f"clang-tidy ended with {done.returncode} on {names}:\n{done.stderr[-4000:]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("clang_tidy", nargs="+", help="the command that runs clang-tidy with the plugin")
    parser.add_argument("--all", action="store_true", help="try every piece, not an even sample")
    parser.add_argument("--stem", default="*", help="a glob for the files' names, without the suffix")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(args.folder, Path(scratch, "sources"))
        tried = warnings = 0
        for suffix, sample in SAMPLE.items():
            pieces = [piece for source in sorted(copy.glob(f"*/{args.stem}{suffix}")) for piece in write_pieces(source)]
            if not args.all and len(pieces) > sample:
                pieces = [pieces[index * len(pieces) // sample] for index in range(sample)]
            for start in range(0, len(pieces), BATCH):
                warnings += lint(args.clang_tidy, pieces[start:start + BATCH])
            tried += len(pieces)
    print(f"{tried} pieces, {warnings} warnings, no crash")
    if warnings == 0:
        sys.exit("no piece got a warning, so the plugin did not run")


if __name__ == "__main__":
    main()
