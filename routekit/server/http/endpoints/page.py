"""The page at /, which loads nothing from elsewhere and may not be framed."""

from pathlib import Path

from fastapi import APIRouter, Response

api = APIRouter(include_in_schema=False)

_FOLDER = Path(__file__).parent.parent / "page"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def _serve(path: str, name: str, media_type: str) -> None:
    content = (_FOLDER / name).read_bytes()

    @api.get(path)
    async def file() -> Response:
        return Response(content, 200, {"Content-Security-Policy": _POLICY}, media_type)


_serve("/", "index.html", "text/html")
_serve("/page.js", "page.js", "text/javascript")
_serve("/views.js", "views.js", "text/javascript")
_serve("/page.css", "page.css", "text/css")
