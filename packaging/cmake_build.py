"""What packaging needs to know of a CMake build."""

import re
from dataclasses import dataclass
from pathlib import Path

from commands import PackagingError

NEEDED_OPTIONS = "OPENCL_TIDY_ANALYZER", "OPENCL_TIDY_VERIFIER", "OPENCL_TIDY_STATIC_CLANG"


@dataclass(frozen=True)
class Build:
    folder: Path
    version: str
    summary: str
    llvm_version: str
    llvm_prefix: Path


def read_build(folder: Path) -> Build:
    file = folder / "CMakeCache.txt"
    if not file.is_file():
        raise PackagingError(f"{folder} is not a build folder: it has no {file.name}")
    cache = dict(re.findall(r"^(\w+):\w+=(.*)$", file.read_text(), re.MULTILINE))
    for option in NEEDED_OPTIONS:
        if cache.get(option, "").upper() not in ("ON", "TRUE", "YES", "Y", "1"):
            raise PackagingError(f"{folder} must be configured with -D{option}=ON")
    return Build(folder, cache["CMAKE_PROJECT_VERSION"], cache["CMAKE_PROJECT_DESCRIPTION"],
                 cache["OPENCL_TIDY_LLVM_VERSION"], Path(cache["Clang_DIR"]).parents[2])
