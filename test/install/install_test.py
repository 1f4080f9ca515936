"""Installs and packages the build, and uses the result from a folder outside the checkout."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent


def run(*command, succeeds=True, **options):
    """Returns all that the command printed."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert (done.returncode == 0) == succeeds, f"{command} ended with {done.returncode}:\n{done.stdout}"
    return done.stdout


class Installed:
    """What holds of any installation. A subclass says how it is made."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.prefix = cls.install()

    def test_the_main_job(self):
        run(HERE / "main-job.sh", self.prefix)

    def test_the_plugin_loads(self):
        [plugin] = self.prefix.rglob("libOpenCLTidy.so")
        self.assertIn("opencl-byte-offset", run("clang-tidy", "--load", plugin, "--checks=opencl-*", "--list-checks"))

    def test_nothing_is_loaded_from_the_build(self):
        for file in [*self.prefix.glob("bin/*"), *self.prefix.rglob("*.so")]:
            self.assertNotIn(str(BUILD), run("readelf", "--dynamic", file), file)


class Prefix(Installed, unittest.TestCase):
    @classmethod
    def install(cls):
        run("cmake", "--install", BUILD, "--prefix", cls.scratch / "first")
        return (cls.scratch / "first").rename(cls.scratch / "moved here")

    def test_the_cmake_package(self):
        for generator in "Ninja", "Unix Makefiles":
            with self.subTest(generator):
                self.use_cmake_package(generator)

    def use_cmake_package(self, generator):
        source, build = self.scratch / f"{generator} source", self.scratch / f"{generator} build"
        shutil.copytree(HERE / "Inputs/project", source)
        configure = ["cmake", "-S", source, "-B", build, "-G", generator, f"-DCMAKE_PREFIX_PATH={self.prefix}"]

        # The offset and its use are in two files. The other target's bug is not asked about.
        run(*configure)
        output = run("cmake", "--build", build, succeeds=False)
        self.assertEqual(re.findall(r"(\w+\.c):\d+:\d+: warning: .* \[(.*)\]", output),
                         [("shift.c", "opencl-byte-offset")], output)
        self.assertIn("opencl-tidy: 3 files", output)

        run(*configure, "-DLINT_OPTIONS=--fail-on=never")
        self.assertIn("[opencl-byte-offset]", run("cmake", "--build", build))

        run(*configure, "-DLINT_OPTIONS=", "-DSKIPPED_BYTES=0")
        self.assertNotIn("warning:", run("cmake", "--build", build))


class Packages(Installed, unittest.TestCase):
    @classmethod
    def install(cls):
        run("cpack", "-B", cls.scratch, cwd=BUILD)
        cls.packages = {file.name.split("_")[0]: file for file in cls.scratch.glob("*.deb")}
        for package in cls.packages.values():
            run("dpkg-deb", "--extract", package, cls.scratch / "root")
        return cls.scratch / "root/usr"

    def depends(self, package):
        return set(re.findall(r"(?:^|[,|] )([\w.+-]+)", run("dpkg-deb", "--field", self.packages[package], "Depends")))

    def test_there_are_two(self):
        self.assertEqual(set(self.packages), {"opencl-tidy", "opencl-verify"})

    def test_the_analyzer_depends_on_its_libraries_and_the_builtin_headers(self):
        files = [Path(run("clang", "-print-resource-dir").strip(), "include/opencl-c-base.h")]
        for program in "opencl-tidy", "opencl-clang-tidy", "opencl-clangd":
            program = self.prefix / "bin" / program
            places = dict(re.findall(r"(\S+) => (\S+)", run("ldd", program)))
            needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "--dynamic", program))
            files += [places[name] for name in needed if re.search("clang-cpp|LLVM|grpc|protobuf", name)]
        owners = {run("dpkg-query", "--search", os.path.realpath(file)).split(":")[0] for file in files}
        self.assertGreaterEqual(len(owners), 3)
        self.assertLessEqual(owners, self.depends("opencl-tidy"))

    def test_the_verifier_needs_no_llvm(self):
        depends = self.depends("opencl-verify")
        self.assertIn("ocl-icd-libopencl1", depends)
        self.assertEqual([name for name in depends if re.search("llvm|clang|pocl|tidy", name)], [])
        contents = run("dpkg-deb", "--contents", self.packages["opencl-verify"])
        self.assertEqual(re.findall(r"/bin/(.+)", contents), ["opencl-verify"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    args, rest = parser.parse_known_args()
    BUILD = args.build
    unittest.main(argv=[sys.argv[0], "--verbose", *rest])
