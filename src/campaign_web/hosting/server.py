"""Serving with waitress, until Ctrl-C or SIGTERM."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from wsgiref.types import WSGIApplication

from waitress.server import create_server

from campaign_web.app import create_app
from campaign_web.club import UPLOAD_BYTES
from campaign_web.hosting.folder import Folder
from ledger import Ledger, Person, UsageError, link_to
from ledger.hosting import Pass, site_address

_EVERY_ADDRESS = ("0.0.0.0", "::")
# A browser holds up to six connections. Windows can watch only 512 sockets.
_CONNECTIONS = 500 if os.name == "nt" else 900
_IDLE_SECONDS = 20


def serve(
    book: Ledger | Path,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    url: str | None = None,
    private: bool = True,
    backups: str | Path | None = None,
    notify: Iterable[str] = (),
    ready: Callable[[str], object] = lambda address: None,
    first_link: Callable[[str], object] | None = None,
    is_logged: bool = True,
) -> None:
    """Serves a ledger, or a folder of them, until it is interrupted.

    `ready` is given the address once requests are taken. While no organiser has a link,
    `first_link` is given one before that, which works only once if it `is_logged`.
    """
    # Requests wait their turn whenever a club reports at once, which is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    site: WSGIApplication
    if isinstance(book, Ledger):
        app = create_app(book, url=url, private=private, backups=backups, notify=notify)
        site, apps, folder = app.wsgi_app, {"": app}, None
    else:
        folder = Folder(book, url=url, private=private, backups=backups, notify=notify)
        site, apps, book = folder.wsgi_app, folder.apps, folder.book
    _allow_files()
    with _listening(host, port) as listener, _stopping_on_sigterm():
        server = create_server(
            site,
            sockets=[listener],
            threads=16,
            connection_limit=_CONNECTIONS,
            channel_timeout=_IDLE_SECONDS,
            cleanup_interval=_IDLE_SECONDS // 4,
            asyncore_use_poll=True,
            # The app words the refusal of a large body, so waitress stops only a far larger one.
            max_request_body_size=3 * UPLOAD_BYTES,
            trusted_proxy="::1" if ":" in host else "127.0.0.1",
            trusted_proxy_headers={"x-forwarded-proto", "x-forwarded-host"},
        )
        address = site_address(url) if url else _address(host, listener.getsockname()[1])
        try:
            if first_link and (token := _first_token(book, is_logged)):
                first_link(link_to(address, token))
            for each in map(folder.app, folder.names()) if folder else apps.values():
                each.extensions["chores"].start()
            ready(address)
            server.run()
        finally:
            for each in list(apps.values()):
                each.extensions["chores"].stop()


def _first_token(book: Ledger, is_logged: bool) -> str | None:
    if any(person.is_organiser for person in book.invitations.people()):
        return None
    person = Person.organiser("Organiser")
    once = Pass("once", person)
    book.invitations.revoke(once)
    return book.invitations.issue(once if is_logged else person)


def _listening(host: str, port: int) -> socket.socket:
    """Opens the port. waitress's own socket would let a second server share it on Windows."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, ValueError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise UsageError(
            f"Cannot serve on {host}, port {port}: {cause}. Give another --host or --port."
        ) from None


def _allow_files() -> None:
    """Raises the limit on open files. Each connection is one, and macOS allows only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < (wanted := 4 * _CONNECTIONS):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard)
            )


def _address(host: str, port: int) -> str:
    if host in _EVERY_ADDRESS:
        host = socket.gethostname()
    elif ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


@contextmanager
def _stopping_on_sigterm() -> Iterator[None]:
    """Exits on SIGTERM, which a container's first process would otherwise ignore."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
