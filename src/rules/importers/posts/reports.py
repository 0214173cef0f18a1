"""What a game's posts add to the ledger, or where they contradict each other or it."""

from msgspec.structs import replace

from ledger import EventAmended
from ledger.rulebook import Result, name_key
from rules.bolt_action.events import GamePlayed
from rules.bolt_action.options import BoltActionOptions
from rules.importers.posts.decisions import Choice, Decision, amend
from rules.importers.posts.pairing import Fit, Meeting, die_of, fit, report_of, stored_fit
from rules.importers.posts.post import Post
from rules.importers.posts.stored import StoredGame, comparable, posts_in

_DID = {Result.WIN: "won", Result.DRAW: "drew", Result.LOSS: "lost"}


def agree(options: BoltActionOptions, posts: list[Post]) -> bool:
    return fit(options, posts[-1], report_of(posts[0]), settled=False) is Fit.AGREES


def new_game(posts: list[Post], name: str) -> GamePlayed:
    """Of two rolls that agree, the lower is a half."""
    fullest = max(posts, key=lambda post: (post.die, post.reroll or 0))
    return replace(
        report_of(posts[0], name),
        roll=fullest.roll,
        reroll=fullest.reroll,
        venue=posts[0].venue or posts[-1].venue,
        note="\n".join(post.note for post in posts),
    )


def dispute(posts: list[Post], name: str) -> Decision:
    one, other = posts
    problem = f"{_account(one)}, but {_account(other)}."
    if one.result is other.result is not Result.DRAW:
        problem = f"{one.player} and {other.player} both say that they {_DID[one.result]}."
    choices = (Choice.of(f"If {post.player} is right", report_of(post, name)) for post in posts)
    messages = one.message, other.message
    return Decision(messages, f"{problem} Settle it, and paste again for the land.", (*choices,))


def contradicts(options: BoltActionOptions, post: Post, meeting: Meeting) -> bool:
    """Whether a post is at odds with the stored game, and the organiser has yet to rule on it."""
    game = meeting.stored
    assert game
    if game.ruled or comparable(post.note) in game.posts:
        return False
    if not posts_in(game.recorded) and not agree(options, meeting.posts):
        # A game that was recorded by hand is the ruling on the dispute between its posts.
        return False
    return _is_redated(post, game) or stored_fit(options, post, game) is not Fit.AGREES


def _is_redated(post: Post, game: StoredGame) -> bool:
    return game.current.date not in (None, post.date)


def contradiction(post: Post, game: StoredGame, spare_name: str) -> Decision:
    current = game.current
    is_redated = _is_redated(post, game)
    is_first = name_key(current.player) == name_key(post.player)
    theirs: dict[str, object] = {
        "result": (post.result if is_first else post.result.opposite).value
    }
    theirs |= {"roll": post.roll} if post.roll else {}
    theirs |= {"date": str(post.date)} if is_redated else {}
    roll = f" on a {die_of(current)}" if die_of(current) else ""
    return Decision(
        (post.message,),
        f"{_account(post)}{f' on {post.date}' if is_redated else ''}, but {current.id} has it that "
        f"{current.player} {_DID[current.result]}{roll}. Settle it, and paste again for the land.",
        (
            amend(f"If {post.player} is right", current.id, theirs, f"As {post.player} posted"),
            amend("If the ledger is", current.id, {"result": current.result.value}, "It stands"),
            Choice.of("If it is another game", report_of(post, spare_name)),
        ),
    )


def fuller_roll(options: BoltActionOptions, post: Post, game: StoredGame) -> EventAmended | None:
    """The game was stored with no roll, or with the loser's half, and here is the whole."""
    if game.ruled or post.die <= die_of(game.current) or comparable(post.note) in game.posts:
        return None
    if stored_fit(options, post, game) is not Fit.AGREES:
        return None
    dice = {"roll": post.roll, "reroll": post.reroll}
    return EventAmended(
        target=game.current.id,
        set={name: die for name, die in dice.items() if die or getattr(game.current, name)},
        reason=f"{post.player} posted the whole roll",
        note=post.note,
    )


def _account(post: Post) -> str:
    roll = f" on a {post.die}" if post.die else ""
    return f"{post.player} says that they {_DID[post.result]}{roll}"
