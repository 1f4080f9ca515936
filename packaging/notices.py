"""Copies the licence notices of the third-party code that is shipped."""

import re
import shutil
from pathlib import Path

from cmake_build import Build
from commands import PackagingError

COMMON_LICENCES = Path("/usr/share/common-licenses")


def components(build: Build) -> list[tuple[str, str, str]]:
    """Each one's name, its Debian package, and where it is in the tree."""
    return [
        ("llvm", f"llvm-{build.llvm_version}-dev", "linked into opencl-tidy"),
        ("clang", f"libclang-common-{build.llvm_version}-dev", "linked into opencl-tidy; lib/opencl-tidy/clang"),
        ("z3", "libz3-4", "lib/opencl-tidy/libz3.so.4"),
        ("zstd", "libzstd1", "lib/opencl-tidy/libzstd.so.1"),
        ("ocl-icd", "ocl-icd-libopencl1", "lib/opencl-tidy/libOpenCL.so.1"),
        ("opencl-headers", "opencl-c-headers", "lib/opencl-tidy/include/CL/*.h"),
        ("opencl-clhpp", "opencl-clhpp-headers", "lib/opencl-tidy/include/CL/*.hpp"),
        ("nlohmann-json", "nlohmann-json3-dev", "compiled into opencl-verify"),
        ("cli11", "libcli11-dev", "compiled into opencl-verify"),
        ("xxhash", "libxxhash-dev", "compiled into opencl-tidy and opencl-verify"),
        ("gcc-runtime", "libstdc++6", "linked into opencl-verify and libOpenCLVerifyLayer.so"),
    ]


def unicode_notice(build: Build) -> str:
    """LLVM's conversions of UTF ask for a notice that Debian's copyright file lacks."""
    header = build.llvm_prefix / "include/llvm/Support/ConvertUTF.h"
    match = re.search(r"^ \* Copyright .*? Unicode, Inc\..*?(?=^ \*/)", header.read_text("utf-8"), re.M | re.S)
    if not match:
        raise PackagingError(f"{header} no longer holds Unicode's notice")
    return re.sub(r"^ \* ?", "", match[0], flags=re.MULTILINE)


def write_notices(build: Build, folder: Path) -> None:
    (folder / COMMON_LICENCES.name).mkdir(parents=True)
    index = ["Third-party code in this distribution. Where a notice refers to",
             f"{COMMON_LICENCES}, the text is in {COMMON_LICENCES.name}/ here.", ""]
    for name, package, place in components(build):
        notice = Path("/usr/share/doc", package, "copyright")
        if not notice.is_file():
            raise PackagingError(f"the notice of {name} is missing: {notice}, of the Debian package {package}")
        shutil.copyfile(notice, folder / f"{name}.txt")
        for licence in re.findall(rf"{COMMON_LICENCES}/([\w.+-]*\w)", notice.read_text("utf-8")):
            shutil.copyfile(COMMON_LICENCES / licence, folder / COMMON_LICENCES.name / licence)
        index.append(f"{name}.txt: {place} (Debian's {package})")
    (folder / "unicode.txt").write_text(unicode_notice(build), "utf-8")
    index.append("unicode.txt: linked into opencl-tidy, as part of LLVM")
    (folder / "README.txt").write_text("\n".join(index) + "\n")
