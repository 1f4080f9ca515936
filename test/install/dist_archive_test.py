"""Unpacks the archive, inspects it, and uses it."""

import os
import re
import shutil

from dist_support import ARCHIVE, InScratch, run


class Archive(InScratch):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.scratch / "opt").mkdir()
        cls.listing = run("tar", "-xvvf", ARCHIVE, "--numeric-owner", "-C", cls.scratch / "opt")
        [cls.top] = (cls.scratch / "opt").iterdir()
        cls.driver = cls.top / "bin/opencl-tidy"
        cls.binaries = [*cls.top.glob("bin/*"), *cls.top.glob("lib/**/*.so*")]

    def test_the_names(self):
        version = run(self.driver, "--version").split()[1]
        self.assertEqual(self.top.name, f"opencl-tidy-{version}-linux-{os.uname().machine}")
        self.assertEqual(ARCHIVE.name, f"{self.top.name}.tar.xz")
        self.assertEqual({file.name for file in self.binaries}, {
            "opencl-tidy", "opencl-verify", "libOpenCLVerifyLayer.so", "libz3.so.4", "libzstd.so.1", "libOpenCL.so.1"})
        self.assertTrue((self.top / "share/doc/opencl-tidy/usage.md").is_file())

    def test_there_are_no_links_and_all_may_read(self):
        self.assertEqual({tuple(line.split()[:2]) for line in self.listing.splitlines()},
                         {("drwxr-xr-x", "0/0"), ("-rwxr-xr-x", "0/0"), ("-rw-r--r--", "0/0")})

    def test_the_symbol_versions_are_those_of_ubuntu_22_04(self):
        headers = run("objdump", "--private-headers", *self.binaries)
        for family, limit in ("GLIBC", [2, 35]), ("GLIBCXX", [3, 4, 30]), ("CXXABI", [1, 3, 13]):
            versions = [[int(part) for part in text.split(".")] for text in re.findall(rf" {family}_(\S+)", headers)]
            self.assertLessEqual(max(versions), limit, family)

    def test_the_binaries_are_stripped_and_search_only_the_tree(self):
        output = run("readelf", "--wide", "--sections", "--dynamic", *self.binaries)
        self.assertNotRegex(output, r"\.symtab|\.debug_info")
        self.assertEqual(re.findall(r"PATH\).*\[(.*)\]", output), ["$ORIGIN/../lib/opencl-tidy"] * 2)

    def test_the_notices(self):
        folder = self.top / "share/doc/opencl-tidy/third-party"
        index = (folder / "README.txt").read_text()
        for name, words in {
            "llvm": "LLVM Exceptions", "clang": "LLVM Exceptions", "unicode": "Unicode, Inc.", "z3": "Microsoft",
            "zstd": "Yann Collet", "ocl-icd": "Brice Videau", "opencl-headers": "Khronos", "opencl-clhpp": "Khronos",
            "nlohmann-json": "Niels Lohmann", "cli11": "Henry Schreiner", "xxhash": "Yann Collet",
            "gcc-runtime": "GCC RUNTIME LIBRARY EXCEPTION",
        }.items():
            with self.subTest(name):
                text = (folder / f"{name}.txt").read_text("utf-8")
                self.assertIn(words, text)
                self.assertIn(f"\n{name}.txt: ", index)
                for licence in re.findall(r"common-licenses/([^\s'\",;)]+)", text):
                    self.assertTrue((folder / "common-licenses" / licence.rstrip(".")).is_file(), licence)
        self.assertIn("Apache License", (folder / "common-licenses/Apache-2.0").read_text())
        for library in self.top.glob("lib/opencl-tidy/*.so*"):
            self.assertIn(str(library.relative_to(self.top)), index)

    def test_c(self):
        self.assert_binds_the_kernel(self.driver, "launch.c")

    def test_the_cpp_bindings(self):
        self.assert_binds_the_kernel(self.driver, "launch.cpp")

    def test_the_sandbox_leaves_only_the_bundled_headers(self):
        for index, (folder, header) in enumerate([("clang", "stddef.h"), ("include", "CL/cl.h")]):
            copy = self.scratch / f"incomplete {index}"
            shutil.copytree(self.top, copy, copy_function=os.link)
            shutil.rmtree(copy / "lib/opencl-tidy" / folder)
            output = self.on_bare_system(copy / "bin/opencl-tidy", "launch.c", "--", status=2)
            self.assertIn(f"'{header}' file not found", output)

    def test_the_users_own_headers_come_first(self):
        (self.scratch / "sdk/CL").mkdir(parents=True)
        (self.scratch / "sdk/CL/cl.h").write_text('#include "only-in-the-sdk.h"\n')
        output = self.on_bare_system(self.driver, "launch.c", "--", "-idirafter", "sdk", status=2)
        self.assertIn("'only-in-the-sdk.h' file not found", output)

    def test_through_a_link(self):
        link = self.scratch / "link"
        link.symlink_to(self.driver.relative_to(self.scratch))
        self.assert_binds_the_kernel(link, "launch.c")
        self.assert_confirms(link)

    def test_the_verifier_starts_with_no_opencl(self):
        output = self.on_bare_system(self.driver, "--verify", "launch.c", "--", status=1)
        self.assertIn("no OpenCL device", output)

    def test_the_verifier_finds_its_layer(self):
        self.assert_loads_the_layer(self.driver)
