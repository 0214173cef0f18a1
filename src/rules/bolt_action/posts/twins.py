"""The new games of a thread that may be others over again, and the decision on each."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from msgspec.structs import replace

from ledger import EventAmended, Replay, RulingMade, Suggestion
from ledger.engine.meetings import PLACES, request_for, twins_of
from ledger.rulebook import Event, game_called, say
from ledger.rulebook.messages import entry_at, joined
from rules.bolt_action.events import GamePlayed, PostSettled
from rules.bolt_action.posts.decisions import Decision, about
from rules.bolt_action.posts.meetings import Fit, Meeting, fit, result_for
from rules.bolt_action.posts.post import die_of
from rules.bolt_action.posts.reports import account_of, another, as_ruled
from rules.bolt_action.posts.stored import Stored, pair_and_day

_THAT = "If it is that game"


def find_twins(then: Replay[Any], stored: Stored, meetings: list[Meeting]) -> bool:
    """Gives each its `twins`, and says whether any has one. `then` has their games in it."""
    new = {at: each for each in meetings if (at := _position(each, then))}
    games = {game.position: game.current for game in stored.games.values() if game.stands}
    games |= {at: meeting.game for at, meeting in new.items()}
    in_thread = {*new, *(meeting.stored.position for meeting in meetings if meeting.stored)}
    alike = {}
    for plain, hired in _alike_but_for_a_sponsor(games):
        alike[plain if plain in new else hired] = [hired if plain in new else plain]

    def is_meant(meeting: Meeting, at: int) -> bool:
        """The other side's post with the loser's half of the roll is no sign of another game."""
        post, other = meeting.posts[0], games[at]
        agrees = fit(stored.campaign.options, post, other) is Fit.AGREES
        return at in in_thread and not (agrees and other.player != post.player)

    for position, meeting in sorted(new.items()):
        places = alike.get(position) or twins_of(then, position, partial(is_meant, meeting))
        places = places or list(filter(None, [request_for(then, position)]))
        # The twin of a game that is itself in doubt is looked for again without that one.
        if places and not (places[0] in new and new[places[0]].twins):
            meeting.twins = [new.get(at, at) for at in places]
    return any(meeting.twins for meeting in new.values())


def _position(twin: Meeting | int, then: Replay[Any]) -> int | None:
    if isinstance(twin, int):
        return twin
    game = None if twin.refusals or twin.twins else twin.event
    return then.holder_of(game.id) if isinstance(game, GamePlayed) else None


def _alike_but_for_a_sponsor(games: dict[int, GamePlayed]) -> Iterator[tuple[int, int]]:
    """A post that names the sponsor for their mercenary would pay the other side twice."""
    plain = {pair_and_day(game): at for at, game in games.items() if not _is_hired(game)}
    for at, game in games.items():
        sides = product((game.player, game.hired_by), (game.opponent, game.opponent_hired_by))
        for pair in [*sides][1:] if game.date else ():
            other = plain.get((frozenset(pair), game.date))
            if other and result_for(games[other].player, game) is games[other].result:
                yield other, at


def _is_hired(game: GamePlayed) -> bool:
    return bool(game.hired_by or game.opponent_hired_by)


def decision_on(meeting: Meeting, then: Replay[Any], ids: Iterator[str]) -> Iterator[Decision]:
    """There is none yet if its twins wait for decisions of their own."""
    problems, ways = list[str](), list[Suggestion]()
    positions = filter(None, (_position(twin, then) for twin in meeting.twins))
    for place, twin in zip(PLACES, positions, strict=False):
        if isinstance(other := then.event(twin), GamePlayed):
            opening = f"The {place} that it may be is {{}}" if ways else "This may be {} again"
            day = say(" on {}", other.date) if other.date else ""
            told = game_called(other.id), other.player, account_of(other), other.opponent, day
            problems.append(say(opening + ", which has it that {} {} against {}{}.", *told))
            ways.append(_as_that(meeting, other, f"If it is the {place}" if ways else _THAT))
        else:
            problems.append(say("This may be the game that waits for you as {}.", entry_at(twin)))
            reason = "Entered from its post"
            ruling = RulingMade(id=f"ruling-on-{twin}", dispute=twin, reason=reason)
            entered = replace(as_ruled(meeting.game, ids), ruling=ruling.id)
            ways.append(Suggestion.of(_THAT, ruling, entered))
    if ways:
        ways.append(another(meeting.game, ids))
        yield about(meeting.messages, "twin", joined(" ", problems), ways)


def _as_that(meeting: Meeting, other: GamePlayed, sentence: str) -> Suggestion:
    """The other game gains a mercenary in their sponsor's place, or a roll of which it had half."""
    game, changes = meeting.game, dict[str, object]()
    for side, role in ("player", "hired_by"), ("opponent", "opponent_hired_by"):
        sponsor = getattr(other, side)
        hired = {game.hired_by: game.player, game.opponent_hired_by: game.opponent}.get(sponsor)
        changes |= {side: hired, role: sponsor} if hired else {}
    if die_of(game) > die_of(other):
        sentence, changes["roll"] = f"{sentence}, on a {die_of(game)}", die_of(game)
    amendment = EventAmended(target=other.id, set=changes, reason=f"As {game.player} posted")
    keys = (f"{post.messages[-1].key}-twin" for post in meeting.posts)
    settled: list[Event] = [PostSettled(decision=key, game=other.id) for key in keys]
    return Suggestion.of(sentence, *([amendment, *settled] if changes else settled))
