"""Runs the steps of action.yml as a runner does."""

import hashlib
import json
import os
import re
import tempfile
from pathlib import Path

import yaml

from dist_support import ARCHIVE, KERNEL_FINDING, ROOT, InScratch, run

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
UNPACK, LINT = ACTION["runs"]["steps"]


class Job:
    def __init__(self, workspace):
        self.workspace = workspace
        self.temp = Path(tempfile.mkdtemp(dir=workspace))
        self.path_file = self.temp / "path"
        self.path_file.touch()

    def step(self, step, status, **given):
        inputs = {name: about.get("default", "") for name, about in ACTION["inputs"].items()}
        inputs |= {name.replace("_", "-"): str(value) for name, value in given.items()}
        env = {name: re.sub(r"\$\{\{ inputs\.([\w-]+) \}\}", lambda match: inputs[match[1]], value)
               for name, value in step["env"].items()}
        env |= {"PATH": ":".join([*self.path_file.read_text().splitlines(), "/usr/bin", "/bin"]), "HOME": self.temp,
                "GITHUB_ACTION_PATH": ROOT, "GITHUB_PATH": self.path_file, "RUNNER_TEMP": self.temp}
        return run(step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"],
                   status=status, cwd=self.workspace, env=env)


class Action(InScratch):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for folder in "build", "other build":
            (cls.scratch / folder).mkdir()
        for folder, source in ("build", "launch.c"), ("other build", "histogram.c"):
            (cls.scratch / folder / "compile_commands.json").write_text(
                json.dumps([{"directory": str(cls.scratch), "file": source, "arguments": ["cc", "-c", source]}]))
        (cls.scratch / "local copy.tar.xz").symlink_to(ARCHIVE)
        cls.job = Job(cls.scratch)
        cls.job.step(UNPACK, 0, archive="local copy.tar.xz")

    def test_no_input_is_pasted_into_a_script(self):
        for step in UNPACK, LINT:
            self.assertNotIn("${{", step["run"])

    def test_a_finding_is_annotated_and_fails(self):
        self.assertRegex(self.job.step(LINT, 1), rf"(?m)^::error file=launch\.c,line=17,.*::{KERNEL_FINDING}")

    def test_a_url_with_a_checksum(self):
        job = Job(self.scratch)
        job.step(UNPACK, 0, archive=ARCHIVE.as_uri(), sha256=hashlib.sha256(ARCHIVE.read_bytes()).hexdigest().upper())
        self.assertEqual(job.step(LINT, 1, build_dir="other build").count(" file=histogram.c"), 3)

    def test_arguments_may_be_quoted_and_span_lines(self):
        output = self.job.step(LINT, 0, build_dir="other build",
                               args="--fail-on=never\n--config='{Checks: \"-*,opencl-byte-offset\"}'\n")
        self.assertEqual(output.count("::error"), 1)

    def test_arguments_are_not_expanded(self):
        name = "$HOME *.c"
        os.link(self.scratch / "launch.c", self.scratch / name)
        self.assertIn(f"::error file={name},", self.job.step(LINT, 1, build_dir="", args=f'"{name}" --'))

    def test_what_cannot_be_analysed_fails_with_2(self):
        self.assertIn("nowhere", self.job.step(LINT, 2, build_dir="nowhere"))
        self.assertRegex(self.job.step(LINT, 2, args="--checks='-*"), "::error .*is a quote left open")

    def test_a_bad_archive_is_named_and_not_used(self):
        run("tar", "-cJf", "other.tar.xz", "build", cwd=self.scratch)
        for inputs, message in [
            ({}, "the input 'archive' is empty"),
            ({"archive": "absent.tar.xz"}, "there is no file absent.tar.xz"),
            ({"archive": (self.scratch / "absent.tar.xz").as_uri()}, "cannot download file://"),
            ({"archive": ARCHIVE, "sha256": "0" * 64}, "the SHA-256 of .* is [0-9a-f]{64}, not 0{64}"),
            ({"archive": "launch.c"}, "cannot unpack launch.c"),
            ({"archive": "other.tar.xz"}, "other.tar.xz holds no bin/opencl-tidy"),
        ]:
            with self.subTest(message):
                job = Job(self.scratch)
                self.assertRegex(job.step(UNPACK, 2, **inputs), f"(?m)^::error .*::{message}")
                self.assertEqual(job.path_file.read_text(), "")
