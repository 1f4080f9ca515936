"""Measures opencl-tidy side by side with the compiler, on each project in DIR, which it does not change.

A missed target is shown and is no error. Findings that differ between two runs are.
"""

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from measure import WORKERS, Failure, Run, Unit, read_database, run, run_all, write_database
from synthetic import write_project

TRIVIAL_CHECK = "misc-unused-alias-decls"
MEMORY_LIMIT = 300


@dataclass
class Row:
    measure: str
    ours: float
    base: float
    unit: str
    target: float | None = None
    at_least: bool = False

    def __str__(self) -> str:
        ratio, verdict = self.ours / self.base, ""
        if self.target is not None:
            met = ratio >= self.target if self.at_least else ratio <= self.target
            verdict = f"at {'least' if self.at_least else 'most'} {self.target:g}: {'met' if met else 'MISSED'}"
        digits = 2 if self.unit == "s" else 0
        amounts = f"{self.ours:.{digits}f} / {self.base:.{digits}f} {self.unit}"
        return f"{self.measure:<44} {amounts:>20} = {ratio:6.3f}  {verdict}".rstrip()


class Project:
    """Each measurement is made once, when a row first needs it."""

    def __init__(self, folder: Path, build: Path, scratch: Path) -> None:
        self.folder, self.build, self.name = folder, build, folder.name
        self.units = read_database(folder)
        self.scratch = Path(tempfile.mkdtemp(dir=scratch))

    def lint(self, database: Path, workers: int = WORKERS, cache: str = "cache") -> Run:
        return run([self.build / "bin/opencl-tidy", "--checks=opencl-*", "--verbose", f"-j{workers}",
                    f"--cache-dir={self.scratch / cache}", "-p", database], self.folder, (0, 1))

    def same(self, first: Run, second: Run, what: str) -> Run:
        if first.output != second.output:
            raise Failure(f"{self.name}: {what} changes the findings")
        return second

    @cached_property
    def parses(self) -> list[Run]:
        return run_all((unit.syntax_check(), unit.folder) for unit in self.units)

    @property
    def parse_cpu(self) -> float:
        return sum(parse.cpu for parse in self.parses)

    @cached_property
    def cold(self) -> Run:
        return self.lint(self.folder)


