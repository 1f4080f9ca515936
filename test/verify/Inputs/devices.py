"""Makes the table of docs/devices.md.

devices.py contained FINDINGS.json   replays on PoCL and Oclgrind, and prints the findings that stayed in their memory
devices.py table FINDINGS.json NAME=RESULTS.json...   prints a row for each finding and a column for each device
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Finding = dict[str, Any]


def read_findings(path: str) -> list[Finding]:
    return list(json.loads(Path(path).read_text(encoding="utf-8"))["findings"])


def place(finding: Finding) -> str:
    return str(Path(finding["file"]).name + (f":{finding['line']}" if "line" in finding else ""))


def why_unsafe(finding: Finding) -> str:
    """What the witness itself says against running it on a device that others share."""
    witness = finding["witness"]
    steps = [step for run in ("setup", "flagged", "control", "then") for step in witness.get(run, [])]
    if not steps:
        return "there is no witness"
    if witness["symptom"] == "crash":
        return "it predicts a crash"
    if any(step["op"] == "set-arg" and {"handle", "pointer"} & step.keys() for step in steps):
        return "it passes a bare handle or a host pointer"
    return ""


def why_not_contained(finding: Finding) -> str:
    for device in ("portable", "oclgrind"):
        done = subprocess.run(["opencl-verify", f"--device={device}", "--verbose", "--format=json", "-"],
                              input=json.dumps({"version": 1, "findings": [finding]}), capture_output=True, text=True)
        if not done.stdout:
            sys.exit(done.stderr)
        result = json.loads(done.stdout)["findings"][0]
        if result["verdict"] == "inconclusive" or re.search(r"crash|SIG[A-Z]+", result["evidence"]):
            return f"it did not run to its end on {result.get('device', device)}"
        # The simulator logs every access that leaves a padded buffer, reads too.
        if re.search(r"Invalid (read|write) of size", done.stderr):
            return f"it left its guards on {result['device']}"
    return ""


def print_contained(path: str) -> None:
    kept = []
    for finding in read_findings(path):
        if reason := why_unsafe(finding) or why_not_contained(finding):
            print(f"{place(finding)} is left out: {reason}", file=sys.stderr)
        else:
            kept.append(finding)
    json.dump({"version": 1, "findings": kept}, sys.stdout)


def cell(result: Finding | None) -> str:
    if result is None:
        return "left out"
    if result["verdict"] != "confirmed":
        return f"**{result['verdict']}**"
    symptom = result["evidence"].split("; with the fix")[0].split("; had it succeeded")[0]
    symptom = symptom.split(" and the program goes on: ")[-1].removeprefix("the process crashed with ")
    symptom = re.sub(r"^cl\w+ returns (\w+).*", r"`\1`", symptom)
    symptom = re.sub(r"(guard bytes? changed).*", r"\1", symptom).replace("|", r"\|")
    return f"confirmed ({result['basis']}): {symptom}"


def print_table(path: str, columns: list[str]) -> None:
    files = dict(column.split("=", 1) for column in columns)
    results = [{(place(each), each["message"]): each for each in read_findings(file)} for file in files.values()]
    print("| Check | Example |", " | ".join(files), "|")
    print("|---" * (len(files) + 2) + "|")
    for finding in sorted(read_findings(path), key=lambda each: str(each["check"])):
        if "flagged" in finding["witness"]:
            cells = [cell(device.get((place(finding), finding["message"]))) for device in results]
            check = finding["check"].removeprefix("opencl-")
            print(f"| `{check}` | {place(finding).replace(check + '.c:', 'line ')} |", " | ".join(cells), "|")


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "contained":
        print_contained(sys.argv[2])
    elif len(sys.argv) > 3 and sys.argv[1] == "table":
        print_table(sys.argv[2], sys.argv[3:])
    else:
        sys.exit(__doc__)
