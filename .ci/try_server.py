"""Starts the installed server on the page in ./table, and plays the first call against a bot."""

import subprocess
import sys
import urllib.request

from websockets.sync.client import connect

command = [sys.executable, "-m", "spitcore.server", "--page", "table", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        url = server.stdout.readline().split()[-1]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"openLobby" in opener.open(f"{url}js/index.js", timeout=30).read()
        with connect(f"ws{url[4:]}socket", proxy=None) as socket:
            socket.send('{"type":"create","rules":{"type":"rules","name":"speed"},"bot":"hard"}')
            while '"type":"called"' not in socket.recv(30):
                pass
    finally:
        server.terminate()
print("The bot has called")
