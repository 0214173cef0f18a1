"""A site that is not at the root of its address."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def under_prefix(prefix: str, app: WSGIApplication) -> WSGIApplication:
    """It works whether or not the proxy takes the prefix off."""

    def mounted(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if not environ.get("SCRIPT_NAME"):
            path = environ.get("PATH_INFO", "")
            has_it = f"{path}/".startswith(f"{prefix}/")
            environ.update(SCRIPT_NAME=prefix, PATH_INFO=path[len(prefix) :] if has_it else path)
        return app(environ, start)

    return mounted if prefix else app
