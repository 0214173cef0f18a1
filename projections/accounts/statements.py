"""A player's statement: where each point of a balance came from."""

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from msgspec import Struct

from ledger import EventVoided, Replay, Status, UsageError
from ledger.engine.queries import query
from ledger.engine.recording import Posted
from ledger.rulebook import GameOpening, Objection, Player, count, listing, name_key, say
from ledger.rulebook.messages import at_terminal
from projections.disputes.figures import Figures, figures_of
from projections.disputes.rulings import Ruling, can_move_figures, figures_around, rulings, steps_of
from projections.kit.notebook import html_text
from projections.kit.phrases import one_line
from projections.kit.projection import Holdings, projection_of
from projections.kit.rows import Row, Rows, without_references
from projections.tables.common import game_at, player_named

LineKey = tuple[int, int]
"""An event's position, and which of its postings to the account this is."""


class Line(Row, frozen=True):
    """One line of a statement, with the balance that it leaves."""

    position: int
    period: int | None
    date: dt.date | None
    game: str | None
    rule: str | None
    why: str
    amount: int
    balance: int
    believed: int | None = None
    """The amount as it stood before a correction changed it."""
    believed_until: int | None = None
    """The position of that correction."""


class Subtotal(Struct, frozen=True):
    """The lines of one week or turn."""

    period: int | None
    lines: tuple[Line, ...]
    earned: int
    spent: int
    closing: int


@dataclass(frozen=True, repr=False)
class Statement:
    """One player's account, line by line."""

    player: str
    account: str
    period_name: str | None
    lines: Rows[Line]
    other_accounts: tuple[str, ...]

    rulings: tuple[Ruling, ...] = ()
    """Those that moved any of this player's figures, the oldest first."""
    holdings: Holdings | None = None
    """What the player holds outside any account, in a game that has no currency."""

    @property
    def is_of_holdings(self) -> bool:
        return self.holdings is not None and self.holdings.name == self.account

    @property
    def opening(self) -> int:
        return self.lines[0].balance - self.lines[0].amount if self.lines else 0

    @property
    def earned(self) -> int:
        return _earned(self.lines)

    @property
    def spent(self) -> int:
        return _spent(self.lines)

    @property
    def closing(self) -> int:
        return self.opening + self.earned - self.spent

    @property
    def subtotals(self) -> list[Subtotal]:
        groups = [
            (key, tuple(lines)) for key, lines in groupby(self.lines, lambda line: line.period)
        ]
        return [
            Subtotal(period, lines, _earned(lines), _spent(lines), lines[-1].balance)
            for period, lines in groups
        ]

    def __repr__(self) -> str:
        return f"<Statement of {self._summary}, in {count(len(self.lines), 'line')}>"

    def _repr_html_(self) -> str:
        return html_text(self._summary) + self.lines._repr_html_()

    @property
    def _summary(self) -> str:
        sums = f"{self.opening} + {self.earned} - {self.spent} = {self.closing}"
        return one_line(f"{self.player}, {self.account}: {sums}")


def _earned(lines: Iterable[Line]) -> int:
    return sum(line.amount for line in lines if line.amount > 0)


def _spent(lines: Iterable[Line]) -> int:
    return -sum(line.amount for line in lines if line.amount < 0)


@query
def audit(
    replay: Replay[Any], player: str, account: str | None = None, *, with_references: bool = False
) -> Statement:
    """The statement of one account: by default, the rule set's currency.

    In a game without one, it is the player's only account, or else their holdings, such as land.
    """
    # A fold records only what is first asked for, and holdings are read from the effects.
    if account is None and projection_of(replay).holdings:
        replay.trail_of(())
    figures = replay.cached(figures_of, None)
    holder = replay.campaign.players[player_named(replay, player)]
    holdings = _holdings(replay, holder, account)
    name = _account_name(replay, holder, account, holdings)
    others = tuple(other.name for other in holder.accounts if other.name != name)
    period = replay.ruleset.period.name if replay.ruleset.period else None
    if holdings and holdings.name == name:
        lines = _holding_lines(replay, holdings)
    else:
        lines = _lines(replay, figures, holder, name)
    moved = tuple(rulings(replay, player=holder.name))
    told = Rows(Line, lines if with_references else map(without_references, lines))
    return Statement(holder.name, name, period, told, others, moved, holdings)


