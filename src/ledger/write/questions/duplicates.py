"""The questions whether a game, its income, its terms or a file's rows are in already."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from ledger.engine.meetings import PLACES, request_for, twins_of
from ledger.engine.queries import query
from ledger.engine.replay import Replay
from ledger.rulebook import GameEvent, GameOpening, Result, listing, say
from ledger.rulebook.events import GameArranged
from ledger.rulebook.messages import at_terminal, entry_at, joined
from ledger.write.outcomes import Answer, Question
from ledger.write.proposal import Proposal
from ledger.write.questions.merger import Merger
from ledger.write.take_backs import in_place_of, taken_back_with
from ledger.write.terms import Terms

_MOST_TO_LIST = 10


def it_may_be_in_already(proposal: Proposal, terms: Terms) -> Question | None:
    found = dict(_twins(proposal, terms))
    if not found:
        return None
    (first, its_twins), *others = found.items()
    if len(its_twins) > 1 and not others:
        return _which_of_several(proposal, first, its_twins, terms)
    twins = {position: candidates[0] for position, candidates in found.items()}
    after = proposal.after
    doubts = [_doubt(after, position, twins[position]) for position in list(twins)[:_MOST_TO_LIST]]
    if any(isinstance(after.event(position), GameOpening) for position in twins):
        one = "it is that game" if len(twins) == 1 else "each is the game that is in"
        other = "it is another game" if len(twins) == 1 else "each is another game"
        doubts.append(at_terminal("A game that is another says so with rematch=yes."))
    else:
        one, other = "it is that one", "it is more on top of that"
    same, outcome = _as_the_same(proposal, twins, terms)
    answers = (
        Answer("same", f"{one}, so {outcome}", lambda: same),
        Answer("another", f"{other}, so count both", partial(_as_others, proposal, twins)),
    )
    return Question("duplicate", joined("\n", doubts), answers, proposal)


def it_may_be_refused_as_a_repeat(proposal: Proposal, terms: Terms) -> Question | None:
    """Where the rules allow two players one game a turn, they refuse its second telling."""
    is_a_report = proposal.person or terms.dispute is not None
    openings = [(at, e) for at, e in proposal.told_anew if isinstance(e, GameOpening)]
    if not (is_a_report and len(openings) == 1 and proposal.before):
        return None
    position, opening = openings[0]
    now = proposal.before
    # On a form, `rematch` speaks only of the games that were in when the form was opened.
    if opening.begins_now or (opening.rematch and not terms.is_form):
        return None
    refusals = [finding for finding in proposal.refusals if finding.position == position]
    with now.reading():
        pair = now.campaign.pair(opening.player, opening.opponent)
        named = (s.name for finding in refusals for s in finding.subjects if s.kind == "game")
        games = filter(None, map(now.campaign.games.get, named))
        twin = next((game.opened_at for game in games if {*game.parties[:2]} == pair), None)
    if twin is None:
        return None
    # To compare the two, the second is tried as if it were allowed. That is never stored.
    faulty = (f.field for f in refusals if f.field and getattr(opening, f.field) is None)
    filled = replace(opening, **{field: getattr(now.event(twin), field) for field in faulty})
    trial = proposal.with_events(filled if e is opening else e for e in proposal.events)
    trial = trial.waiving(opening.note or "Told a second time")
    if trial.refusals or trial.events[1:] != proposal.events[1:]:
        return None
    same, outcome = _as_the_same(proposal, {position: twin}, terms, trial)
    another = partial(_as_others, proposal, {position: twin})
    who = "you" if proposal.by_organiser else "the organiser"
    answers = (
        Answer("same", f"it is that game, so {outcome}", lambda: same),
        Answer("another", f"it is another game, which {who} must allow", another),
    )
    return Question("duplicate", _doubt(trial.after, position, twin), answers, proposal)


def its_game_is_arranged_already(proposal: Proposal, terms: Terms) -> Question | None:
    arranging = [event for event in proposal.events if isinstance(event, GameArranged)]
    if not (arranging and proposal.person and proposal.before) or terms.releases:
        return None
    now = proposal.before
    with now.reading():
        pairs = (now.campaign.pair(event.player, event.opponent) for event in arranging)
        standing = [now.campaign.arranged[p][0] for p in pairs if p in now.campaign.arranged]
    if not standing or proposal.has_corrections:
        return None
    others = {at: event for at, event in proposal.told_anew if event not in arranging}
    answers = (
        Answer("keep", "keep that one", partial(proposal.with_events, others.values(), [*others])),
        Answer("replace", "put these terms in its place", lambda: proposal),
    )
    doubt = say("This game is arranged already: {}.", listing(map(entry_at, standing)))
    return Question("arranged", doubt, answers, proposal)


def its_rows_repeat_another_files(proposal: Proposal, terms: Terms) -> Question | None:
    if not proposal.repeats:
        return None
    answers = (
        Answer("skip", "they are the same happenings, so leave them out", proposal.without_repeats),
        Answer("add", "they happened again, so store them too", lambda: proposal),
    )
    return Question("repeats", joined("\n", proposal.repeats), answers, proposal)


@query
def result_of(replay: Replay[Any], name: str) -> str:
    """A game's result in words, such as `Red won 5 to 3`."""
    game = replay.campaign.games[name]
    sides = sorted(game.results(), key=lambda side: side[1] is not Result.WIN)
    points = " to ".join(str(points) for _, _, points in sides if points is not None)
    winners = listing(player for player, result, _ in sides if result is Result.WIN)
    result = f"{winners} won {points}" if winners else f"it was drawn {points}"
    return "it has no result yet" if game.awaits_result else result.strip()


