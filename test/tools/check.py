"""`%check FILE [--option KEY=VALUE] [--prefix NAME] [-- FLAGS]` tests a file against both front ends.

With all checks on, the driver and the plugin must give the same warnings, those must be the ones that the
file's CHECK lines expect, and no others. CHECK-FIXES lines are matched against a copy after --fix.
"""

import argparse
import difflib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DIAGNOSTIC = re.compile(r"^\S.*:\d+:\d+: (warning|note|error): ")


class FrontEnd:
    def __init__(self, name: str, command: list[str], good_codes: tuple[int, ...]) -> None:
        self.name, self.command, self.good_codes = name, command, good_codes

    def run(self, source: Path, flags: list[str], *extra: str) -> list[str]:
        """Returns the diagnostics, with paths that start at the source's folder where they can."""
        command = [*self.command, *extra, str(source), "--", *flags]
        done = subprocess.run(command, cwd=source.parent, capture_output=True, text=True, errors="replace")
        # A plugin that fails to load, or a bad option, does not show in the exit code.
        complaint = re.search(r"^(Error opening|opencl-tidy: warning)|\[clang-tidy-config\]$",
                              done.stdout + done.stderr, re.MULTILINE)
        if done.returncode not in self.good_codes or complaint:
            sys.exit(f"{self.name} failed with exit code {done.returncode}:\n{done.stdout}{done.stderr}")
        lines = [line.removeprefix(f"{source.parent}/") for line in done.stdout.splitlines()]
        return [line for line in lines if DIAGNOSTIC.match(line)]


def file_check(source: Path, prefix: str, text: str, what: str, *options: str) -> None:
    done = subprocess.run(["FileCheck", str(source), f"--check-prefix={prefix}", "--allow-empty", *options],
                          input=text, text=True)
    if done.returncode != 0:
        sys.exit(f"{what} does not match the {prefix} lines")


def has_directive(text: str, prefix: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(prefix)}(-NEXT|-SAME|-NOT|-DAG|-COUNT-\d+)?:", text) is not None


def require_same(what: str, driver: list[str], plugin: list[str]) -> None:
    if driver != plugin:
        difference = difflib.unified_diff(driver, plugin, "driver", "plugin", lineterm="")
        sys.exit(f"the front ends give different {what}:\n" + "\n".join(difference))


def check_warnings(front_ends: list[FrontEnd], source: Path, flags: list[str], prefix: str) -> None:
    warnings = []
    for front_end in front_ends:
        lines = front_end.run(source, flags)
        output = "".join(f"{line}\n" for line in lines)
        if has_directive(source.read_text(errors="replace"), prefix):
            file_check(source, prefix, output, f"the output of {front_end.name}", "--implicit-check-not=warning:")
        elif lines:
            sys.exit(f"no line expects what {front_end.name} reports:\n{output}")
        # The two may spell the path of a header differently.
        warnings.append(sorted(re.sub(r"^[^:]*/", "", line) for line in lines if ": warning: " in line))
    require_same("warnings", *warnings)


def check_fixes(front_ends: list[FrontEnd], source: Path, flags: list[str], prefix: str) -> None:
    results = []
    for front_end in front_ends:
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, source.parent.name, source.name)
            shutil.copytree(source.parent, copy.parent)
            if (shared := source.parent.parent / "Inputs").is_dir():
                shutil.copytree(shared, Path(scratch, "Inputs"))
            front_end.run(copy, flags, "--fix")
            results.append(copy.read_text(errors="replace").splitlines())
            if front_end is front_ends[0]:
                front_end.run(copy, flags)  # The fixed file must still parse.
    require_same("fixes", *results)
    # An expectation must not match itself.
    fixed = "".join(re.sub(r"//\s*[\w-]*FIXES[\w-]*:.*", "", line) + "\n" for line in results[0])
    file_check(source, prefix, fixed, "the fixed file")


def main() -> None:
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--plugin", required=True)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--prefix", default="CHECK")
    args, flags = parser.parse_args(words[:split]), words[split + 1:]

    options = dict(option.split("=", 1) for option in args.option)
    source = args.source.resolve()
    # A test of sizes or lifetimes does not trouble to fill its buffers.
    fills_buffers = source.parent.name in ("correct", "uninitialized-buffer")
    checks = "-*,opencl-*" + ("" if fills_buffers else ",-opencl-uninitialized-buffer")
    config = "--config=" + json.dumps({"Checks": checks, "CheckOptions": options})
    front_ends = [
        FrontEnd("the driver", ["opencl-tidy", "--no-cache", config], (0, 1)),
        FrontEnd("the plugin", ["clang-tidy", "--load", args.plugin, "--header-filter=.*", config], (0,)),
    ]
    check_warnings(front_ends, source, flags, args.prefix)
    if has_directive(source.read_text(errors="replace"), f"{args.prefix}-FIXES"):
        check_fixes(front_ends, source, flags, f"{args.prefix}-FIXES")


if __name__ == "__main__":
    main()