def _holdings(replay: Replay[Any], player: Player, account: str | None) -> Holdings | None:
    """None if an account is asked for that the player has, or that has taken the holdings' name."""
    find = projection_of(replay).holdings
    if find is None or (account and account in player.accounts):
        return None
    holdings = find(replay, player)
    return None if holdings.name in player.accounts else holdings


def _holding_lines(replay: Replay[Any], holdings: Holdings) -> Iterator[Line]:
    balance = 0
    for change in holdings.changes:
        balance += change.amount
        when = _when(replay, change.position)
        yield Line(change.position, *when, change.rule, change.why, change.amount, balance)


def _when(replay: Replay[Any], position: int) -> tuple[int | None, dt.date | None, str | None]:
    return replay.period_of(position), replay.event(position).date, game_at(replay, position)


def _lines(replay: Replay[Any], now: Figures, player: Player, account: str) -> Iterator[Line]:
    posted = _of_account(now, player, account)
    beliefs = {
        step.start: _of_account(figures_around(replay, step)[0], player, account)
        for _, step in steps_of(replay)
        if can_move_figures(replay, step)
    }
    keys = set(posted).union(*beliefs.values())
    if account == replay.ruleset.currency:
        keys.update((position, 0) for position in _games_struck_out(replay, player))
    balance = 0
    for key in sorted(keys, key=lambda key: (replay.index_of(key[0]), key[1])):
        position, row = key[0], posted.get(key)
        if replay.covers(position):
            rule, why = (row.rule, row.why) if row else _no_posting(replay, position)
            amount = row.amount if row else 0
            balance += amount
            belief = _last_other_belief(beliefs, key, amount)
            yield Line(position, *_when(replay, position), rule, why, amount, balance, *belief)


def _of_account(figures: Figures, player: Player, account: str) -> dict[LineKey, Posted]:
    own = (
        p
        for p in figures.postings.get(figures.name_of(player.joined_at, player.name), ())
        if name_key(player.account(p.account).name) == name_key(account)
    )
    by_event = groupby(own, lambda posted: posted.position)
    return {(at, n): posted for at, group in by_event for n, posted in enumerate(group)}


def _last_other_belief(
    beliefs: dict[int, dict[LineKey, Posted]], key: LineKey, amount: int
) -> tuple[int | None, int | None]:
    for until, rows in reversed(beliefs.items()):
        believed = rows[key].amount if key in rows else 0
        if key[0] < until and believed != amount:
            return believed, until
    return None, None


def _games_struck_out(replay: Replay[Any], player: Player) -> Iterator[int]:
    for position in replay.refused.union(replay.void):
        event = replay.event(position)
        sides = (event.player, event.opponent) if isinstance(event, GameOpening) else ()
        if player in map(replay.campaign.find_player, sides):
            yield position


def _no_posting(replay: Replay[Any], position: int) -> tuple[str | None, str]:
    """The rule and the reason why an event posts nothing."""
    if replay.status(position) is Status.VOID:
        for correction in reversed(replay.corrections_of(position)):
            if isinstance(void := replay.event(correction), EventVoided):
                return None, say("void{}: {}", at_terminal(f" by event {correction}"), void.reason)
    for finding in replay.findings:
        if finding.position == position and finding.refuses:
            return finding.rule, "refused: " + finding.message
    return None, "nothing is due, as the history now stands"


def _account_name(
    replay: Replay[Any], player: Player, account: str | None, holdings: Holdings | None
) -> str:
    held = [held.name for held in player.accounts]
    name = account or replay.ruleset.currency or (held[0] if len(held) == 1 else None)
    if holdings and name_key(name or holdings.name) == name_key(holdings.name):
        return holdings.name
    if name is None:
        has = f"{player} has {listing(held)}" if held else f"Nothing was ever posted to {player}"
        raise UsageError(f"{replay.ruleset.title} has no currency, so name an account. {has}.")
    family = [each for each in held if name_key(each.partition(":")[0]) == name_key(name)]
    if family and name not in player.accounts:
        raise UsageError(f"{player} has an account of {name} for each: {listing(family, 'or')}.")
    try:
        return player.account(replay.campaign.account_name(player, name)).name
    except Objection as objection:
        raise UsageError(str(objection)) from None
