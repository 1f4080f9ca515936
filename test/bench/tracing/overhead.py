#!/usr/bin/env python3
"""Measures what `opencl-verify run` adds to 10,000 small launches on PoCL, or compares it with Oclgrind."""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
SOURCE = str(HERE / "Inputs/launches.c")
INCLUDE = f"-I{ROOT / 'test/verify/run/Inputs'}"


def cpu_milliseconds(command: list[str]) -> float:
    """User and system time of the command and all that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def million_instructions(command: list[str]) -> float:
    # The dynamic linker, which only lists libraries here, cannot run under valgrind as a program.
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null",
                "--trace-children=yes", "--trace-children-skip=*/ld-linux*"]
    log = subprocess.run(valgrind + command, check=True, capture_output=True, text=True).stderr
    return sum(int(count.replace(",", "")) for count in re.findall(r"I +refs: +([\d,]+)", log)) / 1e6


def compare(commands: dict[str, list[str]], measure: Callable[[list[str]], float], unit: str, runs: int) -> None:
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):  # Taking turns spreads the machine's other load evenly.
        for name, command in commands.items():
            samples[name].append(measure(command))
    for name, values in samples.items():
        median = statistics.median(values)
        # The machine's speed drifts, so each run is set against the plain one of its own turn.
        ratio = statistics.median(value / base for value, base in zip(values, samples["plain"]))
        spread = f"from {min(values):.1f} to {max(values):.1f}"
        print(f"{name:8} {median:8.1f} {unit}  {ratio - 1:+6.1%}  ({spread})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="the folder of the executables")
    parser.add_argument("--runs", type=int, default=101, help="how many to take the median of")
    parser.add_argument("--instructions", action="store_true", help="count instructions with valgrind, once")
    parser.add_argument("--oclgrind", action="store_true", help="run a matrix product under both instead")
    options = parser.parse_args()

    os.environ["OCL_ICD_VENDORS"] = "pocl.icd"
    with tempfile.TemporaryDirectory() as scratch:
        program, findings, report = (str(Path(scratch, name)) for name in ("launches", "findings", "report"))
        source = str(HERE / "Inputs/product.c") if options.oclgrind else SOURCE
        subprocess.run(["cc", "-g", "-O2", "-w", INCLUDE, source, "-o", program, "-lOpenCL"], check=True)
        run = [str(options.bin / "opencl-verify"), "run", "--format=json", f"--output={report}"]
        if options.oclgrind:
            rivals = {"plain": [program], "sanitize": [*run, "--", program], "oclgrind": ["oclgrind", program]}
            return compare(rivals, cpu_milliseconds, "ms of CPU time", min(options.runs, 5))
        with open(findings, "w") as out:
            subprocess.run([options.bin / "opencl-tidy", "--no-cache", "--format=json", SOURCE, "--", INCLUDE],
                           stdout=out)
        commands = {"plain": [program],
                    "sanitize": [*run, "--", program],
                    "default": [*run, findings, "--", program],
                    "preload": [*run, "--intercept=preload", findings, "--", program]}

        # This also fills PoCL's cache, so that no compiler runs while measuring.
        subprocess.run(commands["default"], check=True)
        for finding in json.loads(Path(report).read_text())["findings"]:
            print(finding["check"], finding["verdict"])
        if options.instructions:
            million_instructions(commands["plain"])  # Valgrind is another CPU to PoCL, with its own cache.
            compare(commands, million_instructions, "million instructions", 1)
        else:
            compare(commands, cpu_milliseconds, "ms of CPU time", options.runs)


if __name__ == "__main__":
    main()