@dataclass
class Bench:
    projects: list[Project]
    build: Path
    scratch: Path
    stride: int
    files: int

    def cold(self) -> Iterator[Row]:
        def total(name: str, projects: list[Project], target: float) -> Row:
            return Row(f"cold CPU / parse, {name}", sum(project.cold.cpu for project in projects),
                       sum(project.parse_cpu for project in projects), "s", target)

        for project in self.projects:
            yield total(project.name, [project], 1.5)
        yield total("all projects", self.projects, 0.5)

    def warm(self) -> Iterator[Row]:
        cpu = sum(project.same(project.cold, project.lint(project.folder), "the cache").cpu
                  for project in self.projects)
        yield Row("second run's CPU / parse", cpu, sum(project.parse_cpu for project in self.projects), "s", 0.05)

    def edit(self) -> Iterator[Row]:
        """A copy stands in for the last file of the project that is slowest to parse, and gets a new function."""
        project = max(self.projects, key=lambda project: project.parse_cpu)
        _ = project.cold
        *others, last = project.units
        copy = project.scratch / last.file.name
        copy.write_bytes(last.file.read_bytes())
        words = [str(copy) if last.folder / word == last.file else word for word in last.arguments]
        write_database(project.scratch, [*others, Unit(last.folder, copy, [*words, f"-iquote{last.file.parent}"])])
        before = project.lint(project.scratch)
        copy.write_bytes(copy.read_bytes() + b"\nint added_by_the_benchmark(void) { return 1; }\n")
        after = project.same(before, project.lint(project.scratch), "an unused function")
        if int(re.findall(r"parsed (\d+) file", after.errors)[0]) != 1:
            raise Failure(f"{project.name}: the edit did not cause just one parse")
        yield Row(f"CPU after an edit / parse of {last.file.name}", after.cpu, project.parses[-1].cpu, "s", 3)

    def plugin(self) -> Iterator[Row]:
        """The two sides take turns, and each file counts with the better of two runs."""
        sides = [["--load", str(self.build / "lib/libOpenCLTidy.so"), "--config={Checks: '-*,opencl-*'}"],
                 [f"--config={{Checks: '-*,{TRIVIAL_CHECK}'}}"]]
        files = [(project, unit) for project in self.projects for unit in project.units][::self.stride]
        # A plugin loads only into the LLVM that it was built for.
        version = re.findall(r"OPENCL_TIDY_LLVM_VERSION:\w+=(\d+)", (self.build / "CMakeCache.txt").read_text())[0]
        runs = run_all(([f"clang-tidy-{version}", *side, "-p", project.folder, unit.file], project.folder)
                       for project, unit in files for side in 2 * sides)
        if any("Error opening" in done.errors for done in runs):
            raise Failure("clang-tidy did not load the plugin")
        ours, base = (sum(min(first.cpu, second.cpu) for first, second in zip(runs[side::4], runs[side + 2::4]))
                      for side in (0, 1))
        yield Row(f"plugin's CPU / trivial check's, {len(files)} files", ours, base, "s", 1.08)

    def jobs(self) -> Iterator[Row]:
        serial = sum(project.same(project.cold, project.lint(project.folder, 1, "serial"), "-j1").wall
                     for project in self.projects)
        yield Row("wall time of -j1 / -j2", serial, sum(project.cold.wall for project in self.projects), "s", 1.7,
                  at_least=True)

    def memory(self) -> Iterator[Row]:
        for project in self.projects:
            yield Row(f"peak memory / limit, {project.name}", project.cold.memory, MEMORY_LIMIT, "MiB", 1)

    def generated(self, name: str, files: int, steps: int, options: bool = False) -> Run:
        """The best of three runs, since the short ones vary by half on a shared machine."""
        folder = self.scratch / name
        write_project(folder, files, steps, options)
        command = [str(self.build / "bin/opencl-tidy"), "--no-cache", "--format=json", f"-j{WORKERS}", f"-p={folder}"]
        done = min((run(command, folder, (1,)) for _ in range(3)), key=lambda attempt: attempt.cpu)
        if (found := len(json.loads(done.output)["findings"])) != files:
            raise Failure(f"{files} planted bugs gave {found} findings")
        return done

    def scale(self) -> Iterator[Row]:
        for what, growth, sizes in (("files", 2, [(self.files, 20), (10 * self.files, 20)]),
                                    ("function size", 12, [(1, 500), (1, 5000)])):
            small, large = (self.generated(f"{files}x{steps}", files, steps) for files, steps in sizes)
            yield Row(f"CPU, 10 times the {what}", large.cpu, small.cpu, "s", 12)
            yield Row(f"memory, 10 times the {what}", large.memory, small.memory, "MiB", growth)

    def options(self) -> Iterator[Row]:
        same, different = (self.generated(f"options-{each}", self.files, 20, each) for each in (False, True))
        yield Row(f"CPU, {self.files} settings / one", different.cpu, same.cpu, "s", 1.5)


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    row.__name__: row
    for row in (Bench.cold, Bench.warm, Bench.edit, Bench.plugin, Bench.jobs, Bench.memory, Bench.scale,
                Bench.options)
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="holds PROJECT/compile_commands.json")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (default: all)")
    parser.add_argument("--stride", type=int, default=8, metavar="N",
                        help="the plugin row takes every Nth file (default: 8)")
    parser.add_argument("--files", type=int, default=90, metavar="N",
                        help="the size of the smaller generated project (default: 90)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_intermixed_args()
    if unknown := set(args.rows) - ROWS.keys():
        parser.error(f"there is no row '{min(unknown)}'")
    if min(args.stride, args.files) < 1:
        parser.error("--stride and --files must be at least 1")
    databases = sorted(args.folder.resolve().glob("*/compile_commands.json"))
    if not databases:
        parser.error(f"no folder in {args.folder} has a compile_commands.json")

    build = args.build.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            projects = [Project(database.parent, build, Path(scratch)) for database in databases]
            bench = Bench(projects, build, Path(scratch), args.stride, args.files)
            for name in dict.fromkeys(args.rows or ROWS):
                for row in ROWS[name](bench):
                    print(row, flush=True)
        except (Failure, OSError, ValueError) as error:
            print(f"./dev bench: error: {error}", file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
