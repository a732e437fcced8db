"""Starts the service example on loopback, for its benchmark and its tests."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "service"


class Service(NamedTuple):
    port: int
    process: subprocess.Popen[bytes]

    def kill(self) -> None:
        """Sends SIGKILL to the process and to any workers that it has started."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@contextlib.contextmanager
def running_worker(workers: int = 1, *, log: IO[str] | None = None) -> Iterator[Service]:
    """Runs the service on a port of its own, with the database that the environment names."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        sys.executable,
        str(EXAMPLE / "app.py"),
        "",
        f"--port={port}",
        f"--workers={workers}",
    ]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=log, start_new_session=True
    )
    service = Service(port, process)
    try:
        while not _is_listening(port):
            if process.poll() is not None:
                raise RuntimeError("the service did not start")
            time.sleep(0.05)
        yield service
    finally:
        service.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
