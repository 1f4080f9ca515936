"""Wraps the witnesses of a test file in a findings object.

With --corrected, each witness gets its control in place of its flagged steps.
"""

import json
import sys
from pathlib import Path


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    text = "\n".join(line for line in lines if not line.startswith("#")).strip()
    findings = []
    while text:
        witness, end = json.JSONDecoder().raw_decode(text)
        text = text[end:].strip()
        name = witness.pop("name")
        if "--corrected" in sys.argv:
            witness["flagged"] = witness["control"]
        defaults = {"version": 1, "values": "program", "symptom": "error-code"}
        findings.append(
            {
                "check": "opencl-test",
                "file": name,
                "message": "a test",
                "witness": defaults | witness,
            }
        )
    json.dump({"version": 1, "findings": findings}, sys.stdout)


main()
