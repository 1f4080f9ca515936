"""Tests the pages of the checks: check_pages.py LIST_OF_CHECKS FOLDER."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HEADINGS = ["What it finds", "Why it matters", "Bad", "Good", "Limits", "Options"]
LIBRARY = "#include <stdlib.h>\n#include <string.h>\n"
PRELUDES = {
    "c": "#include <CL/cl.h>\n" + LIBRARY,
    "cpp": "#define CL_HPP_ENABLE_EXCEPTIONS\n#include <CL/opencl.hpp>\n" + LIBRARY,
}


def checks_fired(language, code, options):
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, f"example.{language}")
        source.write_text(PRELUDES[language] + code)
        # The driver forgives old C, which an example should not need.
        subprocess.run(["clang", "-fsyntax-only", "-Wno-#pragma-messages", str(source)], check=True)
        config = "--config=" + json.dumps({"CheckOptions": options})
        done = subprocess.run(["opencl-tidy", "--no-cache", config, "--format=json", str(source), "--"],
                              capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    report = json.loads(done.stdout)
    if report["summary"]["calls"] == 0:
        sys.exit(f"this example makes no OpenCL call:\n{code}")
    return {finding["check"] for finding in report["findings"]}


def faults_of(page):
    title, *parts = re.split(r"^## (.*)\n", page.read_text(), flags=re.MULTILINE)
    if not title.startswith(f"# {page.stem}\n"):
        yield f"the title is not '# {page.stem}'"
    if parts[::2] != HEADINGS:
        yield f"the headings are {parts[::2]}, not {HEADINGS}"
        return
    sections = dict(zip(parts[::2], parts[1::2]))
    options = dict(re.findall(r"^With `(.*): (.*)`:$", sections["Bad"], flags=re.MULTILINE))
    for heading, wanted in (("Bad", {page.stem}), ("Good", set())):
        blocks = re.findall(r"^```(c|cpp)\n(.*?)^```$", sections[heading], flags=re.MULTILINE | re.DOTALL)
        if len(blocks) != 1:
            yield f"{heading} has {len(blocks)} examples, not one"
        elif (fired := checks_fired(*blocks[0], options)) != wanted:
            yield f"{heading} gets {sorted(fired)}, not {sorted(wanted)}"


def main():
    checks = set(re.findall(r"opencl-[\w-]+", Path(sys.argv[1]).read_text()))
    pages = {page.stem: page for page in Path(sys.argv[2]).glob("opencl-*.md")}
    faults = [] if checks else ["the plugin lists no checks"]
    faults += [f"{check} has no page" for check in sorted(checks - pages.keys())]
    faults += [f"{name}.md describes no check" for name in sorted(pages.keys() - checks)]
    faults += [f"{name}.md: {fault}" for name in sorted(checks & pages.keys()) for fault in faults_of(pages[name])]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
