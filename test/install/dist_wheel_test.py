"""Installs the wheel into a fresh virtual environment, uses it, and removes it."""

import os
import sys

from dist_support import WHEEL, InScratch, run


class Wheel(InScratch):
    def test_the_tag(self):
        self.assertRegex(WHEEL.name, rf"^opencl_tidy-[\d.]+-py3-none-manylinux_2_35_{os.uname().machine}\.whl$")

    def test_from_install_to_uninstall(self):
        venv = self.scratch / "venv"
        # Installing pip into the environment would take longer than all the rest.
        run(sys.executable, "-m", "venv", "--without-pip", venv)
        pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check",
               "--python", venv / "bin/python"]
        # pip takes the whole of lib/ away if no other package has a file there.
        (next(venv.glob("lib/*/site-packages")) / "neighbour.py").touch()
        before = set(venv.rglob("*"))
        run(*pip, "install", "--no-index", WHEEL)

        # A subtest that is skipped leaves the others to run.
        with self.subTest("lints where there is no Python"):
            self.assert_binds_the_kernel(venv / "bin/opencl-tidy", "launch.c")
        with self.subTest("confirms"):
            self.assert_confirms(venv / "bin/opencl-tidy")
        self.assert_loads_the_layer(venv / "bin/opencl-tidy")
        self.assertIn("opencl-verify ", run(venv / "bin/opencl-verify", "--version"))
        self.assertTrue((venv / "share/doc/opencl-tidy/third-party/llvm.txt").is_file())

        run(*pip, "uninstall", "--yes", "opencl-tidy")
        self.assertEqual(set(venv.rglob("*")) - {venv / "share", venv / "share/doc"}, before)
