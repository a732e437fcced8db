"""What a host spends its time on, against an earlier commit, side by side in one run.

Each of the two versions runs in a process of its own, and they take short turns.
"""

import argparse
import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from hosting_works import WORKS

HERE = Path(__file__).resolve().parent


@contextlib.contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "tree.zip")
        if subprocess.run(["git", "archive", "-o", archive, commit], cwd=HERE.parent).returncode:
            sys.exit(f"git cannot give the commit {commit}")
        shutil.unpack_archive(archive, folder)
        yield Path(folder)


@contextlib.contextmanager
def worker(tree: Path) -> Iterator[Callable[[str], float]]:
    """Gives a function that takes one turn at a work, and gives its CPU seconds for each unit."""
    path = os.pathsep.join([str(tree / "src"), str(tree / "examples" / "online")])
    with subprocess.Popen(
        [sys.executable, "-u", HERE / "hosting_works.py"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path},
        text=True,
    ) as process:

        def turn(name: str) -> float:
            assert process.stdout
            print(name, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield turn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the one to compare with, such as 22d2276")
    parser.add_argument("--rounds", type=int, default=30, help="turns at each work; default 30")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    with checked_out(args.commit) as tree, worker(tree) as then, worker(HERE.parent) as now:
        print(f"{'':<44}{args.commit[:12]:>14}{'now':>14}{'as fast':>10}")
        for name in WORKS:
            turns = [(then(name), now(name)) for _ in range(args.rounds)]
            before, after = (statistics.median(each) * 1e6 for each in zip(*turns, strict=True))
            ratio = statistics.median(one / other for one, other in turns)
            print(f"{name:<44}{before:>11,.0f} µs{after:>11,.0f} µs{ratio:>8.2f} x", flush=True)


if __name__ == "__main__":
    main()
