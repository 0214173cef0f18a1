"""What a server needs around a ledger: backups, newcomers, and the channels that it tells."""

from ledger.errors import ReplacedError, TooLargeError, TooOftenError
from ledger.hosting.applications import Application, Applications
from ledger.hosting.backups import Backup, Backups
from ledger.hosting.channels import Channel, Channels
from ledger.hosting.clock import close_what_is_over
from ledger.hosting.restoration import Restoration, restore
from ledger.hosting.served import HOSTS_LEDGER, address_of, reopened, unread, wait_until_free
from ledger.store.invitations import Pass
from ledger.store.tokens import site_address
from ledger.write.rights import local_time

__all__ = [
    # to stay up
    "unread", "ReplacedError", "reopened", "wait_until_free",
    "close_what_is_over", "local_time",
    # to keep backups
    "Backups", "Backup", "restore", "Restoration",
    # to let people in
    "address_of", "HOSTS_LEDGER",
    "site_address", "Pass", "Applications", "Application", "TooLargeError", "TooOftenError",
    # to tell a chat
    "Channels", "Channel",
]  # fmt: skip
