"""The lit suite. Run it through ctest, or give lit a path under build/test."""

import os
import shlex
import shutil
import sys

import lit.formats

config.name = "opencl-tidy"
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".c", ".cpp", ".test"]
config.excludes = ["Inputs", "unit"]

# opencl-tidy, opencl-verify, clang-tidy, FileCheck, not and split-file go by their plain names.
config.environment["PATH"] = os.pathsep.join([config.tools_dir, config.llvm_tools_dir, os.environ["PATH"]])
# Neither the driver's cache nor PoCL's belongs in the user's home.
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

programs = {"chromium": "chromium", "dpkg": "dpkg-shlibdeps", "neovim": "nvim", "verifier": "opencl-verify"}
for feature, program in programs.items():
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(feature)

# The archive and the wheel are made from Debian's packages, and from a driver that has Clang linked in.
build_dir = os.path.dirname(config.test_exec_root)
with open(os.path.join(build_dir, "CMakeCache.txt")) as cache:
    if "OPENCL_TIDY_STATIC_CLANG:BOOL=ON\n" in cache and {"dpkg", "verifier"} <= config.available_features:
        config.available_features.add("dist")


def command(*words):
    return " ".join(shlex.quote(word) for word in words)


def script(name, *arguments):
    return command(sys.executable, os.path.join(config.test_source_root, "tools", name), *arguments)


config.substitutions += [
    ("%check", script("check.py", "--plugin", config.plugin)),
    ("%exits", script("exits.py")),
    ("%clang-tidy", command("clang-tidy", "--load", config.plugin)),
    ("%docs", command(os.path.join(os.path.dirname(config.test_source_root), "docs"))),
    ("%tools", command(config.tools_dir)),
    ("%build", command(build_dir)),
    ("%python", command(sys.executable)),
    # The one that sees Debian's python3-* packages.
    ("%debian-python", "/usr/bin/python3"),
    ("%cc", command(config.c_compiler)),
]
