"""The table page over HTTP, on the socket's own port."""

from http import HTTPStatus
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
# A request only ever picks from this list, so no path can lead to another file.
FILES = {
    f"/{path.name}": path
    for path in (*(HERE.parent / "table").iterdir(), HERE / "connection.js")
    if path.suffix in MEDIA_TYPES
}
FILES["/"] = FILES["/index.html"]


def serve_page(connection: ServerConnection, request: Request) -> Response | None:
    """The answer to a plain request, or `None` to go on and open the socket."""
    response = _answer(connection, request)
    if response and request.method == "HEAD":
        response.body = b""
    return response


def _answer(connection: ServerConnection, request: Request) -> Response | None:
    if request.method not in METHODS:
        response = connection.respond(HTTPStatus.METHOD_NOT_ALLOWED, "Pages can only be read\n")
        response.headers["Allow"] = ", ".join(METHODS)
        return response
    path = request.path.partition("?")[0]
    if path == "/socket" and request.method == "GET":
        # A browser lets any site open a socket to localhost, and only says which site it was.
        hosts = request.headers.get_all("Host")
        if all(each.partition("://")[2] in hosts for each in request.headers.get_all("Origin")):
            return None
        return connection.respond(HTTPStatus.FORBIDDEN, "Only this server's page may connect\n")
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
