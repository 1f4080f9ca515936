"""Runs the programs that do the packaging's plumbing."""

import os
import subprocess
from pathlib import Path


class PackagingError(Exception):
    """A failure whose message is all that the user needs."""


def run(*command: str | Path) -> str:
    """Returns the command's output, untranslated."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"})
    except FileNotFoundError:
        raise PackagingError(f"'{command[0]}' is not installed; ./dev dist installs what packaging needs") from None
    if done.returncode != 0:
        raise PackagingError(f"'{' '.join(map(str, command))}' ended with {done.returncode}:\n{done.stderr.strip()}")
    return done.stdout
