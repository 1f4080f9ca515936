"""Packs a build's opencl-tidy and opencl-verify as an archive and a wheel that need no LLVM."""

import argparse
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cmake_build import Build, read_build
from commands import PackagingError
from containers import tree_name, write_archive, write_wheel
from portability import check_portability
from staging import stage


def pack(build: Build, output: Path) -> list[Path]:
    output.mkdir(parents=True, exist_ok=True)
    # An earlier result must not pass for this build's, should this one fail.
    for old in *output.glob("opencl-tidy-*-linux-*.tar.xz"), *output.glob("opencl_tidy-*.whl"):
        old.unlink()
    with tempfile.TemporaryDirectory(dir=output) as folder, ThreadPoolExecutor() as pool:
        scratch = Path(folder).resolve()
        tree = scratch / tree_name(build)
        stage(build, tree)
        check_portability(tree)
        jobs = pool.submit(write_archive, tree, scratch), pool.submit(write_wheel, build, tree, scratch)
        files = [job.result() for job in jobs]
        return [file.rename(output / file.name) for file in files]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--output", type=Path, required=True, help="the folder that gets the two files")
    args = parser.parse_args()
    try:
        print(*pack(read_build(args.build), args.output), sep="\n")
    except (PackagingError, OSError) as error:
        sys.exit(f"dist: {error}")


if __name__ == "__main__":
    main()
