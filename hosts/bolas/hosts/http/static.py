"""Serves a folder's files with the types that browsers insist on."""

import mimetypes
from pathlib import Path

from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

# A new table holds only Python's own types. The shared one adds the system's, and Windows may call .js plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".map": "application/json",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


class TypedFiles(StaticFiles):
    """Static files whose types are the same on every system. Only an unknown suffix is left to the system."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and (kind := _TYPES.get(Path(response.path).suffix.lower())):
            response.media_type = kind
            response.headers["content-type"] = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        return response
