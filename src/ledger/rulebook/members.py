"""Renaming a player's unit or model. Its history goes with it, and its old names still mean it."""

from collections.abc import Iterable, Sequence
from typing import Any

from ledger.rulebook.names import Named
from ledger.rulebook.outcomes import Effect
from ledger.rulebook.players import Member, Player
from ledger.rulebook.subjects import HasSubject


class RenameMember(Effect):
    """The game's rule must first refuse a name that means another member, or once did."""

    owner: Player
    member: Member
    old: str
    new: str
    rosters: Sequence[Named[Any]] = ()
    """Wherever the game keeps it by name."""
    account: str | None = None
    """What comes before its name in that of its own account, such as `xp:`."""

    def apply(self, campaign: Any) -> None:
        self.member.name = self.new
        self.owner.renamed_members[self.old] = self.member
        for roster in self.rosters:
            roster.rename(self.old, self.new)
        if self.account:
            self.owner.open_account(self.account + self.old).name = self.account + self.new
            self.owner.accounts.rename(self.account + self.old, self.account + self.new)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.member]

    def describe(self) -> str:
        return f"{self.owner}'s {self.old} is now called {self.new}"
