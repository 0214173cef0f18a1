"""One account of every player, rule by rule, with each balance that they stated otherwise."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ledger import BalanceStated, Replay, UsageError
from ledger.engine.queries import query
from ledger.rulebook import Player, count, listing, name_key
from ledger.rulebook.accounts import STATED
from ledger.rulebook.english import account_in_words
from ledger.values.faults import unknown
from projections.kit.notebook import html_table, html_text
from projections.kit.projection import projection_of
from projections.kit.rows import Row, Rows
from projections.tables.common import totals


class ClubLine(Row, frozen=True):
    player: str
    amounts: dict[str, int]
    """What each rule came to."""
    balance: int
    stated: tuple[int, ...]
    """Each figure that they stated, and that was not the ledger's at the time."""


class Misstatement(Row, frozen=True):
    position: int
    player: str
    stated: int
    message: str


@dataclass(frozen=True, repr=False)
class ClubAudit:
    """One account of the club: a line for each player, and the stated balances that differ."""

    account: str
    lines: Rows[ClubLine]
    misstatements: Rows[Misstatement]

    @property
    def rules(self) -> list[str]:
        return sorted({rule for line in self.lines for rule in line.amounts})

    @property
    def columns(self) -> list[str]:
        return ["player", *self.rules, "balance", "stated"]

    def cells(self) -> list[list[Any]]:
        """The lines, with a column for each rule."""
        rules = self.rules
        return [
            [line.player, *(line.amounts.get(rule, 0) for rule in rules), line.balance, line.stated]
            for line in self.lines
        ]

    def __repr__(self) -> str:
        return f"<ClubAudit of {self._summary}>"

    def _repr_html_(self) -> str:
        notes = self.misstatements._repr_html_() if self.misstatements else ""
        return html_text(self._summary) + html_table(self.columns, self.cells(), list) + notes

    @property
    def _summary(self) -> str:
        differ = count(len(self.misstatements), "stated balance differs", "stated balances differ")
        return f"{account_in_words(self.account)}: {count(len(self.lines), 'player')}, and {differ}"


@query
def club_audit(replay: Replay[Any], account: str | None = None) -> ClubAudit:
    """Every player's currency, or another account, by rule. `xp` takes in each `xp:NAME`."""
    # A fold records only what is first asked for, and holdings are read from the effects.
    _ = replay.trail if projection_of(replay).holdings else replay.postings
    name = _account_named(replay, account)
    amounts: dict[str, Counter[str]] = {
        player.name: Counter() for player in replay.campaign.players
    }
    for player, rule, amount in _amounts(replay, name):
        amounts[player][rule] += amount
    wrong = Rows(Misstatement, _misstatements(replay, name))
    lines = (
        ClubLine(
            player,
            dict(by_rule),
            by_rule.total(),
            tuple(each.stated for each in wrong if each.player == player),
        )
        for player, by_rule in amounts.items()
    )
    return ClubAudit(name, Rows(ClubLine, lines), wrong)


def club_accounts(replay: Replay[Any]) -> list[str]:
    """What there is to audit: the currency or the holdings first, and each family as one."""
    first = replay.ruleset.currency or _holdings_name(replay)
    held = (a.name.partition(":")[0] for p in replay.campaign.players for a in p.accounts)
    names: dict[str, str] = {}
    for name in filter(None, [first, *held]):
        names.setdefault(name_key(name), name)
    return list(names.values())


def _holdings_name(replay: Replay[Any]) -> str | None:
    holdings = projection_of(replay).holdings
    if holdings is None:
        return None
    return next((holdings(replay, player).name for player in replay.campaign.players), None)


def _account_named(replay: Replay[Any], account: str | None) -> str:
    families = club_accounts(replay)
    if account is None:
        if not families:
            raise UsageError("Nothing was ever posted to any account.")
        if len(families) > 1 and not (replay.ruleset.currency or _holdings_name(replay)):
            raise UsageError(
                f"{replay.ruleset.title} has no currency, so name an account: "
                f"{listing(families, 'or')}."
            )
        return families[0]
    campaign = replay.campaign
    held = (each.name for player in campaign.players for each in player.accounts)
    known = (kind.removesuffix(":") for kind in campaign.known_accounts)
    names = list(dict.fromkeys([*families, *known, *held]))
    found = next((name for name in names if name_key(name) == name_key(account)), None)
    if found is None:
        raise UsageError(unknown("an account", account, names))
    return found


def _belongs(account: str, name: str) -> bool:
    return name_key(name) in (name_key(account), name_key(account.partition(":")[0]))


def _amounts(replay: Replay[Any], name: str) -> Iterator[tuple[str, str, int]]:
    """Each player's amounts, with their rules. An account beats holdings of the same name."""
    posted = [row for row in totals(replay) if _belongs(row.account, name)]
    yield from ((row.player, row.rule, row.amount) for row in posted)
    holdings = projection_of(replay).holdings
    if holdings and not posted and name == _holdings_name(replay):
        for player in replay.campaign.players:
            changes = holdings(replay, player).changes
            yield from ((player.name, c.rule, c.amount) for c in changes if c.amount)


def _misstatements(replay: Replay[Any], name: str) -> Iterator[Misstatement]:
    for finding in replay.findings:
        event = replay.event(finding.position)
        if finding.rule == STATED.id and isinstance(event, BalanceStated):
            account = finding.subjects[0]
            if _belongs(account.name, name):
                player = _known_as(replay, account.owner, finding.position)
                yield Misstatement(
                    finding.position, player.name, event.amount, str(finding.message)
                )


def _known_as(replay: Replay[Any], name: str, position: int) -> Player:
    """Who had this name at that event. A newcomer may have taken it since."""
    players: list[Player] = [
        p for p in replay.campaign.players if name in (p.name, *p.former_names)
    ]
    return min(players, key=lambda player: player.name_at(position) != name)
