"""A folder of campaigns as one site: each `NAME.db` at `/NAME/`, and its host's page above them."""

import re
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from urllib.parse import quote, urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from campaign_web.addresses import under_prefix
from campaign_web.app import app_of, create_app
from campaign_web.chores import chats
from campaign_web.club import Club
from campaign_web.routes import campaigns, invitations, sign_in
from ledger import Ledger
from ledger.hosting import HOSTS_LEDGER, site_address, unread


class Folder:
    def __init__(
        self,
        path: Path,
        *,
        url: str | None,
        private: bool,
        backups: str | Path | None,
        notify: Iterable[str],
    ) -> None:
        self.path, self._url = path, site_address(url) if url else None
        self._private, self._backups = private, backups
        self._notify = list(map(chats.require_address, notify))
        self.apps: dict[str, Flask] = {}
        self._lock = Lock()
        # It has no campaign, and only keeps the links of whoever hosts the folder.
        self.book = Ledger.open(path / HOSTS_LEDGER, create=True)
        pages = [sign_in.routes, invitations.routes, campaigns.routes]
        self._hosts = app_of(Club(self.book, self._url, private=True), pages)
        self._hosts.extensions["folder"] = self
        self._taken = {rule.rule.split("/")[1] for rule in self._hosts.url_map.iter_rules()}
        self.wsgi_app = under_prefix(urlsplit(self._url or "").path, self._dispatch)

    def names(self) -> list[str]:
        """The folder's campaigns. A name from a request is only ever looked up among these."""
        files = (file for file in self.path.glob("*.db") if file.is_file())
        return sorted(file.stem for file in files if self.is_allowed(file.stem))

    def is_allowed(self, name: str) -> bool:
        return name not in self._taken and bool(re.fullmatch(r"\w[\w .-]*", name))

    def app(self, name: str) -> Flask:
        """A campaign's app. A ledger is read at its first use, so a damaged one stops no other."""
        with self._lock:
            if name not in self.apps:
                app = self.apps[name] = create_app(
                    unread(self.path / f"{name}.db"),
                    private=self._private,
                    backups=self._backups,
                    notify=self._notify,
                )
                app.extensions["club"].url = self._url and f"{self._url}/{quote(name)}"
                app.extensions["chores"].start()
            return self.apps[name]

    def _dispatch(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        first = environ.get("PATH_INFO", "").removeprefix("/").partition("/")[0]
        name = first.encode("latin-1").decode(errors="replace")
        if name not in self.names():
            return self._hosts(environ, start)
        environ["SCRIPT_NAME"] = f"{environ.get('SCRIPT_NAME', '')}/{first}"
        environ["PATH_INFO"] = environ["PATH_INFO"][len(first) + 1 :]
        return self.app(name)(environ, start)
