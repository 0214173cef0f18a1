"""The secret part of a link, and the link itself."""

import re
import secrets
from base64 import b32encode
from contextlib import suppress
from hashlib import sha256
from urllib.parse import urlsplit

from ledger.errors import UsageError

_USUAL_PORTS = {"http": 80, "https": 443}
_SITE = r"(?i)(https?://)?(\[[0-9a-f:.]+\]|[\w.-]+)(:[0-9]+)?(/[a-z0-9._~-]+)*/*"
_NEARBY = r"(?i)(localhost|[0-9.]+|\[.*\])([:/]|$)"


def new_token(seed: str | None = None) -> str:
    """160 bits as letters and digits, since chat programs cut a final `-` or `_` off a link."""
    secret = sha256(seed.encode()).digest()[:20] if seed else secrets.token_bytes(20)
    return b32encode(secret).decode().lower()


def hash_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def site_address(url: str) -> str:
    """A site's address as a browser spells it, with no final slash. Raises UsageError."""
    if match := re.fullmatch(_SITE, typed := url.strip()):
        scheme = "" if match[1] else "http://" if re.match(_NEARBY, typed) else "https://"
        with suppress(ValueError):
            parts = urlsplit(scheme + typed)
            port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            host = match[2].lower().encode("idna").decode()
            return f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}"
    raise UsageError(f"{url} is not a site's address. Give one like https://club.example.org.")


def link_to(url: str, token: str) -> str:
    """The link with which a token signs in at this address. Raises UsageError."""
    return f"{site_address(url)}/join/{token}"
