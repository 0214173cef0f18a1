"""What a game's posts add to the ledger, or where they contradict each other or it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import EventAmended, Suggestion
from ledger.rulebook import Event, Result, game_called, limits, say
from rules.bolt_action.events import GamePlayed, PostSettled
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.posts.decisions import Decision, about, amend
from rules.bolt_action.posts.meetings import (
    Fit,
    Meeting,
    details_of,
    die_of,
    fit,
    report_of,
    stored_fit,
)
from rules.bolt_action.posts.post import ANOTHER, Post
from rules.bolt_action.posts.stored import PairAndDay, StoredGame, is_from_a_post, pair_and_day

_OTHER_SIDE = "opponent", "opponent_hired_by"
_DID = {Result.WIN: "won", Result.DRAW: "drew", Result.LOSS: "lost"}


def agree(options: BoltActionOptions, posts: list[Post]) -> bool:
    return fit(options, posts[-1], report_of(posts[0]), settled=False) is Fit.AGREES


def new_game(posts: list[Post], name: str) -> GamePlayed:
    """Of two rolls that agree, the lower is a half."""
    fullest = max(posts, key=lambda post: (post.die, post.reroll or 0))
    game, other = report_of(posts[0], name), report_of(posts[-1])
    return replace(
        game,
        roll=fullest.roll,
        reroll=fullest.reroll,
        venue=game.venue or other.venue,
        mission=game.mission or other.mission,
        note=_note(posts),
        rematch=any(post.messages[0].reading.startswith(ANOTHER) for post in posts),
        **details_of(posts[-1], game),
    )


def _note(posts: list[Post]) -> str:
    """The posts come before their follow-ups, for which there may be no room."""
    notes = [*(post.notes[0] for post in posts), *(n for post in posts for n in post.notes[1:])]
    return "\n".join(notes)[: limits.FIELD_CHARACTERS].strip()


def as_ruled(game: GamePlayed, name: str) -> GamePlayed:
    """The game for the organiser to store. Its posts stay new, so that their claims get a turn."""
    return replace(game, id=name, note=f"As ruled. {' '.join((game.note or '').split())[:5000]}")


def as_another(game: GamePlayed, name: str) -> GamePlayed:
    return replace(as_ruled(game, name), rematch=True)


def dispute(posts: list[Post], names: Iterator[str]) -> Decision:
    one, other = (as_ruled(new_game([post], ""), next(names)) for post in posts)
    problem = (
        f"{one.player} says that they {account_of(one)}, but {other.player} {account_of(other)}."
    )
    if one.result is other.result is not Result.DRAW:
        problem = f"{one.player} and {other.player} both say that they {_DID[one.result]}."
    suggestions = [
        Suggestion.of(f"If {one.player} is right", one),
        Suggestion.of(f"If {other.player} is right", replace(other, id=one.id)),
        Suggestion.of("If they are two games", one, replace(other, rematch=True)),
    ]
    return about(posts, "dispute", problem, suggestions)


def contradicts(options: BoltActionOptions, post: Post, meeting: Meeting) -> bool:
    """Whether a post is at odds with the stored game, and the organiser has yet to rule on it."""
    game = meeting.stored
    assert game
    if post.game or game.keeps(*post.notes):
        return False
    as_first_told = fit(options, post, game.recorded, settled=False) is Fit.AGREES
    if game.ruled and as_first_told and not _moves(post, game.recorded):
        return False
    if not is_from_a_post(game.recorded) and not agree(options, meeting.posts):
        # A game that was recorded by hand is the ruling on the dispute between its posts.
        return False
    was = game.current
    # A new sponsor changes who claims, which only that side may say unasked, and only once.
    theirs = "opponent_hired_by" if was.player == post.player else "hired_by"
    news = _news(post, was).keys() & {"hired_by", "opponent_hired_by"}
    is_doubtful = theirs in news or (news and post.player in game.authors) or _moves(post, was)
    return bool(is_doubtful) or stored_fit(options, post, game) is not Fit.AGREES


def _dice(post: Post, game: GamePlayed) -> dict[str, object]:
    return {"roll": post.roll} | ({"reroll": post.reroll} if post.reroll != game.reroll else {})


def _news(post: Post, game: GamePlayed) -> dict[str, object]:
    return {name: it for name, it in details_of(post, game).items() if getattr(game, name) != it}


def _moves(post: Post, game: GamePlayed) -> dict[str, object]:
    """The date and the opponent, where the post has others."""
    side = "opponent" if game.player == post.player else "player"
    moves = {"date": str(post.date)} if game.date not in (None, post.date) else {}
    return {**moves, **({side: post.opponent} if getattr(game, side) != post.opponent else {})}


def contradiction(post: Post, game: StoredGame) -> Decision:
    was, said = game.current, report_of(post)
    result = post.result if was.player == post.player else post.result.opposite
    changes = {"result": result.value, **_moves(post, was), **_news(post, was)}
    changes |= _dice(post, was) if post.roll else {}
    moved = f" against {post.opponent} on {post.date}" if _moves(post, was) else ""
    problem = say(
        "{} says that they {}{}, but {} has it that {} {}{}.",
        post.player,
        account_of(said),
        moved,
        game_called(was.id),
        was.player,
        account_of(was),
        f" against {was.opponent} on {was.date}" * bool(moved),
    )
    stands = PostSettled(decision=f"{post.messages[-1].key}-stored", game=was.id)
    suggestions = [
        amend(f"If {post.player} is right", was.id, changes, f"As {post.player} posted"),
        Suggestion.of("If the ledger is", stands),
    ]
    return about([post], "stored", problem, suggestions)


def additions(options: BoltActionOptions, post: Post, game: StoredGame) -> EventAmended | None:
    """What the game was stored without: the whole roll, a sponsor, a capital or the points."""
    was = game.current
    if game.ruled or post.game or game.keeps(*post.notes):
        return None
    if stored_fit(options, post, game) is not Fit.AGREES:
        return None
    changes = _news(post, was)
    reason = f"{post.player} posted {'more of it' if changes else 'the whole roll'}"
    if post.die > die_of(was) or (post.reroll and not was.reroll):
        changes |= _dice(post, was)
    amendment = EventAmended(target=was.id, set=changes, reason=reason, note=_note([post]))
    return amendment if changes else None


def stand_ins(game: GamePlayed) -> Iterator[PairAndDay]:
    """The pairs that a post might give for a mercenary's game, by naming the sponsor."""
    for one in filter(None, (game.player, game.hired_by)):
        for other in filter(None, (game.opponent, game.opponent_hired_by)):
            if game.date and (one, other) != (game.player, game.opponent):
                yield pair_and_day(one, other, game.date)


