"""Serves a folder of web files."""

from pathlib import PurePath

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# The database or the server's own code may be in the same folder, so nothing else is served.
_SUFFIXES = """html css js mjs map json webmanifest wasm txt svg png jpg jpeg gif webp avif ico
    woff woff2 ttf otf mp3 ogg wav m4a mp4 webm"""


class WebFiles(StaticFiles):
    """Serves only the kinds of file that a page uses, and never a hidden one."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        """Returns the response for a path within the folder."""
        is_hidden = any(part.startswith(".") for part in PurePath(path).parts)
        response = await super().get_response(path, scope)
        served = PurePath(getattr(response, "path", "index.html"))  # A folder gives its index.
        if is_hidden or served.suffix[1:].lower() not in _SUFFIXES.split():
            raise HTTPException(404)
        response.headers["Cache-Control"] = "no-cache"  # A page must match its server.
        return response
