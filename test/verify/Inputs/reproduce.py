"""Compiles and runs reproducers, and fails unless each agrees with its verdict.

Usage: reproduce.py VERIFIED.json DIRECTORY COMPILER...
"""

import json
import subprocess
import sys
from pathlib import Path

FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-pedantic"]
STATUS = {"tolerated": 0, "confirmed": 1, "inconclusive": 2}


def main() -> None:
    findings = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["findings"]
    for number, finding in enumerate(findings, 1):
        (source,) = Path(sys.argv[2]).glob(f"{number}-*.c")
        program = source.with_suffix("")
        command = [*sys.argv[3:], *FLAGS, "-Wno-overlength-strings", source]
        subprocess.run([*command, "-o", program, "-lOpenCL"], check=True)
        status = subprocess.run([program, finding["device"]], check=False).returncode
        crashed = status < 0 and "crashed" in finding["evidence"]
        if not crashed and status != STATUS[finding["verdict"]]:
            sys.exit(f"{source} exits {status}, but is {finding['verdict']}")


main()
