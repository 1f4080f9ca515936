"""opencl-clangd as an editor meets it, in a project that `opencl-tidy --init` has set up."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from lsp import Document, Server


def codes(document):
    return [diagnostic["code"] for diagnostic in document.diagnostics()]


class Clangd(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve() / "my project"
        shutil.copytree(Path(__file__).parent / "Inputs", self.root)
        subprocess.run(["opencl-tidy", "--init"], cwd=self.root, check=True, capture_output=True)
        self.server = Server(["opencl-clangd", "--log=error", "-j=2"], self.root)
        self.addCleanup(self.server.process.kill)

    def tearDown(self):
        self.assertEqual(self.server.stop(), 0)

    def open(self, name):
        return Document(self.server, self.root / name)

    def fix(self, document):
        [finding] = document.diagnostics()
        [action] = [action for action in document.actions(finding["range"], [finding])
                    if action.get("isPreferred")]
        document.apply(action)

    def test_the_fix_removes_the_finding_and_an_edit_brings_it_back(self):
        shift = self.open("shift.c")
        buggy = shift.text
        [finding] = shift.diagnostics()
        self.assertEqual(finding["code"], "opencl-byte-offset")
        self.assertEqual(shift.offset(finding["range"]["start"]), buggy.index("1, 0, 3"))
        self.fix(shift)
        self.assertEqual(shift.text, buggy.replace("to, 1,", "to, sizeof(cl_int),"))
        self.assertEqual(codes(shift), [])
        shift.change("\n\n" + buggy)
        [moved] = shift.diagnostics()
        self.assertEqual(moved["range"]["start"]["line"], finding["range"]["start"]["line"] + 2)

    def test_the_bindings_are_understood_from_the_preamble(self):
        upload = self.open("upload.cpp")
        self.assertEqual(codes(upload), ["opencl-missing-sizeof"])
        self.fix(upload)
        self.assertIn("sizeof(float), data.data()", upload.text)
        self.assertEqual(codes(upload), [])

    def test_two_files_at_once(self):
        shift, gain = self.open("shift.c"), self.open("gain.c")
        for _ in range(5):
            for document in shift, gain:
                document.change(document.text + "\n")
            self.assertEqual(codes(gain), ["opencl-kernel-arg"])
            self.assertEqual(codes(shift), ["opencl-byte-offset"])

    def test_half_typed_code(self):
        gain = self.open("gain.c")
        whole = gain.text
        for length in range(whole.index("void gain"), whole.rindex("}"), 23):
            gain.change(whole[:length + 1])
            self.assertEqual([code for code in codes(gain) if code.startswith("opencl-")], [], gain.text)
        gain.change(whole)
        self.assertEqual(codes(gain), ["opencl-kernel-arg"])

    def test_a_half_typed_include(self):
        whole = (self.root / "shift.c").read_text()
        (self.root / "typing.c").write_text(whole.replace("<CL/cl.h>", "<CL/c"))
        typing = self.open("typing.c")
        self.assertEqual({diagnostic["source"] for diagnostic in typing.diagnostics()}, {"clang"})
        # clangd may answer from the old includes first, and again once it has read the new ones.
        typing.change(whole)
        while codes(typing) != ["opencl-byte-offset"]:
            self.server.receive()

    def test_a_note_leads_to_the_kernel_file(self):
        [finding] = self.open("gain.c").diagnostics()
        places = [(note["location"]["uri"], note["location"]["range"]["start"]["line"])
                  for note in finding["relatedInformation"]]
        self.assertIn(((self.root / "gain.cl").as_uri(), 1), places)

    def test_a_changed_kernel_is_seen_at_the_next_edit(self):
        gain, kernel = self.open("gain.c"), self.root / "gain.cl"
        self.assertEqual(codes(gain), ["opencl-kernel-arg"])
        for text, expected in [("kernel void gain(double by) {}", []),
                               ("kernel void gain(float  by) {}", ["opencl-kernel-arg"]),
                               ("kernel void gain(flo", ["opencl-program-source"])]:
            kernel.write_text(text)
            gain.change(gain.text + "\n")
            self.assertEqual(codes(gain), expected, text)

    def test_nolint(self):
        shift = self.open("shift.c")
        shift.change(shift.text.replace("NULL, NULL);", "NULL, NULL); // NOLINT(opencl-byte-offset)"))
        self.assertEqual(codes(shift), [])

    def test_a_wrapper_in_a_header_is_unseen(self):
        driver = subprocess.run(["opencl-tidy", "fetch.c", "--"], cwd=self.root, capture_output=True, text=True)
        self.assertIn("[opencl-missing-sizeof]", driver.stdout)
        self.assertEqual(codes(self.open("fetch.c")), [])

    def test_a_wrapper_in_a_header_can_be_described(self):
        with open(self.root / ".clang-tidy", "a") as config:
            config.write("CheckOptions:\n  opencl.Wrappers: download(command_queue, buffer, size, ptr)"
                         " = clEnqueueReadBuffer(blocking_read=1, offset=0)\n")
        self.assertEqual(codes(self.open("fetch.c")), ["opencl-missing-sizeof"])

    def test_it_keeps_the_refactorings_of_clangd(self):
        shift = self.open("shift.c")
        line = shift.text.splitlines().index("  if (status != CL_SUCCESS)")
        macro = {"start": {"line": line, "character": 16}, "end": {"line": line, "character": 26}}
        self.assertIn("Expand macro 'CL_SUCCESS'", [action["title"] for action in shift.actions(macro)])


if __name__ == "__main__":
    unittest.main()
