"""The chat services that take notices: their addresses, their limits and their answers."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from ledger import UsageError

PATIENCE = 10
_INVISIBLE = "\N{ZERO WIDTH SPACE}"
# After the @ of a mention, within the :// of an address, and before the last part of a host's name.
_WOULD_BE_LIVE = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[^\W\d]{2})")


class Notice(NamedTuple):
    text: str
    position: int


class Service(NamedTuple):
    name: str
    address: str
    """A regular expression that its addresses match."""
    body: Callable[[Notice], Any]
    """Makes what is posted. A string is sent as plain text, and anything else as JSON."""
    most: int
    """The longest text that it takes, in bytes of `encoding`."""
    encoding: str = "utf-8"
    escaped: Callable[[str], str] = str
    query: str = ""
    pause: float = 0
    """The seconds that it wants between two notices."""


class Failure(NamedTuple):
    why: str
    wait: float | None = None
    """The seconds that the service asked for."""
    is_gone: bool = False
    """Whether the address will never work again."""
    is_rejected: bool = False
    """Whether this notice will never be taken, though others may."""


SERVICES = [
    Service(
        "Discord",
        r"https://((canary|ptb)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+"
        r"(\?thread_id=\d+)?",
        lambda notice: {"content": notice.text, "allowed_mentions": {"parse": []}},
        most=2 * 2000,
        encoding="utf-16-le",
        escaped=lambda text: re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", text),
        query="wait=true",
    ),
    Service(
        "Slack",
        r"https://hooks\.slack\.com/services/\w+/\w+/\w+",
        lambda notice: {"text": notice.text, "mrkdwn": False},
        most=4000,
        escaped=lambda text: escape(text, quote=False),
        pause=1,
    ),
    Service("ntfy", r"https://ntfy\.sh/[\w-]{1,64}", lambda notice: notice.text, most=4096),
]
_ANY_OTHER = Service("The address given at the start", "", Notice._asdict, most=100_000)


def service_at(address: str) -> Service | None:
    return next((each for each in SERVICES if re.fullmatch(each.address, address, re.ASCII)), None)


def name_of(address: str) -> str:
    return (service_at(address) or _ANY_OTHER).name


def pause_for(address: str) -> float:
    return (service_at(address) or _ANY_OTHER).pause


def require_address(address: str) -> str:
    """Checks an address for notices. The error does not repeat it, since it is a secret."""
    with suppress(ValueError):
        parts = urlsplit(address)
        is_plain = re.fullmatch("[!-~]+", address) and "@" not in parts.netloc
        if is_plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return address
    raise UsageError(
        "An address for notices begins with https://, and has no space or login in it."
    )


def send(address: str, notice: Notice) -> Failure | None:
    service = service_at(address) or _ANY_OTHER
    body = service.body(notice._replace(text=_fitted(notice.text, service)))
    kind = "text/plain; charset=utf-8" if isinstance(body, str) else "application/json"
    data = (body if isinstance(body, str) else json.dumps(body)).encode()
    if service.query:
        address += ("&" if "?" in address else "?") + service.query
    # Discord turns away urllib's own name.
    request = Request(address, data, {"Content-Type": kind, "User-Agent": "campaign-ledger"})
    try:
        build_opener(_NoRedirects).open(request, timeout=PATIENCE).close()
    except HTTPError as answer:
        with answer:
            return _meaning(answer, is_known=service is not _ANY_OTHER)
    except (OSError, HTTPException, UnicodeError):
        return Failure("It cannot be reached.")
    return None


class _NoRedirects(HTTPRedirectHandler):
    """A notice goes only where it was told to."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def _fitted(text: str, service: Service) -> str:
    """Escapes the text so that it mentions and links nothing, and cuts it to the limit."""

    def safe(words: str) -> str:
        return service.escaped(_WOULD_BE_LIVE.sub(_INVISIBLE, words))

    fitted, length = safe(text), len(text)
    while (size := len(fitted.encode(service.encoding))) > service.most:
        length = min(length - 1, length * service.most // size)
        fitted = safe(text[:length]) + "…"
    return fitted


def _meaning(answer: HTTPError, *, is_known: bool) -> Failure:
    if answer.code == 429:
        return Failure("It has asked for a pause.", _wait_asked(answer))
    if is_known and answer.code in (401, 403, 404, 410):
        return Failure("It no longer knows that address.", is_gone=True)
    return Failure(f"It answered with error {answer.code}.", is_rejected=answer.code in (400, 413))


def _wait_asked(answer: HTTPError) -> float | None:
    with suppress(ValueError, LookupError, TypeError, OSError, HTTPException):
        return float(json.loads(answer.read(4096))["retry_after"])
    with suppress(ValueError):
        return float(answer.headers.get("Retry-After", ""))
    return None
