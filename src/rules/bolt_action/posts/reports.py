"""What a game's posts add to the ledger, or where they contradict each other or it."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import EventAmended, Suggestion
from ledger.rulebook import Result, game_called, listing, say
from ledger.rulebook.messages import joined
from rules.bolt_action.aggregates import BoltAction
from rules.bolt_action.events import GamePlayed, PostSettled, WeekClosed
from rules.bolt_action.options import BoltActionOptions
from rules.bolt_action.posts.decisions import Decision, about, waive
from rules.bolt_action.posts.meetings import Fit, Meeting, details_of, fit, stored_fit
from rules.bolt_action.posts.post import Post, die_of
from rules.bolt_action.posts.stored import StoredGame, is_from_a_post

_DID = {Result.WIN: "won", Result.DRAW: "drew", Result.LOSS: "lost"}


def agree(options: BoltActionOptions, meeting: Meeting) -> bool:
    return fit(options, meeting.sides[-1], meeting.sides[0].report) is Fit.AGREES


def as_ruled(game: GamePlayed, ids: Iterator[str]) -> GamePlayed:
    """The game for the organiser to store. Its posts stay new, so that their claims get a turn."""
    note = f"As ruled. {' '.join((game.note or '').split())[:5000]}"
    return replace(game, id=next(ids), note=note)


def another(game: GamePlayed, ids: Iterator[str]) -> Suggestion:
    return Suggestion.of("If it is another game", replace(as_ruled(game, ids), rematch=True))


def dispute(meeting: Meeting, ids: Iterator[str]) -> Decision:
    one, other = (as_ruled(Meeting([post]).game, ids) for post in meeting.sides)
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
    return about(meeting.messages, "dispute", problem, suggestions)


def refusal(meeting: Meeting, campaign: BoltAction, ids: Iterator[str]) -> Decision:
    week, event, findings, suggestions = campaign.week, meeting.event, meeting.refusals, []
    if isinstance(event, GamePlayed):
        event = as_ruled(event, ids)
        suggestions = waive(event, findings)
        changes = {k: v for f in findings if f.repair for k, v in f.repair.changes.items()}
        if changes and not any(changes.values()):
            purpose = f"To store it without its {listing(changes)}"
            suggestions.append(Suggestion.of(purpose, replace(event, **changes)))
        if event.date and event.date > week.sunday and not campaign.ended:
            closing = WeekClosed(week=week.number)
            suggestions = [Suggestion.of(f"If week {week.number} is over", closing)]
    problem = joined(" ", (finding.message for finding in findings))
    return about(meeting.messages, f"week{week.number}", problem, suggestions, findings)


def contradiction(options: BoltActionOptions, post: Post, meeting: Meeting) -> Decision | None:
    """If a post is at odds with the stored game, and the organiser has yet to rule on it."""
    game, said = meeting.stored, post.report
    if not game or post.game or game.keeps(*post.notes):
        return None
    first, was = game.recorded, game.current
    if game.ruled and fit(options, post, first) is Fit.AGREES and not _moves(post, first):
        return None
    if not is_from_a_post(first) and not agree(options, meeting):
        # A game that was recorded by hand is the ruling on the dispute between its posts.
        return None
    # A new sponsor changes who claims, which only that side may say unasked, and only once.
    theirs = "opponent_hired_by" if was.player == post.player else "hired_by"
    news, moves = _news(post, was), _moves(post, was)
    sponsors = news.keys() & {"hired_by", "opponent_hired_by"}
    is_doubtful = moves or theirs in news or (sponsors and post.player in game.authors)
    if not is_doubtful and stored_fit(options, post, game) is Fit.AGREES:
        return None
    result = said.result if was.player == post.player else said.result.opposite
    changes = {"result": result.value, **moves, **news, **(_dice(said, was) if said.roll else {})}
    told, kept = (
        f"{account_of(it)} against {it.opponent} on {it.date}" if moves else account_of(it)
        for it in (said, was)
    )
    names = post.player, told, game_called(was.id), was.player, kept
    problem = say("{} says that they {}, but {} has it that {} {}.", *names)
    amendment = EventAmended(target=was.id, set=changes, reason=f"As {post.player} posted")
    stands = PostSettled(decision=f"{post.messages[-1].key}-stored", game=was.id)
    suggestions = [
        Suggestion.of(f"If {post.player} is right", amendment),
        Suggestion.of("If the ledger is", stands),
    ]
    return about(post.messages, "stored", problem, suggestions)


def additions(options: BoltActionOptions, post: Post, game: StoredGame) -> EventAmended | None:
    """What the game was stored without: the whole roll, a sponsor, a capital or the points."""
    said, was = post.report, game.current
    is_judged = game.ruled or post.game or game.keeps(*post.notes)
    if is_judged or stored_fit(options, post, game) is not Fit.AGREES:
        return None
    changes = _news(post, was)
    reason = f"{post.player} posted {'more of it' if changes else 'the whole roll'}"
    if die_of(said) > die_of(was) or (said.reroll and not was.reroll):
        changes |= _dice(said, was)
    note = Meeting([post]).game.note
    return EventAmended(target=was.id, set=changes, reason=reason, note=note) if changes else None


def _dice(said: GamePlayed, game: GamePlayed) -> dict[str, object]:
    return {"roll": said.roll} | ({"reroll": said.reroll} if said.reroll != game.reroll else {})


def _news(post: Post, game: GamePlayed) -> dict[str, object]:
    return {name: it for name, it in details_of(post, game).items() if getattr(game, name) != it}


def _moves(post: Post, game: GamePlayed) -> dict[str, object]:
    """The date and the opponent, where the post has others."""
    side = "opponent" if game.player == post.player else "player"
    moves = {"date": str(post.date)} if game.date not in (None, post.date) else {}
    return {**moves, **({side: post.opponent} if getattr(game, side) != post.opponent else {})}


def account_of(game: GamePlayed) -> str:
    details = (
        die_of(game) and f" on a {die_of(game)}",
        game.hired_by and f" for {game.hired_by}",
        game.opponent_hired_by and f" with {game.opponent} hired by {game.opponent_hired_by}",
        game.capital and f" over the capital {game.capital}",
        game.points and f" at {game.points} points",
    )
    return _DID[game.result] + "".join(detail for detail in details if detail)
