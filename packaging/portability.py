"""Holds a tree's ELF files to what every Ubuntu 22.04 provides."""

import re
from collections.abc import Iterator
from pathlib import Path

from commands import PackagingError, run

GLIBC = 2, 35

# Ubuntu 22.04 has more, but a manylinux wheel may count only on these.
SYSTEM_LIBRARIES = re.compile(r"lib[cm]\.so\.6|libgcc_s\.so\.1|libstdc\+\+\.so\.6|libz\.so\.1|ld-linux[\w-]*\.so\.\d")

# The last symbol versions of glibc 2.35, GCC 12 and zlib 1.2.11.
NEWEST = {"GLIBC": GLIBC, "GLIBCXX": (3, 4, 30), "CXXABI": (1, 3, 13), "GCC": (12, 0, 0), "ZLIB": (1, 2, 9)}


def is_provided(version: str) -> bool:
    """Versions with no number, such as GLIBC_ABI_DT_RELR and GLIBC_PRIVATE, are not."""
    match = re.fullmatch(r"([A-Z]+)_([\d.]+)", version)
    return match is not None and tuple(map(int, match[2].split("."))) <= NEWEST.get(match[1], ())


def is_elf(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def is_bundled(library: str, file: Path, dynamic: str) -> bool:
    """A copy counts only where the file's RUNPATH leads to it."""
    folders = ":".join(re.findall(r"\(RUNPATH\).*\[(.*)\]", dynamic)).split(":")
    return any(Path(folder.replace("$ORIGIN", str(file.parent)), library).is_file()
               for folder in folders if folder.startswith("$ORIGIN"))


def faults_of(file: Path) -> Iterator[str]:
    dynamic = run("readelf", "--wide", "--dynamic", "--version-info", "--dyn-syms", file)
    for library in re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic):
        if not SYSTEM_LIBRARIES.fullmatch(library) and not is_bundled(library, file, dynamic):
            yield f"needs {library}, which is neither bundled nor part of every system"
    for library, entries in re.findall(r"File: (\S+).*\n((?:.*Name: .*\n)*)", dynamic):
        for version in re.findall(r"Name: (\S+)", entries):
            if SYSTEM_LIBRARIES.fullmatch(library) and not is_provided(version):
                symbols = re.findall(rf"(\S+)@{re.escape(version)} ", dynamic)
                yield f"needs {version} of {library}" + (f", for {', '.join(symbols)}" if symbols else "")


def check_portability(tree: Path) -> None:
    faults = [f"  {file.relative_to(tree)} {fault}" for file in sorted(tree.rglob("*"))
              if file.is_file() and is_elf(file) for fault in faults_of(file)]
    if faults:
        raise PackagingError("\n".join(["these would not start on Ubuntu 22.04 (glibc 2.35, libstdc++ 12):", *faults]))
