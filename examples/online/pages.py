"""Serves the web page's static files over HTTP, on the same port as the WebSocket.

The files are those in ../table, this folder's transport.js, and spitcore's JavaScript client.
server.py passes `serve_page` to the websockets library, which calls it for every HTTP request.
"""

from collections.abc import Sequence
from http import HTTPStatus
from importlib import resources
from pathlib import Path

from websockets import Headers, Request, Response
from websockets.asyncio.server import ServerConnection

HERE = Path(__file__).resolve().parent
METHODS = ("GET", "HEAD")
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# Only the files listed here are served, which rules out path traversal.
FILES = {
    f"/{path.name}": path
    for path in (*(HERE.parent / "table").iterdir(), HERE / "transport.js")
    if path.suffix in MEDIA_TYPES
}
CLIENT = Path(str(resources.files("spitcore") / "js"))
FILES |= {f"/spitcore/{path.name}": path for path in CLIENT.glob("*.js")}
FILES["/"] = FILES["/index.html"]


def serve_page(
    connection: ServerConnection, request: Request, origins: Sequence[str] = ()
) -> Response | None:
    """Returns the HTTP response to a request, or `None` to continue the WebSocket handshake.

    A page may open the WebSocket if it came from this server or from one of `origins`.
    """
    response = _respond(connection, request, origins)
    if response and request.method == "HEAD":
        response.body = b""
    return response


def _respond(
    connection: ServerConnection, request: Request, origins: Sequence[str]
) -> Response | None:
    if request.method not in METHODS:
        response = connection.respond(HTTPStatus.METHOD_NOT_ALLOWED, "Pages can only be read\n")
        response.headers["Allow"] = ", ".join(METHODS)
        return response
    path = request.path.partition("?")[0]
    if path == "/socket" and request.method == "GET":
        # Browsers let any site open a WebSocket to localhost, so the server must check `Origin`.
        hosts = request.headers.get_all("Host")
        sent = request.headers.get_all("Origin")
        if all(each in origins or each.partition("://")[2] in hosts for each in sent):
            return None
        reason = "Only this server's page may connect. Behind a proxy, start it with --origin.\n"
        return connection.respond(HTTPStatus.FORBIDDEN, reason)
    if path not in FILES:
        return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page\n")
    body = FILES[path].read_bytes()
    headers = {
        "Content-Type": f"{MEDIA_TYPES[FILES[path].suffix]}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": "default-src 'self'",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)
