"""From a post's wording to the players, day, result, dice and land that it means."""

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ledger.rulebook import Result, listing
from ledger.rulebook.messages import at_terminal
from ledger.values.dates import ASK_FOR_ORDER, DateOrder
from ledger.values.faults import shown
from rules.bolt_action.events import GamePlayed
from rules.bolt_action.posts import vocabulary as words
from rules.bolt_action.posts.chatter import bears_on_a_game
from rules.bolt_action.posts.days import Calendar, days_meant
from rules.bolt_action.posts.player_names import bare
from rules.bolt_action.posts.post import Comment, Guesses, Post, Request, UnclearError, Wording
from rules.bolt_action.posts.post_parts import TO_COME, Parts, unstruck
from rules.bolt_action.posts.stored import Stored

_DICE = words.pattern(
    rf"(?:{words.ROLLED})?({words.DIE})(?:[ ,(]*{words.REROLLED}({words.DIE})\)?)?"
    r"|-|none|n/a|no roll|"
)
_NOT_TO_GUESS = words.pattern(rf"{words.HIRED}|{words.FOR_ANOTHER}")
_WHO_PLAYED = 'A post is by whoever played, who may add "as a mercenary for" and the sponsor.'


class StrangerError(UnclearError):
    """A name is no player's, though it may be an alias of one of those `near` it."""

    def __init__(self, name: str, near: list[str], guesses: Guesses) -> None:
        hint = f" Did you mean {listing(near, 'or')}?" if near else ""
        super().__init__("name", f"{name} is no player.{hint}", guesses)
        self.name, self.near = name, near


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
        remark, named_in = row.unplaced, self._land.named_in
        is_unread = rest == row.territories and not TO_COME.match(rest)
        bears = bears_on_a_game(remark, self._players, self._land, by_player=False, has_posted=True)
        unplaced = (
            rest.strip(" ,.") * bool(is_unread or re.search(r"[\d?]", rest) or named_in(rest)),
            remark * bool(bears or _NOT_TO_GUESS.search(remark)),
        )
        land = ", ".join(names) or "none"
        return replace(row, territories=land, unplaced=" ... ".join(filter(None, unplaced)))

    def post(self, wording: Wording, message: Comment, turn: int, earlier: Post | None) -> Post:
        """`earlier` is the same post as it stood before this message, if that is a follow-up."""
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
            reading = {"reading": str(wording)}
            others = set(self._players.mentioned(wording.unplaced)) - {player, opponent}
            guesses = {f"If it is {name}'s": {"author": name, **reading} for name in sorted(others)}
            raise UnclearError("words", problem, guesses | {"To read it without that": reading})
        day = self._day(wording, message)
        posted = self._calendar.posted(message.stamp, day)
        request = Request(message, turn, self._land.listed(wording.territories)[0], posted)
        return Post(
            requests=(*(earlier.requests if earlier else ()), request),
            wording=replace(wording, date=str(day)),
            player=player,
            opponent=opponent,
            date=day,
            result=result,
            roll=roll,
            reroll=reroll,
            hired_by=self._player(wording, "sponsor"),
            opponent_hired_by=self._player(wording, "opponents_sponsor"),
            capital=self._capital(wording, player, opponent),
            points=_number(wording, "points"),
        )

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
        # Whoever played the opponent that week, and has not posted, is the likeliest.
        suspects += self._opponents_of(named(wording.opponent))
        is_fault_elsewhere = message.fault and not message.suspects
        guesses = {
            f"If it is {suspect}'s": {"author": suspect}
            for suspect in ([] if is_fault_elsewhere else suspects)
            if suspect and suspect != named(wording.opponent)
        }
        if message.fault or not message.author:
            place = "in its row" if message.wording else "above it"
            problem = message.fault or f"Its author is not named {place}."
            raise UnclearError("author", problem, guesses)
        raise self._stranger(message.author, guesses)

    def _opponents_of(self, player: str | None) -> list[str]:
        games = (game for game in self._campaign.games if game.week is self._campaign.week)
        sides = ((game, side) for game in games for side in game.sides)
        return [
            game.against(side).player.name for game, side in sides if side.player.name == player
        ]

    def _player(self, wording: Wording, part: str) -> str | None:
        name = getattr(wording, part)
        if not name or self._players.named(name):
            return self._players.named(name)
        guesses = {
            f"If it is {holder}": {"reading": str(replace(wording, **{part: holder}))}
            for holder in self._players.holders(name)
        }
        raise self._stranger(name, guesses if not wording.unplaced else {})

    def _stranger(self, name: str, guesses: Guesses) -> UnclearError:
        if holders := self._players.holders(name):
            problem = f"{bare(name)} could be several players: {listing(holders, 'or')}."
            return UnclearError("name", problem, guesses)
        return StrangerError(bare(name) or name, self._players.near(name), guesses)

    def _day(self, wording: Wording, message: Comment) -> dt.date:
        def on(days: Iterable[dt.date]) -> Guesses:
            dated = {day: str(replace(wording, date=str(day))) for day in days}
            return {f"If it was played on {day}": {"reading": dated[day]} for day in dated}

        week = _number(wording, "week")
        first, last = self._calendar.week(min(week, 9999)) if week else (dt.date.min, dt.date.max)
        if not wording.date:
            sent = []
            with suppress(UnclearError):
                sent = self._calendar.days(message.stamp)
            days = [day for sent_on in sent for day in days_meant(message.text, sent_on)]
            usual = last if week else self._campaign.week.sunday
            days = [day for day in days if first <= day <= last] or [usual]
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
            f"If it is {name}'s": {"reading": str(replace(wording, capital=name))}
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
