"""Copies findings from standard input, with the control's steps in place of the flagged ones."""

import json
import sys

report = json.load(sys.stdin)
for finding in report["findings"]:
    witness = finding["witness"]
    assert witness["flagged"] != witness["control"]
    witness["flagged"] = witness["control"]
json.dump(report, sys.stdout)
