"""Lays out the tree that both the archive and the wheel hold."""

import shutil
from pathlib import Path

from cmake_build import Build
from commands import PackagingError, run
from notices import write_notices

MANUAL = Path(__file__).resolve().parent.parent / "docs"
# checks/frontend/Resources.cpp looks here.
PRIVATE = "lib/opencl-tidy"
PROGRAMS = "bin/opencl-tidy", "bin/opencl-verify"
LAYER = "lib/libOpenCLVerifyLayer.so"
# Taken from their packages and not from the search path, where a vendor's loader may come first.
LIBRARIES = {"libz3.so.4": "libz3-4", "libzstd.so.1": "libzstd1", "libOpenCL.so.1": "ocl-icd-libopencl1"}
KHRONOS_PACKAGES = "opencl-c-headers", "opencl-clhpp-headers"


def files_of(*packages: str) -> list[Path]:
    return [Path(line) for line in run("dpkg-query", "--listfiles", *packages).splitlines()]


def add_programs(build: Build, tree: Path) -> None:
    for name in *PROGRAMS, LAYER:
        if not (build.folder / name).is_file():
            raise PackagingError(f"{build.folder / name} has not been built")
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        run("strip", "--strip-unneeded", "-o", tree / name, build.folder / name)
    # The layer gets none: it lives in the user's program, with that program's loader.
    for name in PROGRAMS:
        run("patchelf", "--set-rpath", f"$ORIGIN/../{PRIVATE}", tree / name)


def add_libraries(folder: Path) -> None:
    for name, package in LIBRARIES.items():
        found = [file for file in files_of(package) if file.name == name]
        if not found:
            raise PackagingError(f"the Debian package {package} does not hold {name}")
        shutil.copyfile(found[0], folder / name)


def add_headers(build: Build, folder: Path) -> None:
    shutil.copytree(build.llvm_prefix / "lib/clang" / build.llvm_version / "include", folder / "clang/include")
    (folder / "include/CL").mkdir(parents=True)
    for file in files_of(*KHRONOS_PACKAGES):
        if file.parent == Path("/usr/include/CL"):
            shutil.copyfile(file, folder / "include/CL" / file.name)


def stage(build: Build, tree: Path) -> None:
    """Links are followed, because a wheel cannot hold them."""
    add_programs(build, tree)
    add_headers(build, tree / PRIVATE)
    add_libraries(tree / PRIVATE)
    shutil.copytree(MANUAL, tree / "share/doc/opencl-tidy")
    write_notices(build, tree / "share/doc/opencl-tidy/third-party")
    # Everyone may use the result, whatever the builder's umask is.
    run("chmod", "-R", "u=rwX,go=rX", tree)
