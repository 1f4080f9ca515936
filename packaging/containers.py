"""Packs the staged tree as an archive and as a wheel."""

import platform
import shutil
import sys
from pathlib import Path

from cmake_build import Build
from commands import run
from portability import GLIBC

MACHINE = platform.machine()
WHEEL_TAG = f"py3-none-manylinux_{GLIBC[0]}_{GLIBC[1]}_{MACHINE}"
# Higher presets take several times as long, and CI packs on every run.
XZ = "xz --threads=0" + (" --x86" if MACHINE == "x86_64" else "") + " --lzma2=preset=1"


def tree_name(build: Build) -> str:
    return f"opencl-tidy-{build.version}-linux-{MACHINE}"


def write_archive(tree: Path, scratch: Path) -> Path:
    archive = scratch / f"{tree.name}.tar.xz"
    run("tar", "--create", "--force-local", "--file", archive, "--use-compress-program", XZ, "--sort=name",
        "--owner=0", "--group=0", "--numeric-owner", "--directory", tree.parent, tree.name)
    return archive


def write_wheel(build: Build, tree: Path, scratch: Path) -> Path:
    """An installer puts `scripts` in PREFIX/bin and `data` in PREFIX, which is the archive's layout again."""
    name = f"opencl_tidy-{build.version}"
    root = scratch / "wheel"
    for folder in tree.iterdir():
        place = "scripts" if folder.name == "bin" else f"data/{folder.name}"
        shutil.copytree(folder, root / f"{name}.data" / place)
    info = root / f"{name}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: opencl-tidy\nVersion: {build.version}\nSummary: {build.summary}\n\n"
        "The commands opencl-tidy and opencl-verify. The manual and the notices of third-party code\n"
        "are installed in share/doc/opencl-tidy.\n")
    (info / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: opencl-tidy\nRoot-Is-Purelib: false\nTag: {WHEEL_TAG}\n")
    run(sys.executable, "-I", "-m", "wheel", "pack", "--dest-dir", scratch, root)
    return scratch / f"{name}-{WHEEL_TAG}.whl"
