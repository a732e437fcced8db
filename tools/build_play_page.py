"""Builds the page that plays against a bot with no server: the table, Pyodide and the real wheel.

The folder is self-contained, and works under any path of any static host. It needs npm and uv.
"""

import argparse
import contextlib
import functools
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"

PYODIDE = "pyodide@314.0.8"
PYTHON = "3.14"
PYODIDE_SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
PYODIDE_DOWNLOADS = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


class BuildError(Exception):
    pass


def run(program: str, *arguments: str | Path, folder: Path) -> None:
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"{program} is needed, and is not on PATH")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{program} failed:\n{done.stdout}{done.stderr}")


def add_pyodide(page: Path, scratch: Path) -> None:
    run("npm", "pack", "--prefer-offline", PYODIDE, folder=scratch)
    (page / "pyodide").mkdir()
    with tarfile.open(next(scratch.glob("pyodide-*.tgz"))) as archive:
        for name in (*PYODIDE_SCRIPTS, *PYODIDE_DOWNLOADS):
            member = archive.extractfile(f"package/{name}")
            if member is None:
                raise BuildError(f"{PYODIDE} holds no file {name}")
            (page / "pyodide" / name).write_bytes(member.read())
    notice = f"These files are the npm package {PYODIDE}, unchanged. Its licence is MPL-2.0.\n"
    (page / "pyodide" / "NOTICE.txt").write_text(notice)


def add_wheels(page: Path, scratch: Path) -> None:
    # Under `python -m uv run`, uv may be on no PATH, but it names itself in the environment.
    uv = os.environ.get("UV", "uv")
    run(uv, "build", "--wheel", "--out-dir", scratch, ROOT, folder=scratch)
    # uv has no command that downloads a wheel. pip takes this one and all that it depends on.
    target = ("--only-binary=:all:", "--platform=any", f"--python-version={PYTHON}")
    download = ("download", *target, "--dest", page / "wheels", next(scratch.glob("*.whl")))
    run(uv, "tool", "run", "pip", *download, folder=scratch)


def assemble(page: Path, scratch: Path) -> None:
    shutil.copytree(EXAMPLES / "table", page)
    for script in (EXAMPLES / "in_browser").glob("*.js"):
        shutil.copy(script, page)
    only_scripts = shutil.ignore_patterns("*.d.ts", "*.json")
    shutil.copytree(ROOT / "src" / "spitcore" / "js", page / "js", ignore=only_scripts)
    add_pyodide(page, scratch)
    add_wheels(page, scratch)
    manifest = {
        "runtime_bytes": sum((page / "pyodide" / n).stat().st_size for n in PYODIDE_DOWNLOADS),
        "wheels": sorted(f"wheels/{path.name}" for path in (page / "wheels").iterdir()),
    }
    (page / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


def link_to_docs(page: Path) -> None:
    index = page / "index.html"
    link = '<p><a href="../play/">Back to the spitcore docs</a></p>'
    index.write_bytes(index.read_bytes().replace(b"<!-- A link to the docs -->", link.encode()))


def build(out: Path) -> None:
    """Replaces an earlier build, once the new one is whole, and never any other folder."""
    is_earlier_build = all(
        (out / name).exists() for name in ("manifest.json", "pyodide/NOTICE.txt")
    )
    if out.exists() and any(out.iterdir()) and not is_earlier_build:
        raise BuildError(f"{out} holds other files: give a new or empty folder")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        assemble(scratch / "page", scratch)
        if is_earlier_build:
            shutil.rmtree(out)
        shutil.copytree(scratch / "page", out, dirs_exist_ok=True)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


def serve(out: Path, port: int) -> None:
    handler = functools.partial(QuietHandler, directory=str(out))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        print(f"Play at http://127.0.0.1:{server.server_port}/", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = ROOT / "docs" / "table"
    parser.add_argument("out_dir", nargs="?", type=Path, default=default, help="default docs/table")
    parser.add_argument("--serve", action="store_true", help="then serve it on localhost")
    parser.add_argument("--port", type=int, default=8001, help="default 8001; 0 takes any free one")
    args = parser.parse_args()
    try:
        build(args.out_dir)
        if args.out_dir == default and not args.serve:
            link_to_docs(args.out_dir)
        print(f"Built {args.out_dir / 'index.html'}", file=sys.stderr)
        if args.serve:
            serve(args.out_dir, args.port)
    except (BuildError, OSError, OverflowError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
