"""`%exits CODE COMMAND...` runs a command, and fails unless it ends with that exit code."""

import subprocess
import sys

wanted, command = int(sys.argv[1]), sys.argv[2:]
code = subprocess.run(command).returncode
if code != wanted:
    sys.exit(f"{command[0]} ended with {code}, not {wanted}")
