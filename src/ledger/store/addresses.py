"""`postgresql://HOST/DB?campaign=NAME`, taken apart so that no password is ever printed."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from ledger.errors import UsageError

_PLAINLY_A_PATH = r"(?i)\.{0,2}[/\\](?!/)|[a-z]:[/\\]"
_LOOKS_LIKE_ONE = r"(?is)^\W*postgres\w*:|\w:/|://|:.*@|password\s*=|\?campaign="
# Stricter than libpq, which takes a stray piece of a password for a host or a port, and prints it.
_HOST = r"(?:\[[\w:.%]+\]|[\w.%-]*)(?::[0-9]{1,5})?"
_PARAMETER = r"\w+=[^&=?@;]*"
_URL = rf"""(?x)
    (?i:postgres(?:ql)?)://
    (?: (?P<user>[\w.%+$-]*) (?::(?P<password>[^@/?]*))? @ )?
    (?P<place>{_HOST} (?:,{_HOST})* (?:/[\w.%+$-]*)?)
    (?: \? (?P<query>{_PARAMETER} (?:&{_PARAMETER})*) )?
"""
_SECRET_PARAMETER = r"(?i)\w*(password|secret|scram_\w+_key)="
_PASSWORD_IN_TEXT = r"(?i)(postgres[\w+]*:/*[^\s:/@]*:)\S+(?=@)|(\b(?:ssl)?password=)[^\s&]+"
_LONGEST_NAME = 200


def is_address(location: str) -> bool:
    """Whether a server is meant, however badly it is typed. A file that exists is a file."""
    if re.match(_PLAINLY_A_PATH, location) or not re.search(_LOOKS_LIKE_ONE, location):
        return False
    return not os.path.lexists(location)


def local_path(location: str | Path) -> Path:
    """Where only a file or folder will do. An address would leave its password in a name."""
    if is_address(str(location)):
        raise UsageError(
            "A file or folder is needed here, and this looks like a server's address. "
            "To copy a ledger to a server, use `campaign import ADDRESS LEDGER`."
        )
    return Path(location)


def without_passwords(text: str) -> str:
    """For a message that repeats an argument, which may be an address in the wrong place."""
    return re.sub(_PASSWORD_IN_TEXT, r"\1\2***", text)


def bad_address(what: str) -> UsageError:
    return UsageError(
        f"The ledger's address {what}. It is not repeated here, as it may hold a password. "
        "Give a file's path, or postgresql://USER@HOST:PORT/DB?campaign=NAME. Put a password in "
        "PGPASSWORD or ~/.pgpass, or write its @ / ? & = % as %40 %2F %3F %26 %3D %25."
    )


@dataclass(frozen=True)
class Address:
    name: str
    """The URL without its secrets, fit to print and to use in a command."""
    campaign: str
    url: str = field(repr=False)
    """What libpq is given."""

    @classmethod
    def parse(cls, location: str) -> Self:
        match = re.fullmatch(_URL, location.strip())
        if match is None or not match[0].isprintable() or ":" in unquote(match["user"] or ""):
            raise bad_address("cannot be read")
        parameters = match["query"].split("&") if match["query"] else []
        ours = [parameter for parameter in parameters if parameter.startswith("campaign=")]
        campaign = unquote(ours[0].partition("=")[2]) if len(ours) == 1 else ""
        if not (0 < len(campaign) <= _LONGEST_NAME and campaign.isprintable()):
            raise bad_address(f"needs one campaign=NAME, of up to {_LONGEST_NAME} characters")

        def url(login: str | None, kept: list[str]) -> str:
            return f"postgresql://{f'{login}@' if login else ''}{match['place']}?{'&'.join(kept)}"

        user, password = match["user"], match["password"]
        public = [
            parameter for parameter in parameters if not re.match(_SECRET_PARAMETER, parameter)
        ]
        libpqs = [parameter for parameter in parameters if parameter not in ours]
        login = f"{user}:{password}" if password else user
        return cls(url(user, public), campaign, url(login, libpqs))
