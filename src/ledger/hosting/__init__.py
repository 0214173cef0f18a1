"""What a server needs around a ledger: backups, newcomers, and the channels that it tells."""

from ledger.errors import ReplacedError, TooLargeError, TooOftenError
from ledger.hosting.applications import Application, Applications
from ledger.hosting.backups import Backup, Backups
from ledger.hosting.bookmarks import Bookmarks, NewcomersForm, Unfinished
from ledger.hosting.channels import Channel, Channels
from ledger.hosting.clock import close_what_is_over
from ledger.hosting.restoration import Restoration, restore
from ledger.hosting.seasons import Seasons
from ledger.hosting.served import HOSTS_LEDGER, address_of, reopened, unread, wait_until_free
from ledger.hosting.unfinished_map import UnfinishedMap
from ledger.store.invitations import Pass
from ledger.store.season_notes import PastSeason
from ledger.store.tokens import site_address
from ledger.write.today import local_time

__all__ = [
    # to stay up
    "unread", "ReplacedError", "reopened", "wait_until_free",
    "close_what_is_over", "local_time",
    # to keep backups
    "Backups", "Backup", "restore", "Restoration",
    # to let people in
    "address_of", "HOSTS_LEDGER",
    "site_address", "Pass", "Applications", "Application", "TooLargeError", "TooOftenError",
    # to keep each person's place
    "Bookmarks", "NewcomersForm", "Unfinished", "UnfinishedMap",
    # to go on to the next season
    "Seasons", "PastSeason",
    # to tell a chat
    "Channels", "Channel",
]  # fmt: skip
