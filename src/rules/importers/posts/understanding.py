"""From messages to posts: the players, day, result, dice and land that each one means."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ledger.formats.documents import STANDARD_INPUT
from ledger.rulebook import Result, listing
from ledger.schema.dates import ORDER_WORDS, DateOrder
from ledger.schema.shell import quoted
from ledger.util import limits
from rules.importers.posts.days import Calendar, EitherWayError
from rules.importers.posts.decisions import TO_FILL_IN, Choice, Decision, amend, to_fill_in
from rules.importers.posts.land import TerritoryNames
from rules.importers.posts.players import Players, bare
from rules.importers.posts.post import Message, Post, UnclearError, Wording
from rules.importers.posts.stored import Stored
from rules.importers.posts.wording import NUMBERS, RESULT, RESULTS, ROLL, wording_of


class StrangerError(UnclearError):
    def __init__(self, name: str, near: list[str], *, shared: bool) -> None:
        self.name, self.near = name, [] if shared else near
        hint = f" Did you mean {listing(near, 'or')}?" if near else ""
        super().__init__(
            f"{name} {'could be several players' if shared else 'is no player'}.{hint}"
        )


def understood(
    messages: list[Message], stored: Stored, file: str, order: DateOrder
) -> Iterator[Post | Decision]:
    """A message that is unclear, and that the organiser has recorded by hand, gives neither."""
    players = stored.players
    calendar = Calendar(stored.campaign, _dates(messages, players), order)
    territories = TerritoryNames(stored.campaign.territories)
    for turn, message in enumerate(messages):
        try:
            yield _post(message, turn, players, calendar, territories)
        except UnclearError as error:
            if not stored.keeps(message.note(players.named(message.author))):
                yield Decision((message,), str(error), _choices(error, message, stored, file))


def _wording(message: Message, players: Players) -> Wording:
    if len(message.text) > limits.FIELD_CHARACTERS:
        raise UnclearError(f"The limit for a post is {limits.FIELD_CHARACTERS:,} characters.")
    if message.fault:
        raise UnclearError(message.fault)
    return message.wording or wording_of(message.text, players)


def _dates(messages: list[Message], players: Players) -> Iterator[str]:
    for message in messages:
        with suppress(UnclearError):
            yield _wording(message, players).date


def _post(
    message: Message, turn: int, players: Players, calendar: Calendar, territories: TerritoryNames
) -> Post:
    wording = _wording(message, players)
    player = _player(message.author, players, "Its author is not named above it.")
    opponent = _player(wording.opponent, players, "It names no opponent.")
    if player == opponent:
        raise UnclearError(f"{player} is both its author and the opponent.")
    day = calendar.day(wording.date)
    roll, reroll = _dice(wording.roll)
    return Post(
        message=message,
        turn=turn,
        player=player,
        opponent=opponent,
        date=day,
        venue=wording.venue or None,
        result=_result(wording.result),
        roll=roll,
        reroll=reroll,
        territories=territories.listed(wording.territories),
        posted=calendar.posted(message.stamp, day),
    )


def _player(name: str, players: Players, if_missing: str) -> str:
    if not name:
        raise UnclearError(if_missing)
    player = players.named(name)
    if player is None:
        shared = bool(players.holders(name))
        raise StrangerError(bare(name) or name, players.near(name), shared=shared)
    return player


def _result(text: str) -> Result:
    match = re.fullmatch(rf"{RESULT}\W*", text, re.IGNORECASE | re.ASCII)
    if match is None:
        raise UnclearError(f'Its result is "{text}", and not win, draw or loss.')
    return RESULTS[match["result"].lower()]


def _dice(text: str) -> tuple[int | None, int | None]:
    """A 0 is a loser's half of a 1, and so no roll."""
    if text.lower() in ("", "-", "none", "n/a", "no roll"):
        return None, None
    match = re.fullmatch(ROLL, text.lower())
    if match is None:
        raise UnclearError(f'Its roll is "{text}", and not a number.')
    words = match["first"], match["second"] or "0"
    first, second = (NUMBERS.index(word) if word in NUMBERS else int(word) for word in words)
    return (first, second or None) if first else (second or None, None)


def _choices(
    error: UnclearError, message: Message, stored: Stored, file: str
) -> tuple[Choice, ...]:
    if isinstance(error, EitherWayError):
        argument = "-" if file == STANDARD_INPUT else file
        return tuple(
            Choice(f"If it is {words}", "posts", f"{quoted(argument)} --dates {order}")
            for order, words in ORDER_WORDS.items()
        )
    aliases = _as_alias(error, stored) if isinstance(error, StrangerError) else ()
    author = stored.players.named(message.author)
    blanks = dict.fromkeys(["id", "date", "opponent", "result", "roll"], TO_FILL_IN)
    fields = {**blanks, "player": author or TO_FILL_IN, "note": message.note(author)}
    return *aliases, to_fill_in("Mend the line and paste again, or record it", "GamePlayed", fields)


def _as_alias(error: StrangerError, stored: Stored) -> Iterator[Choice]:
    for player in error.near[:3]:
        aliases = [*stored.campaign.players[player].aliases, error.name]
        purpose = f"If it is {player} (then paste again)"
        yield amend(purpose, stored.joined[player], {"aliases": aliases}, "As named in a post")
