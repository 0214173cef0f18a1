"""The address that was asked for, the site's own, and the prefix that a site may be under."""

from collections.abc import Iterable
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from campaign_web.club import club


def is_api() -> bool:
    return request.path.startswith("/api/")


def this_page(*, query: bool = True) -> str:
    """The address that was asked for, with the site's prefix, which `request.path` leaves out."""
    path = quote(request.root_path + request.path)
    return f"{path}?{request.query_string.decode('latin-1')}".rstrip("?") if query else path


def site_url() -> str:
    """The site's public address. If none was given, the browser's is truer than a proxy's."""
    origin = request.origin if request.headers.get("Sec-Fetch-Site") == "same-origin" else None
    return club().url or (origin + request.root_path if origin else request.root_url.rstrip("/"))


def under_prefix(prefix: str, app: WSGIApplication) -> WSGIApplication:
    """Serves the app under a prefix, whether or not a proxy has taken that off the path."""

    def mounted(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if not environ.get("SCRIPT_NAME"):
            path = environ.get("PATH_INFO", "")
            has_it = f"{path}/".startswith(f"{prefix}/")
            environ.update(SCRIPT_NAME=prefix, PATH_INFO=path[len(prefix) :] if has_it else path)
        return app(environ, start)

    return mounted if prefix else app
