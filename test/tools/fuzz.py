"""Runs the libFuzzer targets side by side, from seeds that the project's own tests supply."""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
Seeds = Iterator[bytes]


def lint_samples(driver: Path, *options: str) -> bytes:
    sources = sorted(TESTS.glob("checks/*/*.c"))
    return subprocess.run([driver, "--config={}", *options, *sources, "--"], capture_output=True).stdout


def cache_seeds(driver: Path) -> Seeds:
    """The values of real entries: what follows the tag, the checksum and the counted list of inputs."""
    with tempfile.TemporaryDirectory() as cache:
        lint_samples(driver, f"--cache-dir={cache}")
        for entry in Path(cache).glob("llvmcache-*"):
            body = entry.read_bytes().partition(b"\n")[2][16:]
            digits = next(index for index, byte in enumerate(body) if byte < 0x80) + 1
            inputs = sum((byte & 0x7F) << 7 * index for index, byte in enumerate(body[:digits]))
            yield body[digits + inputs:-1]


def findings_seeds(driver: Path) -> Seeds:
    documents = [lint_samples(driver, "--no-cache", "--format=json")]
    for test in sorted(TESTS.glob("verify/*.test")):
        if "%findings %s" in test.read_text():
            documents.append(subprocess.check_output([sys.executable, TESTS / "verify/Inputs/findings.py", test]))
    for document in documents:
        for finding in json.loads(document)["findings"]:
            yield json.dumps({"version": 1, "findings": [finding]}, separators=(",", ":")).encode()


def baseline_seeds(driver: Path) -> Seeds:
    with tempfile.TemporaryDirectory() as scratch:
        baseline = Path(scratch, "baseline")
        for source in sorted(TESTS.glob("driver/Inputs/*.c")):
            subprocess.run([driver, "--no-cache", f"--write-baseline={baseline}", source, "--"], capture_output=True)
            yield baseline.read_bytes()


def options_seeds(_: Path) -> Seeds:
    yield b"upload(_, size, host_ptr) = clCreateBuffer(flags=36); gpu::arg(kernel, arg_index) = clSetKernelArg"
    yield b"fetch(buffer, ptr, size) = clEnqueueReadBuffer(offset=0, blocking_read=0x1)\n"
    yield b"src/*.c = kernels/a.cl, kernels/[b-d]?.cl -DWIDTH=4; build* = *.cl"
    yield from (b"clRelease*;clRetain*", b"true", b"128")


TARGETS: dict[str, Callable[[Path], Seeds]] = {
    "baseline": baseline_seeds,
    "cache": cache_seeds,
    "findings": findings_seeds,
    "options": options_seeds,
}


def start(build: Path, name: str, seconds: int) -> "subprocess.Popen[bytes]":
    """The corpus stays in the build folder, so a later run goes on from it."""
    folder = build / "fuzz" / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for seed in TARGETS[name](build / "bin/opencl-tidy"):
        (folder / "corpus" / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    with open(folder / "log", "wb") as log:
        return subprocess.Popen([build / f"bin/fuzz-{name}", f"-max_total_time={seconds}", "-max_len=8192",
                                 "-timeout=30", "-print_final_stats=1", "corpus"], cwd=folder, stderr=log)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=600, help="how long each runs (default: 600)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := set(args.targets) - TARGETS.keys():
        parser.error(f"there is no target '{min(unknown)}'")
    if args.seconds < 1:
        parser.error("--seconds must be at least 1")

    build = args.build.resolve()
    running = {name: start(build, name, args.seconds) for name in args.targets or TARGETS}
    for name, process in running.items():
        log = build / "fuzz" / name / "log"
        if process.wait() != 0:
            print(f"{name}: failed; the report is in {log}, and the input beside it")
        else:
            runs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
            print(f"{name}: {int(runs[-1]):,} executions, no fault")
    return int(any(process.returncode for process in running.values()))


if __name__ == "__main__":
    sys.exit(main())
