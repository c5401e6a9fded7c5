"""An app with a page. Only the files in `static/` are served, by name and from memory."""

from importlib.resources import files
from pathlib import PurePath

from fastapi import FastAPI, HTTPException, Response

from cernita import __version__
from cernita.export.report.page import colours
from cernita.server.problems import Problem

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def app_with_page(page: str, summary: str) -> FastAPI:
    """An app that has `static/<page>` at `/`, its assets at `/static/`, and `/openapi.json`."""
    app = FastAPI(
        title="Cernita",
        summary=summary,
        version=__version__,
        docs_url=None,  # Both of FastAPI's viewers load their scripts from a CDN.
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "The request is refused."}},
        generate_unique_id_function=lambda route: route.name,
    )
    folder = files("cernita.server") / "static"
    html = (folder / page).read_bytes()
    assets = {
        file.name: (file.read_bytes(), media_type)
        for file in folder.iterdir()
        if (media_type := _MEDIA_TYPES.get(PurePath(file.name).suffix))
    }
    assets["colours.css"] = colours().encode(), _MEDIA_TYPES[".css"]

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return Response(html, media_type="text/html")

    @app.get("/static/{name}", include_in_schema=False)
    async def asset(name: str) -> Response:
        if name not in assets:
            raise HTTPException(404)
        content, media_type = assets[name]
        return Response(content, media_type=media_type)

    return app
