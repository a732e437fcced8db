"""The guides' programs, as scripts."""

import subprocess
import sys

from tests.live.test_guides import program


def test_the_process_pool_works_where_workers_import_the_script(tmp_path):
    bot, _, pool, *_ = program("bots.md")
    spawning = "import multiprocessing\nmultiprocessing.set_start_method('spawn', force=True)\n"
    (script := tmp_path / "script.py").write_text(spawning + bot + pool, encoding="utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert " of 20 matches" in done.stdout


def test_the_training_loop_repeats_from_its_seed():
    runs = [{}, {}]
    for names in runs:
        exec(program("training.md")[0], names)
    assert runs[0]["infos"] == runs[1]["infos"]
