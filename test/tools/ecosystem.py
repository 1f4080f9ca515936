"""Lints each project in a folder, and shows the findings that appeared or vanished since the saved run.

The exit code is 0 with no change, 1 with changes, and 2 when something could not be analysed.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

VERSION = 1
Findings = dict[str, list[str]]


class Failure(Exception):
    pass


def databases(folder: Path) -> dict[Path, Path]:
    """For each project, the folder that holds its compilation database."""
    found = {}
    for project in sorted(folder.iterdir()):
        for place in (project / "build", project):
            if (place / "compile_commands.json").is_file():
                found[project] = place
    if not found:
        raise Failure(f"no folder in {folder} has a compile_commands.json")
    return found


def lint(driver: Path, project: Path, database: Path) -> tuple[list[str], bool]:
    """Returns the findings, and whether every file was analysed."""
    done = subprocess.run([driver, "--format=json", "-p", database], cwd=project, capture_output=True, text=True)
    try:
        findings = json.loads(done.stdout)["findings"]
    except ValueError:
        raise Failure(f"{project.name}: opencl-tidy gave no report\n{done.stderr}") from None
    for line in done.stderr.splitlines():
        print(f"{project.name}: {line.removeprefix('opencl-tidy: ')}", flush=True)
    lines = ["{file}:{line}:{column}: {message} [{check}]".format_map(finding) for finding in findings]
    return lines, done.returncode in (0, 1)


def load(path: Path) -> Findings:
    try:
        saved = json.loads(path.read_text())
        if saved["version"] != VERSION:
            raise Failure(f"{path} has version {saved['version']}, not {VERSION}")
        return {name: list(lines) for name, lines in saved["projects"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Failure(f"{path} is not a saved run") from None


def show_changes(before: Findings, after: Findings) -> bool:
    counts: Counter[str] = Counter()
    for name in sorted(before.keys() | after.keys()):
        old, new = Counter(before.get(name, [])), Counter(after.get(name, []))
        for sign, lines in (("-", old - new), ("+", new - old)):
            for line in lines.elements():
                print(f"{sign} {name}/{line}")
                counts[sign] += 1
    print(f"{counts['+']} appeared, {counts['-']} vanished")
    return bool(counts)


def compare(driver: Path, folder: Path, saved: Path, save: bool) -> int:
    projects = databases(folder)
    before = load(saved) if saved.exists() else None
    after, complete = {}, True
    for project, database in projects.items():
        after[project.name], whole = lint(driver, project, database)
        complete &= whole
    changed = before is not None and show_changes(before, after)
    if save or before is None:
        draft = saved.with_name(saved.name + ".new")
        draft.write_text(json.dumps({"version": VERSION, "projects": after}, indent=1) + "\n")
        draft.replace(saved)
        print(f"saved this run in {saved}")
    return int(changed) if complete else 2


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev ecosystem", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--save", action="store_true", help="replace the saved run; the first run is always saved")
    parser.add_argument("--saved", type=Path, metavar="FILE", help="where it is (default: DIR/ecosystem.json)")
    parser.add_argument("--driver", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_args()
    folder = args.folder.resolve()
    try:
        return compare(args.driver.resolve(), folder, args.saved or folder / "ecosystem.json", args.save)
    except (Failure, OSError) as error:
        print(f"./dev ecosystem: error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
