"""From a post's wording to the players, day, result, dice and land that it means."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ledger import PlayerRenamed
from ledger.rulebook import Event, Result, listing
from ledger.rulebook.messages import at_terminal
from ledger.values.dates import ASK_FOR_ORDER, DateOrder
from ledger.values.faults import shown
from rules.bolt_action.events import GamePlayed
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chatter import bears_on_a_game
from rules.bolt_action.posts.days import Calendar
from rules.bolt_action.posts.player_names import bare
from rules.bolt_action.posts.post import ANOTHER, Comment, Post, UnclearError, Wording, read_as
from rules.bolt_action.posts.post_parts import Parts, unstruck
from rules.bolt_action.posts.stored import Stored

_DICE = words.pattern(
    rf"(?:{words.ROLLED})?({words.DIE})(?:[ ,(]*{words.REROLLED}({words.DIE})\)?)?"
    r"|-|none|n/a|no roll|"
)
_NOT_TO_GUESS = words.pattern(rf"{words.HIRED}|{words.FOR_ANOTHER}")
_WHO_PLAYED = 'A post is by whoever played, who may add "as a mercenary for" and the sponsor.'


class Reader:
    """Its methods raise UnclearError."""

    def __init__(self, stored: Stored, messages: Iterable[Comment], order: DateOrder) -> None:
        self._campaign, self._players, self._land = stored.campaign, stored.players, stored.land
        self._wordings: dict[tuple[str, str], Wording] = {}
        dates = []
        for message in messages:
            with suppress(UnclearError):
                dates.append(self.wording(message).date)
        self._calendar = Calendar(stored.campaign, dates, order)

    def parts(self, text: str, author: str) -> Parts:
        return Parts(text, author, self._players, self._land)

    def wording(self, message: Comment) -> Wording:
        if message.wording:
            return self._of_row(message.wording)
        said = message.reading or message.text, message.author
        if said not in self._wordings:
            self._wordings[said] = self.parts(*said).game()
        return self._wordings[said]

    def _of_row(self, row: Wording) -> Wording:
        """A form's row, with its land listed, and its remark kept only if it bears on the game."""
        names, rest = self._land.listed(unstruck(row.territories))
        remark = row.unplaced
        bears = bears_on_a_game(remark, self._players, self._land, by_player=False, has_posted=True)
        unplaced = (
            self.parts(rest, "").remark().unplaced,
            remark * bool(bears or _NOT_TO_GUESS.search(remark)),
        )
        land = ", ".join(names) or "none"
        return replace(row, territories=land, unplaced=" ... ".join(filter(None, unplaced)))

    def post(self, wording: Wording, message: Comment, earlier: tuple[Comment, ...] = ()) -> Post:
        """`earlier` are the post's messages so far, if this one is a follow-up."""
        player = self._author(message, wording)
        opponent = self._player(wording, "opponent")
        if not opponent:
            raise UnclearError("opponent", "It names no opponent.")
        if player == opponent:
            raise UnclearError("opponent", f"{player} is both its author and the opponent.")
        result, (roll, reroll) = _result(wording.result), _dice(wording)
        if wording.unplaced:
            problem = f"{shown(wording.unplaced)} may bear on the game, and is not understood."
            if _NOT_TO_GUESS.search(wording.unplaced):
                raise UnclearError("words", f"{problem} {_WHO_PLAYED}")
            others = sorted(set(self._players.mentioned(wording.unplaced)) - {player, opponent})
            guesses = {f"If it is {name}'s": read_as(wording, author=name) for name in others}
            guesses["To read it without that"] = read_as(wording)
            raise UnclearError("words", problem, guesses)
        day = self._day(wording, message)
        posted = self._calendar.posted(message.stamp, day)
        land = self._land.listed(wording.territories)[0]
        messages = (*earlier, replace(message, land=land, posted=posted))
        report = GamePlayed(
            id="",
            date=day,
            player=player,
            opponent=opponent,
            result=result,
            roll=roll,
            reroll=reroll,
            hired_by=self._player(wording, "sponsor"),
            opponent_hired_by=self._player(wording, "opponents_sponsor"),
            capital=self._capital(wording, player, opponent),
            points=_number(wording, "points"),
            venue=wording.venue or None,
            mission=wording.mission or None,
            posted=messages[0].posted,
            rematch=messages[0].reading.startswith(ANOTHER),
        )
        return Post(messages, replace(wording, date=str(day)), report)

    def is_sent_with(self, message: Comment, game: GamePlayed) -> bool:
        """Whether its stamp is that of the game's first post."""
        with suppress(UnclearError):
            if game.date and game.posted:
                return self._calendar.posted(message.stamp, game.date) == game.posted
        return False

    def _author(self, message: Comment, wording: Wording) -> str:
        named = self._players.named
        if (player := named(message.author)) and not message.fault:
            return player
        suspects = [*map(named, message.suspects), *self._players.holders(message.author)]
        is_fault_elsewhere = message.fault and not message.suspects
        guesses = {
            f"If it is {suspect}'s": read_as(author=suspect)
            for suspect in ([] if is_fault_elsewhere else suspects)
            if suspect and suspect != named(wording.opponent)
        }
        if message.fault or not message.author:
            place = "in its row" if message.wording else "above it"
            problem = message.fault or f"Its author is not named {place}."
            raise UnclearError("author", problem, guesses)
        raise self._stranger(message.author, guesses)

    def _player(self, wording: Wording, part: str) -> str | None:
        name = getattr(wording, part)
        if not name or self._players.named(name):
            return self._players.named(name)
        guesses = {
            f"If it is {holder}": read_as(replace(wording, **{part: holder}))
            for holder in self._players.holders(name)
        }
        raise self._stranger(name, guesses if not wording.unplaced else {})

    def _stranger(self, name: str, guesses: dict[str, Event]) -> UnclearError:
        if holders := self._players.holders(name):
            problem = f"{bare(name)} could be several players: {listing(holders, 'or')}."
            return UnclearError("name", problem, guesses)
        near = self._players.near(name)
        name, hint = bare(name) or name, f" Did you mean {listing(near, 'or')}?" * bool(near)
        aliases: dict[str, Event] = {
            f"If it is {player}, from now on": PlayerRenamed(player=player, aliases=(name,))
            for player in near[:3]
        }
        return UnclearError("name", f"{name} is no player.{hint}", aliases | guesses)

    def _day(self, wording: Wording, message: Comment) -> dt.date:
        def on(days: Iterable[dt.date]) -> dict[str, Event]:
            return {
                f"If it was played on {d}": read_as(replace(wording, date=str(d))) for d in days
            }

        week = _number(wording, "week")
        first, last = self._calendar.week(min(week, 9999)) if week else (dt.date.min, dt.date.max)
        if not wording.date:
            latest = last if week else self._campaign.week.sunday
            with suppress(UnclearError):
                latest = min(last, *self._calendar.days(message.stamp))
            days = [latest - dt.timedelta(days=back) for back in range(max(2, latest.isoweekday()))]
            raise UnclearError("date", "It has no date.", on(days))
        days = self._calendar.days(wording.date)
        if wording.date == message.stamp:
            # A form that asks for no date dates the game by its stamp, unless the week was over.
            days = [min(day, last) for day in days]
        fitting = sorted({day for day in days if first <= day <= last})
        if not fitting:
            problem = f"{wording.date} is not in week {week}, {first} to {last}."
            raise UnclearError("date", problem, on([*days, last]))
        if len(fitting) > 1:
            problem = f"{wording.date} could be {listing(fitting, 'or')}."
            raise UnclearError(
                "date", problem + at_terminal(f" For all, give {ASK_FOR_ORDER}."), on(fitting)
            )
        return fitting[0]

    def _capital(self, wording: Wording, player: str, opponent: str) -> str | None:
        whose = re.sub(r"(?:['\u2019]s)?(?: capital)?$", "", wording.capital.lstrip("#"), count=1)
        if not whose or (territory := self._campaign.territories.get(whose)):
            return territory.name if whose and territory else None
        owner = {"mine": player, "theirs": opponent}.get(whose) or self._players.named(whose)
        if owner:
            return self._campaign.players[owner].seat.name
        guesses = {
            f"If it is {name}'s": read_as(replace(wording, capital=name))
            for name in (opponent, player)
        }
        raise UnclearError("capital", f"{shown(whose)} does not say which capital.", guesses)


def _result(text: str) -> Result:
    match = re.fullmatch(rf"{words.RESULT}\W*", text, re.IGNORECASE | re.ASCII)
    if match is None:
        raise UnclearError("result", f"Its result is {shown(text)}, and not win, draw or loss.")
    return words.RESULTS[match["result"].lower()]


def _dice(wording: Wording) -> tuple[int | None, int | None]:
    """A 0 is a loser's half of a 1, and so no roll."""
    if not (match := _DICE.fullmatch(wording.roll)):
        raise UnclearError("roll", f"Its roll is {shown(wording.roll)}, and not a number.")
    dice = (die.casefold() for die in (match[1] or "0", wording.reroll or match[2] or "0"))
    first, second = (words.NUMBERS.index(d) if d in words.NUMBERS else int(d) for d in dice)
    return (first, second or None) if first else (second or None, None)


def _number(wording: Wording, part: str) -> int | None:
    text = getattr(wording, part)
    if text and not re.fullmatch(r"\D*(?:\d{1,6}|\d[,. ]\d{3})(?: ?\(.*\)|\D*)", text):
        raise UnclearError(part, f"Its {part} is given as {shown(text)}, and not as a number.")
    return int(re.sub(r"\(.*|\D", "", text) or 0) or None
