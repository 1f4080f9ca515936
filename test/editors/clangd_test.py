"""opencl-clangd as an editor meets it, in a project that `opencl-tidy --init` has set up."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from lsp import Document, Server

INPUTS = Path(__file__).parent / "Inputs"


class Session(unittest.TestCase):
    program = "opencl-clangd"

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve() / "my project"
        shutil.copytree(INPUTS, self.root)
        subprocess.run(["opencl-tidy", "--init"], cwd=self.root, check=True, capture_output=True)
        self.server = None

    def tearDown(self):
        self.assertEqual(self.server.stop(), 0)

    def start(self, *flags, **more):
        command = [self.program, "--log=error", "-j=2", "--background-index=false", *flags]
        self.server = Server(command, self.root, **more)
        self.addCleanup(self.server.process.kill)

    def open(self, name, text=None):
        if not self.server:
            self.start()
        return Document(self.server, self.root / name, text)

    def append(self, name, text):
        with open(self.root / name, "a") as file:
            file.write(text)

    def database(self, folder, *sources):
        (self.root / folder).mkdir(exist_ok=True)
        (self.root / folder / "compile_commands.json").write_text(json.dumps(
            [{"directory": str(self.root), "file": name, "command": f"c++ -c {name}"} for name in sources]))

    def fix(self, document, check):
        [finding] = document.findings(check)
        [action] = [action for action in document.actions(finding["range"], [finding]) if action.get("isPreferred")]
        document.apply(action)


class OneFile(Session):
    def test_the_fix_removes_the_finding_and_an_edit_brings_it_back(self):
        shift = self.open("shift.c")
        buggy = shift.text
        [finding] = shift.findings("byte-offset")
        self.assertEqual(shift.offset(finding["range"]["start"]), buggy.index("1, 0, 3"))
        self.fix(shift, "byte-offset")
        self.assertEqual(shift.text, buggy.replace("to, 1,", "to, sizeof(cl_int),"))
        self.assertEqual(shift.diagnostics(), [])
        shift.change("\n\n" + buggy)
        [moved] = shift.findings("byte-offset")
        self.assertEqual(moved["range"]["start"]["line"], finding["range"]["start"]["line"] + 2)

    def test_an_edit_after_wide_characters(self):
        shift = self.open("shift.c")
        shift.replace("to, 1,", "to, /* é😀 */ 4,")
        shift.replace("4, 0, 3", "2, 0, 3")
        [finding] = shift.findings("byte-offset")
        self.assertIn("so 2 points", finding["message"])
        self.assertEqual(shift.offset(finding["range"]["start"]), shift.text.index("2, 0, 3"))

    def test_an_editor_that_knows_only_commands(self):
        self.start(capabilities={})
        shift = self.open("shift.c")
        [finding] = shift.findings("byte-offset")
        self.assertIn("note: 'sums' holds", finding["message"])
        [command] = [one for one in shift.actions(finding["range"], [finding]) if one["command"] == "clangd.applyFix"]
        shift.apply({"edit": command["arguments"][0]})
        self.assertIn("to, sizeof(cl_int),", shift.text)

    def test_the_bindings(self):
        upload = self.open("upload.cpp")
        self.fix(upload, "missing-sizeof")
        self.assertIn("sizeof(float), data.data()", upload.text)

    def test_a_file_that_was_never_saved(self):
        self.open("new.c", (self.root / "fetch.c").read_text()).findings("missing-sizeof")

    def test_half_typed_code(self):
        gain = self.open("gain.c")
        gain.findings("kernel-arg")
        whole = gain.text
        gain.change(whole[:whole.rindex("clReleaseProgram") + 5])
        gain.findings()
        self.assertEqual({one["source"] for one in gain.diagnostics()}, {"clang"})
        gain.change(whole)
        gain.findings("kernel-arg")

    def test_a_note_leads_to_the_kernel_file(self):
        [finding] = self.open("gain.c").findings("kernel-arg")
        places = [(note["location"]["uri"], note["location"]["range"]["start"]["line"])
                  for note in finding["relatedInformation"]]
        self.assertIn(((self.root / "gain.cl").as_uri(), 1), places)

    def test_a_kernel_that_is_saved_or_edited(self):
        gain = self.open("gain.c")
        gain.findings("kernel-arg")
        (self.root / "gain.cl").write_text("kernel void gain(double by) {}")
        gain.findings()
        kernel = self.open("gain.cl")
        kernel.replace("double", "float")
        gain.findings("kernel-arg")
        kernel.close()
        gain.findings()

    def test_nolint(self):
        shift = self.open("shift.c")
        shift.findings("byte-offset")
        shift.replace("#include", "// NOLINTBEGIN(opencl-byte-offset)\n#include")
        shift.change(shift.text + "// NOLINTEND(opencl-byte-offset)\n")
        shift.findings()
        shift.change((self.root / "shift.c").read_text() + "// NOLINT")
        shift.findings("byte-offset")

    def test_what_clangd_is_configured_with(self):
        self.append(".clangd", "---\nCompileFlags: {Add: [-DBY=2]}\n")
        self.append(".clangd", "Diagnostics: {Suppress: [opencl-unchecked-error]}\n")
        self.append(".clang-tidy", "WarningsAsErrors: opencl-byte-*\n")
        text = (self.root / "shift.c").read_text().replace("to, 1,", "to, BY,")
        text += "void drop(cl_command_queue queue) { clFinish(queue); }"
        [finding] = self.open("shift.c", text).findings("byte-offset")
        self.assertEqual(finding["severity"], 1)

    def test_it_keeps_the_refactorings_of_clangd(self):
        shift = self.open("shift.c")
        line = shift.text.splitlines().index("  if (status != CL_SUCCESS)")
        macro = {"start": {"line": line, "character": 16}, "end": {"line": line, "character": 26}}
        self.assertIn("Expand macro 'CL_SUCCESS'", [action["title"] for action in shift.actions(macro)])


class WholeProject(Session):
    def test_wrappers_in_a_header_and_in_another_file(self):
        self.database("build", "ramp.cpp", "device.cpp")
        ramp = self.open("ramp.cpp")
        ramp.findings("kernel-arg")
        ramp.replace("2.0", "2.0f")
        ramp.findings()
        # The same macros and system headers lead to it, so the precompiled ones still serve.
        header = self.open("device.hpp")
        header.replace("sizeof(T), &value", "sizeof(double), &value")
        ramp.findings("kernel-arg")
        header.replace("sizeof(double)", "sizeof(T)")
        header.replace("    if (", "    clFinish(queue);\n    if (")
        [discard] = header.findings("unchecked-error")
        self.assertEqual(discard["severity"], 3)
        ramp.findings()
        ramp.replace('#include "device.hpp"', '#include "device.hpp"\n#include <cmath>')
        ramp.replace("2.0f", "std::sqrt(2.0)")
        ramp.findings("kernel-arg")

    def test_a_finding_in_a_header_that_is_not_open(self):
        self.database("build", "ramp.cpp", "device.cpp")
        self.append("device.hpp", "inline cl_int drain(Handle &of) { return clFinish(of.queue); }\n")
        ramp, uri = self.open("ramp.cpp"), (self.root / "device.hpp").as_uri()
        ramp.replace("made.queue = queue;", "if (drain(made)) return;")
        while not self.server.latest.get(uri):
            self.server.receive()
        self.assertEqual([one["code"] for one in self.server.latest[uri]], ["opencl-invalid-argument"])
        ramp.close()
        while self.server.latest[uri]:
            self.server.receive()

    def test_a_database_that_clangd_is_told_of(self):
        self.database("out", "ramp.cpp", "device.cpp")
        self.append(".clangd", "---\nCompileFlags: {CompilationDatabase: out}\n")
        self.open("ramp.cpp").findings("kernel-arg")

    def test_files_that_are_not_open_get_the_flags_of_clangd_too(self):
        self.database("build", "ramp.cpp", "device.cpp")
        self.append(".clangd", "---\nCompileFlags: {Add: [-DREADY, -std=c++20]}\n")
        self.append("device.hpp", "static_assert(READY && __cplusplus == 202002L);\n")
        ramp = self.open("ramp.cpp")
        ramp.findings("kernel-arg")
        device = self.root / "device.cpp"
        device.write_text(device.read_text().replace("float step", "double step"))
        ramp.findings()

    def test_a_database_on_the_command_line(self):
        self.database("out", "ramp.cpp", "device.cpp")
        self.start("--compile-commands-dir=out")
        self.open("ramp.cpp").findings("kernel-arg")


class BadAnalysis(Session):
    """opencl-clangd runs the opencl-tidy that lies beside it."""

    def replace_driver(self, script):
        self.program = shutil.copy(shutil.which("opencl-clangd"), self.root)
        (self.root / "opencl-tidy").write_text(f"#!/bin/sh\n{script}\n")
        (self.root / "opencl-tidy").chmod(0o755)

    def test_a_crash_is_told_and_outlived(self):
        self.replace_driver(f"[ -e mended ] && exec '{shutil.which('opencl-tidy')}' \"$@\"; kill -SEGV $$")
        shift = self.open("shift.c")
        while not self.server.shown:
            self.server.receive()
        self.assertEqual(self.server.shown, ["opencl-tidy: the analysis crashed (Segmentation fault)"])
        (self.root / "mended").touch()
        shift.change(shift.text + "\n")
        shift.findings("byte-offset")

    def test_one_that_never_ends_holds_nothing_up(self):
        os.mkfifo(self.root / "started")
        self.replace_driver("echo > started; exec sleep 600")
        shift = self.open("shift.c")
        shift.diagnostics()
        (self.root / "started").read_text()
        self.assertTrue(self.server.request("textDocument/documentSymbol", {"textDocument": {"uri": shift.uri}}))
        shift.change(shift.text + "int broken = ;")
        self.assertEqual([one["code"] for one in shift.diagnostics()], ["expected_expression"])


if __name__ == "__main__":
    unittest.main()
