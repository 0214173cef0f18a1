"""The new games of a thread that the ledger would take for others, and what becomes of each."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from ledger import Replay, RulingMade, Suggestion
from ledger.engine.meetings import request_for, twin_of
from ledger.rulebook import game_called, name_key, say
from ledger.rulebook.messages import entry_at
from rules.bolt_action.events import GamePlayed, PostSettled
from rules.bolt_action.posts.decisions import Decision, about, amend
from rules.bolt_action.posts.meetings import Fit, Meeting, die_of, fit
from rules.bolt_action.posts.post import Post
from rules.bolt_action.posts.reports import account_of, as_another, as_ruled, new_game
from rules.bolt_action.posts.stored import Stored

Twin = Meeting | int
"""Another new game of the thread, or else the position of a stored game or of a request."""


def twins(
    then: Replay[Any], stored: Stored, meetings: list[Meeting], new: dict[str, Meeting]
) -> dict[Meeting, Twin]:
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

    found: dict[Meeting, Twin] = {}
    for position, meeting in sorted((at, m) for at, m in placed.items() if at):
        at = twin_of(then, position, partial(is_meant, meeting.posts[0]))
        at = at or request_for(then, position)
        # The twin of a game that is itself in doubt is looked for again without that one.
        if at and placed.get(at) not in found:
            found[meeting] = placed.get(at, at)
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


def decision_on(meeting: Meeting, then: Replay[Any], twin: int, ids: Iterator[str]) -> Decision:
    posts, other = meeting.posts, then.event(twin)
    game, keys = new_game(posts, ""), [f"{post.messages[-1].key}-twin" for post in posts]
    if isinstance(other, GamePlayed):
        problem = say(
            "This may be {} again, which has it that {} {} against {}{}.",
            game_called(other.id),
            other.player,
            account_of(other),
            other.opponent,
            say(" on {}", other.date) if other.date else "",
        )
        same = Suggestion.of(
            "If it is that game", *(PostSettled(decision=key, game=other.id) for key in keys)
        )
        # The lower roll may be the loser's half.
        if die_of(game) > die_of(other):
            fuller = amend("", other.id, {"roll": die_of(game)}, f"As {game.player} posted")
            same = Suggestion.of(
                f"If it is that game, on a {die_of(game)}", *fuller.events, *same.events
            )
    else:
        problem = say("This may be the game that waits for you as {}.", entry_at(twin))
        ruling = RulingMade(id=f"ruling-on-{twin}", dispute=twin, reason="Entered from its post")
        entered = replace(as_ruled(game, next(ids)), ruling=ruling.id)
        same = Suggestion.of("If it is that game", ruling, entered)
    another = Suggestion.of("If it is another game", as_another(game, next(ids)))
    return about(posts, "twin", problem, [same, another])
