"""Serving the app with waitress."""

import logging
import socket
from collections.abc import Callable

from waitress.server import BaseWSGIServer, create_server

from campaign_web.app import create_app
from campaign_web.club import UPLOAD_BYTES
from ledger import Ledger, UsageError

_EVERY_ADDRESS = ("0.0.0.0", "::")


def serve(
    book: Ledger,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    url: str | None = None,
    private: bool = False,
    ready: Callable[[str], object] = lambda address: None,
) -> None:
    """Serves until it is interrupted. `ready` is given the address once requests are taken."""
    # Requests wait their turn whenever a club reports at once, which is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(book, url=url, private=private)
    try:
        # The app words the refusal of a large body, so waitress stops only a far larger one.
        server = create_server(
            app, host=host, port=port, threads=8, max_request_body_size=3 * UPLOAD_BYTES
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UsageError(
            f"Cannot serve on {host}, port {port}: {cause}. Give another --host or --port."
        ) from None
    if isinstance(server, BaseWSGIServer):
        port = int(server.getsockname()[1])
    name = socket.gethostname() if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    ready(url or f"http://{name}:{port}")
    server.run()
