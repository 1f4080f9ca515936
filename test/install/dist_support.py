"""What the tests of the archive, the wheel and the action share. $DIST is the folder that holds the files."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
[ARCHIVE] = Path(os.environ["DIST"]).glob("*.tar.xz")
[WHEEL] = Path(os.environ["DIST"]).glob("*.whl")
KERNEL_FINDING = "parameter 'by' of kernel 'scale' is 'float' of 4 bytes, but gets 'double' of 8"


def run(*command, status=0, **options):
    """Returns all that the command printed."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == status, f"{command} ended with {done.returncode}, not {status}:\n{done.stdout}"
    return done.stdout


def system_library(name):
    return Path(run("cc", f"-print-file-name={name}").strip()).resolve()


def sandbox(*mounts):
    """Returns the start of a command, or skips the test."""
    probe = subprocess.run(["bwrap", "--ro-bind", "/", "/", "--proc", "/proc", "true"], capture_output=True, text=True)
    if probe.returncode != 0:
        raise unittest.SkipTest(f"this machine refuses namespaces: {probe.stderr.strip()}")
    return [shutil.which("bwrap"), *mounts]


class InScratch(unittest.TestCase):
    """Has a folder with a space in its name, which holds the programs to lint."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="with space ")
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name).resolve()
        shutil.copytree(HERE / "Inputs/dist", cls.scratch, dirs_exist_ok=True)
        shutil.copy(ROOT / "docs/examples/histogram.c", cls.scratch)

    def on_bare_system(self, *command, status):
        """Runs where there is nothing but the C and C++ libraries, their headers, and zlib."""
        mounts = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--bind", self.scratch, self.scratch]
        [interpreter] = re.findall(r"interpreter: (.*)\]", run("readelf", "--segments", "/bin/sh"))
        mounts += ["--ro-bind", interpreter, interpreter]
        for name in "libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1", "libz.so.1":
            mounts += ["--ro-bind", system_library(name), f"/usr/lib/{name}"]
        for folder in "/usr/include", "/usr/lib/gcc":
            mounts += ["--ro-bind", folder, folder]
        mounts += ["--tmpfs", "/usr/include/CL", "--tmpfs", "/usr/include/clang"]
        return run(*sandbox(*mounts), *command, status=status, cwd=self.scratch, env={"HOME": "/tmp"})

    def with_only_a_driver(self, *command, status):
        """Hides the build's LLVM, OpenCL's headers and the loader. PoCL keeps the older LLVM that is its own."""
        llvm = Path(run("llvm-config", "--prefix").strip())
        mounts = ["--dev-bind", "/", "/", "--tmpfs", llvm, "--tmpfs", "/usr/include/CL",
                  "--ro-bind", "/dev/null", system_library("libOpenCL.so.1")]
        return run(*sandbox(*mounts), *command, status=status, cwd=self.scratch,
                   env={**os.environ, "PATH": "/usr/bin:/bin"})

    def assert_binds_the_kernel(self, driver, source):
        output = self.on_bare_system(driver, source, "--", status=1)
        self.assertEqual(re.findall(r"(?:warning|error): (.*)", output), [f"{KERNEL_FINDING} [opencl-kernel-arg]"])

    def assert_confirms(self, driver):
        output = self.with_only_a_driver(driver, "--verify", "histogram.c", "--", status=1)
        self.assertIn("3 findings (3 confirmed)", output)

    def assert_loads_the_layer(self, driver):
        run("cc", "-g", "histogram.c", "-lOpenCL", "-o", "histogram", cwd=self.scratch)
        output = run(driver, "--verify-with=./histogram", "--fail-on=observed", "histogram.c", "--",
                     status=1, cwd=self.scratch, env={**os.environ, "PATH": "/usr/bin:/bin"})
        self.assertIn("2 observed in the run", output)