def _which_of_several(
    proposal: Proposal, position: int, twins: list[int], terms: Terms
) -> Question:
    """Offers each game that it may be. Shown only the wrong one, a writer would count it twice."""
    doubts = ["This may be a game that is in already."]
    answers: list[Answer] = []
    for place, twin in zip(PLACES, twins, strict=False):
        doubts.append(say("The {} is {}.", place, _game_at(proposal.after, twin)))
        same, outcome = _as_the_same(proposal, {position: twin}, terms)
        take = partial(lambda chosen: chosen, same)
        value = place if answers else "same"
        answers.append(Answer(value, f"it is the {place}, so {outcome}", take))
    another = partial(_as_others, proposal, {position: twins[0]})
    answers.append(Answer("another", "it is another game, so count it too", another))
    return Question("duplicate", joined("\n", doubts), tuple(answers), proposal)


def _twins(proposal: Proposal, terms: Terms) -> Iterator[tuple[int, list[int]]]:
    """The position of each doubtful event, with those of the events or request that it may be."""
    for position, event in proposal.told_anew:
        if isinstance(event, GameOpening) and event.may_repeat:
            if twins := twins_of(proposal.after, position, partial(_is_meant, proposal, position)):
                yield position, twins
            # Of two requests for one game, the second is asked about when the first stands.
            elif terms.dispute is None and (request := request_for(proposal.after, position)):
                yield position, [request]
        elif isinstance(event, GameEvent) and event.is_usually_single:
            earlier = _earlier_of_its_kind(proposal, position)
            if earlier:
                yield position, [earlier]


def _is_meant(proposal: Proposal, position: int, other: int) -> bool:
    """Whether its writer set it beside the other on purpose: under an id, or in the same file."""
    game, places = proposal.after.event(position), proposal._batch.places
    if game.id not in proposal.made_ids:
        return True
    if position not in places or other not in places:
        return False
    (file, worksheet), (other_file, other_worksheet) = places[position], places[other]
    # On another worksheet, a game of the same day may be a copy that was put right.
    is_same_day = game.date and game.date == proposal.after.event(other).date
    return file == other_file and (worksheet == other_worksheet or not is_same_day)


def _earlier_of_its_kind(proposal: Proposal, position: int) -> int | None:
    after = proposal.after

    def subject(at: int) -> object:
        event: Any = after.event(at)
        return after.holder_of(event.game), after.campaign.find_player(event.player)

    event = after.event(position)
    assert isinstance(event, GameEvent)
    with after.reading():
        earlier = range(proposal.positions.start - 1, after.holder_of(event.game) or 0, -1)
        alike = (at for at in earlier if type(after.event(at)) is type(event) and after.stands(at))
        return next((at for at in alike if subject(at) == subject(position)), None)


def _doubt(after: Replay[Any], position: int, twin: int) -> str:
    origin, other = after.history.origin(position), after.event(twin)
    what = f"Line {origin.line}" if origin.line else "This"
    if origin.place:
        what = at_terminal(f"The entry at {origin.place}", what)
    if isinstance(other, GameOpening):
        return say("{} may be a game that is in already: {}.", what, _game_at(after, twin))
    if isinstance(other, GameEvent):
        return say("{} may be in already, for the same game: {}.", what, entry_at(twin))
    return say("{} may be a game that waits for the organiser: {}.", what, entry_at(twin))


def _game_at(after: Replay[Any], position: int) -> str:
    """Names a game by its date, setting and result, to tell it from the same players' others."""
    opening = after.event(position)
    period, number = after.ruleset.period, after.period_of(position)
    named = entry_at(position, f"{opening.id} (event {position})")
    if period and number:
        named += f", of {period.name} {number}"
    if opening.date:
        named = say("{}, on {}", named, opening.date)
    if after.ruleset.game_end is GameOpening:
        return named
    with after.reading():
        game = after.campaign.games[opening.id]
        setting = [each for each in game.setting(game.parties[0]).values() if type(each) is str]
    told = filter(None, [", ".join(setting), result_of(after, game.name)])
    return say("{} ({})", named, "; ".join(told))


def _as_the_same(
    proposal: Proposal, twins: dict[int, int], terms: Terms, trial: Proposal | None = None
) -> tuple[Proposal, str]:
    """The write with each doubtful event taken for its twin, and what that comes to, in words."""
    keeps_places = proposal.imported or terms.dispute is not None
    merger = Merger(trial or proposal, twins, keeps_places=keeps_places)
    if merger.corrects_their_own and len(twins) == 1:
        (twin,) = twins.values()
        instead = in_place_of(proposal, twin)
        # The first telling may have come with more, such as a list, which must not be lost.
        if instead and len(taken_back_with(proposal.after, twin)) <= len(proposal.events):
            return instead, "put this in its place"
    merged = merger.proposal
    if merger.request and proposal.by_organiser:
        reason = terms.reason or "Entered by the organiser"
        closing = merged.as_ruling(reason=reason, dispute=merger.request, by=terms.name)
        return closing, "store it and close that request"
    return merged, merger.outcome


def _as_others(proposal: Proposal, twins: dict[int, int]) -> Proposal:
    return proposal.with_events(
        replace(event, rematch=True) if at in twins and isinstance(event, GameOpening) else event
        for at, event in zip(proposal.positions, proposal.events, strict=True)
    )
