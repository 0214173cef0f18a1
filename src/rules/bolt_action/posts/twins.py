"""The new games of a thread that the ledger would take for others, and what becomes of each."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from ledger import Replay, RulingMade, Suggestion
from ledger.engine.meetings import PLACES, request_for, twins_of
from ledger.rulebook import game_called, name_key, say
from ledger.rulebook.messages import entry_at, joined
from rules.bolt_action.events import GamePlayed, PostSettled
from rules.bolt_action.posts.decisions import Decision, about, amend
from rules.bolt_action.posts.meetings import Fit, Meeting, die_of, fit
from rules.bolt_action.posts.post import Post
from rules.bolt_action.posts.reports import account_of, as_another, as_ruled, new_game
from rules.bolt_action.posts.stored import Stored

_THAT = "If it is that game"

Twin = Meeting | int
"""Another new game of the thread, or else the position of a stored game or of a request."""


def twins(
    then: Replay[Any], stored: Stored, meetings: list[Meeting], new: dict[str, Meeting]
) -> dict[Meeting, list[Twin]]:
    """`then` is the campaign with the `new` games in it, which are given by their ids."""
    placed = {then.holder_of(name): meeting for name, meeting in new.items()}
    pasted = (then.holder_of(meeting.stored.current.id) for meeting in meetings if meeting.stored)
    in_thread = {at for at in (*placed, *pasted) if at}

    def is_meant(post: Post, position: int) -> bool:
        """The other side's post with the loser's half of the roll is no sign of another game."""
        other = then.event(position)
        assert isinstance(other, GamePlayed)
        agrees = fit(stored.campaign.options, post, other, settled=False) is Fit.AGREES
        return position in in_thread and not (agrees and other.player != post.player)

    found: dict[Meeting, list[Twin]] = {}
    for position, meeting in sorted((at, m) for at, m in placed.items() if at):
        games = twins_of(then, position, partial(is_meant, meeting.posts[0]))
        places = games or list(filter(None, [request_for(then, position)]))
        # The twin of a game that is itself in doubt is looked for again without that one.
        if places and placed.get(places[0]) not in found:
            found[meeting] = [placed.get(at, at) for at in places]
    return found


def same_game(stored: Stored, meeting: Meeting, twin: Twin, among: list[Meeting]) -> Meeting | None:
    """The game to which these posts go, if they give no other winner, date or roll."""
    if isinstance(twin, Meeting):
        other, game = twin, new_game(twin.posts, "")
    elif isinstance(event := stored.replay.event(twin), GamePlayed):
        known = stored.games[name_key(event.id)]
        other, game = (
            next((m for m in among if m.stored is known), Meeting(stored=known)),
            known.current,
        )
    else:
        return None
    options = stored.campaign.options
    fits = (fit(options, post, game, settled=True) is Fit.AGREES for post in meeting.posts)
    return other if game.date in (None, meeting.posts[0].date) and all(fits) else None


def decision_on(meeting: Meeting, then: Replay[Any], at: list[int], ids: Iterator[str]) -> Decision:
    """`at` has the games that it may be, the likeliest first, or else the request."""
    posts, game = meeting.posts, new_game(meeting.posts, "")
    problems, ways = list[str](), list[Suggestion]()
    for place, twin in zip(PLACES, at, strict=False):
        if isinstance(other := then.event(twin), GamePlayed):
            opening = f"The {place} that it may be is {{}}" if ways else "This may be {} again"
            problems.append(say(opening, game_called(other.id)) + _as_stored(other))
            ways.append(_as_that(posts, other, f"If it is the {place}" if ways else _THAT))
        else:
            problems.append(say("This may be the game that waits for you as {}.", entry_at(twin)))
            reason = "Entered from its post"
            ruling = RulingMade(id=f"ruling-on-{twin}", dispute=twin, reason=reason)
            entered = replace(as_ruled(game, next(ids)), ruling=ruling.id)
            ways.append(Suggestion.of(_THAT, ruling, entered))
    another = Suggestion.of("If it is another game", as_another(game, next(ids)))
    return about(posts, "twin", joined(" ", problems), [*ways, another])


def _as_stored(game: GamePlayed) -> str:
    day = say(" on {}", game.date) if game.date else ""
    told = game.player, account_of(game), game.opponent, day
    return say(", which has it that {} {} against {}{}.", *told)


def _as_that(posts: list[Post], other: GamePlayed, sentence: str) -> Suggestion:
    game, keys = new_game(posts, ""), [f"{post.messages[-1].key}-twin" for post in posts]
    settled = [PostSettled(decision=key, game=other.id) for key in keys]
    # The lower roll may be the loser's half.
    if die_of(game) > die_of(other):
        fuller = amend("", other.id, {"roll": die_of(game)}, f"As {game.player} posted")
        return Suggestion.of(f"{sentence}, on a {die_of(game)}", *fuller.events, *settled)
    return Suggestion.of(sentence, *settled)