def hired_twice(posts: list[Post], game: GamePlayed, other: GamePlayed) -> Decision:
    """The posts' `game` and the `other` are alike, but one has a sponsor for a mercenary."""
    hired = game if game.hired_by or game.opponent_hired_by else other
    sides = (hired.player, hired.hired_by), (hired.opponent, hired.opponent_hired_by)
    mercenary, sponsor = next(side for side in sides if side[1])
    events: list[Event] = [
        PostSettled(decision=f"{post.messages[-1].key}-hired", game=other.id) for post in posts
    ]
    if hired is game:
        roles = ("player", "hired_by") if other.player == sponsor else _OTHER_SIDE
        changes = dict(zip(roles, (mercenary, sponsor), strict=True))
        events = [EventAmended(target=other.id, set=changes, reason="A mercenary played")]
    problem = say(
        "This may be {} again, if {} played that game for {}.",
        game_called(other.id),
        mercenary,
        sponsor,
    )
    return about(posts, "hired", problem, [Suggestion.of("If it is that game", *events)])


def account_of(game: GamePlayed) -> str:
    details = (
        die_of(game) and f" on a {die_of(game)}",
        game.hired_by and f" for {game.hired_by}",
        game.opponent_hired_by and f" with {game.opponent} hired by {game.opponent_hired_by}",
        game.capital and f" over the capital {game.capital}",
        game.points and f" at {game.points} points",
    )
    return _DID[game.result] + "".join(detail for detail in details if detail)
