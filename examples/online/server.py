"""Serves the page in ../table. It takes the options of `python -m spitcore.server`."""

import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.argv[1:1] = ["--page", str(Path(__file__).resolve().parent.parent / "table")]
    runpy.run_module("spitcore.server", run_name="__main__")
