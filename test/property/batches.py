"""Lints many generated cases as one file, since headers are slow to parse, and tells whose each finding is."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, field

CRASH = "crash"


@dataclass(eq=False)
class Case:
    title: str
    text: str
    wanted: set = field(default_factory=set)  # The checks that must report.
    allowed: set | None = field(default_factory=set)  # The others that may; None stands for all.

    def fault(self, findings):
        checks = {check for check, _ in findings}
        wrong = {CRASH} & checks if self.allowed is None else checks - self.wanted - self.allowed
        said = [said for check, said in findings if check in wrong]
        if CRASH not in checks:
            said += [f"nothing is reported by {check}" for check in sorted(self.wanted - checks)]
        return "\n".join(said)


def write(path, prelude, cases):
    """Returns, for each line's number, its case and its number within that case."""
    owners = [(None, 0)] * (prelude.count("\n") + 1)
    for case in cases:
        owners += [(case, number + 1) for number in range(case.text.count("\n") + 1)]
    path.write_text(prelude + "".join(f"{case.text}\n" for case in cases))
    return owners


def flags(path):
    return ["-w", "-std=c++17" if path.suffix == ".cpp" else "-std=c11"]


class Crash(Exception):
    pass


class Linter:
    """Gathers the faults of a test's batches."""

    def __init__(self, folder, crashes, options=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.crashes, self.faults = folder, crashes, []
        self.config = folder / "config.yaml"
        # The generated programs are about sizes, and do not fill their buffers.
        checks = "-*,opencl-*,-opencl-uninitialized-buffer"
        self.config.write_text(json.dumps({"Checks": checks, "CheckOptions": options or {}}))

    def run(self, command, path):
        return subprocess.run([*command, f"--config-file={self.config}", path, "--", *flags(path)],
                              capture_output=True, text=True, errors="replace")

    def driver(self, path):
        """Asks for JSON, which has the witnesses built too."""
        done = self.run(["opencl-tidy", "--no-cache", "--format=json"], path)
        if done.returncode in (0, 1):
            return [(found["line"], found["check"], found["message"]) for found in json.loads(done.stdout)["findings"]]
        if done.returncode == 2 and "crashed" not in done.stderr:
            sys.exit(done.stdout + done.stderr)
        raise Crash(done.stderr)

    def plugin(self, clang_tidy):
        def plugin(path):
            done = self.run(clang_tidy, path)
            if done.returncode not in (0, 1):
                raise Crash(done.stderr)
            # A plugin that fails to load, or a bad option, does not show in the exit code.
            if done.returncode or re.search(r"^Error opening|\[clang-tidy-config\]$", done.stdout + done.stderr, re.M):
                sys.exit(done.stdout + done.stderr)
            warnings = re.findall(r":(\d+):\d+: warning: (.*) \[(opencl-[\w-]+)\]", done.stdout)
            return [(int(line), check, message) for line, message, check in warnings]
        return plugin

    def lint(self, front_end, path, prelude, cases):
        """Returns each case's findings. A batch that crashes is halved until `crashes` culprits are known."""
        owners = write(path, prelude, cases)
        found = {case: [] for case in cases}
        try:
            for line, check, message in front_end(path):
                case, own_line = owners[line]
                found[case].append((check, f"line {own_line}: {message} [{check}]"))
            return found
        except Crash as crash:
            output = str(crash).strip()[:600]
        if len(cases) == 1:
            self.crashes -= 1
            return {cases[0]: [(CRASH, f"it crashes: {output}")]}
        found = {}
        for digit, half in enumerate([cases[:len(cases) // 2], cases[len(cases) // 2:]]):
            if self.crashes > 0:
                found |= self.lint(front_end, path.with_stem(f"{path.stem}_{digit}"), prelude, half)
        if not any(check == CRASH for findings in found.values() for check, _ in findings):
            self.faults.append(f"the {front_end.__name__} crashes on {path}: {output}")
        return found

    def judge(self, front_end, name, prelude, cases):
        """Returns each case's findings, but for those that a crash kept from being judged."""
        found = self.lint(front_end, self.folder / name, prelude, cases)
        for case, findings in found.items():
            if fault := case.fault(findings):
                self.faults.append(f"{case.title}, in the {front_end.__name__}:\n{fault}\n{case.text}\n")
        if len(found) < len(cases):
            print(f"{name}: a crash of the {front_end.__name__} leaves {len(cases) - len(found)} cases unjudged")
        return found

    def finish(self, shown):
        if self.faults:
            first = sorted(self.faults, key=lambda fault: (" crashes" not in fault, len(fault)))[:shown]
            sys.exit("\n".join([*first, f"{len(self.faults)} wrong results; crashes and the shortest come first"]))


def add_arguments(parser):
    parser.add_argument("--show", type=int, default=8, metavar="N", help="how many wrong results to print")
    parser.add_argument("--crashes", type=int, default=2, metavar="N", help="how many crashes to trace to their case")
