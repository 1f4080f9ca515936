"""Runs commands and measures them, and turns compilation databases into commands."""

import json
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

Words = Sequence[str | Path]
WORKERS = 2


class Failure(Exception):
    pass


@dataclass
class Run:
    cpu: float  # User and system seconds, with those of the processes that it waited for.
    wall: float
    memory: float  # The peak resident size of the largest of these processes, in MiB.
    output: str
    errors: str


def run(command: Words, folder: Path, good_codes: Sequence[int] = (0,)) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as out, tempfile.TemporaryFile("w+", errors="replace") as err:
        start = time.monotonic()
        process = subprocess.Popen(command, cwd=folder, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        done = Run(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, out.read(), err.read())
    if process.returncode not in good_codes:
        words = shlex.join(map(str, command))
        raise Failure(f"{words} ended with {process.returncode}:\n{done.output[-1000:]}{done.errors[-2000:]}")
    return done


def run_all(commands: Iterable[tuple[Words, Path]]) -> list[Run]:
    """As many at a time as the driver has workers, so that both sides share the processor alike."""
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(lambda job: run(*job), commands))


@dataclass
class Unit:
    folder: Path
    file: Path
    arguments: list[str]

    def syntax_check(self) -> list[str]:
        """The compile command for Clang, without what would write a file."""
        flags, words = [], iter(self.arguments[1:])
        for word in words:
            if word in ("-o", "-MF", "-MT", "-MQ"):
                next(words, None)
            elif word not in ("-MD", "-MMD", "-MP"):
                flags.append(word)
        mode = "g++" if "++" in self.arguments[0] else "gcc"
        return ["clang-19", f"--driver-mode={mode}", "-fsyntax-only", *flags]


def read_database(folder: Path) -> list[Unit]:
    entries = json.loads((folder / "compile_commands.json").read_text())
    return [Unit(Path(entry["directory"]), Path(entry["directory"], entry["file"]),
                 entry.get("arguments") or shlex.split(entry["command"])) for entry in entries]


def write_database(folder: Path, units: Iterable[Unit]) -> None:
    entries = [{"directory": str(unit.folder), "file": str(unit.file), "arguments": unit.arguments} for unit in units]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
