"""Holds the checks to the project's conventions: conventions.py ROOT."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

# An apostrophe after a letter makes a possessive, and opens nothing.
QUOTED = re.compile(r"(?<!\w)'[^']+'")
# What may not occur in a message once each quotation is replaced by `code`.
STYLE = {
    "starts with a capital": r"^(?!CL_|OpenCL)[A-Z]",
    "ends with punctuation": r"[.!,;:]$",
    "has more than one sentence": r"[.!?] ",
    "has stray white space": r"^$|^ | $|  |[\t\n]| [,;:]",
    "has an empty or open quotation": r"(?<!\w)'|'(?!s\b)",
    "quotes with other marks than '": r'["`]',
    "has an unfilled placeholder": r"[{}]",
    "is not ASCII": r"[^\x00-\x7f]",
    "has a plural after 1": r"(?<!dimension )(?<!argument )\b1 (byte|element|parameter|dimension|number|pixel|entrie)s",
    "guesses": r"\b(maybe|might|perhaps|possibly|probably|suspicious)\b",
    "names a function without quotes": r"\bcl[A-Z]\w+",
    "is longer than 160 characters": r"^.{161}",
}


def style_faults(message):
    """
    >>> style_faults("the host's 'a.b' has 1 byte; did you mean 'c'?")
    []
    >>> style_faults("Maybe '' has 1 bytes.")
    ['starts with a capital', 'ends with punctuation', 'has an empty or open quotation', 'has a plural after 1']
    >>> style_faults("clFinish might  fail")
    ['has stray white space', 'guesses', 'names a function without quotes']
    """
    prose = QUOTED.sub("code", message)
    return [fault for fault, pattern in STYLE.items() if re.search(pattern, prose)]


def findings_of(test, cache):
    """Runs the file as each of its %check lines does."""
    for line in re.findall(r"RUN: %check %s(.*)", test.read_text(errors="replace")):
        own, _, flags = line.replace("%S", shlex.quote(str(test.parent))).partition(" -- ")
        words = shlex.split(own)
        options = dict(value.split("=", 1) for key, value in zip(words, words[1:]) if key == "--option")
        done = subprocess.run(["opencl-tidy", f"--cache-dir={cache}", "--format=json",
                               "--config=" + json.dumps({"CheckOptions": options}), test, "--", *shlex.split(flags)],
                              capture_output=True, text=True, cwd=test.parent)
        if done.returncode not in (0, 1):
            sys.exit(f"{test}: {done.stderr}")
        yield from json.loads(done.stdout)["findings"]


def faults(root):
    tests = [path for path in sorted(root.glob("test/checks/*/*.c*")) if path.parent.name != "Inputs"]
    shown = set()
    with tempfile.TemporaryDirectory() as cache:
        for test in tests:
            for finding in findings_of(test, cache):
                shown.add((test.parent.name, finding["check"]))
                for said in (finding, *finding["notes"]):
                    for fault in style_faults(said["message"]):
                        yield f"{test.relative_to(root)}:{finding['line']}: {fault}: {said['message']}"

    listed = (root / "checks/rules/Checks.def").read_text()
    checks = re.findall(r'^\w*CHECK\(\w+,\s*"opencl-([\w-]+)",\s*"(.*)"', listed, re.MULTILINE)
    if not checks:
        yield "Checks.def lists no checks"
    for name, summary in checks:
        if not re.fullmatch(r"Finds .*\.", summary):
            yield f"the summary of opencl-{name} is not a sentence that starts with 'Finds'"
        if not (root / f"docs/checks/opencl-{name}.md").is_file():
            yield f"opencl-{name} has no page in docs/checks"
        if (name, f"opencl-{name}") not in shown:
            yield f"no test in test/checks/{name} makes opencl-{name} report"
    for path in (*tests, *root.glob("docs/checks/*.md"), *root.glob("checks/rules/*.cpp")):
        if "TODO:" in path.read_text(errors="replace"):
            yield f"{path.relative_to(root)} still has a TODO"


if __name__ == "__main__":
    sys.exit("\n".join(dict.fromkeys(faults(Path(sys.argv[1]).resolve()))) or 0)
