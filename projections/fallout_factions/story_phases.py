"""What a crew has still to do, or may do, between its last game and its next."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from ledger import Replay
from ledger.engine.awaited import awaited
from ledger.engine.queries import query
from ledger.rulebook import count, listing
from projections.fallout_factions.moves import Move, move_for
from rules.fallout_factions import Fallout, events
from rules.fallout_factions.aggregates import Battle, Crew
from rules.fallout_factions.boston import CAPS, MODIFICATIONS, PARTS, RECUPERATE, XP
from rules.fallout_factions.due import entry_for
from rules.fallout_factions.fair_play import cut_short
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.story import STORY_ACTIONS, STORY_FREE

_IN_ORDER = (
    events.CaptiveResolved,
    # Before any Recuperate, which would otherwise be spent on a model that is not yet Absent.
    events.ModelInjured,
    events.IncomeCollected,
    events.StoryActionTaken,
    events.ModelRecruited,
)


class StoryPhase(Struct, frozen=True):
    game: str
    opponent: str
    purse: str
    """Its Caps, Parts and XP."""
    moves: tuple[Move, ...]
    """In the order in which they are best made."""
    due: tuple[Move, ...]
    """Those of them that are awaited."""
    lapsed: tuple[Move, ...]
    """The free actions that an opponent's entry cut off, which the organiser can still allow."""
    at_stake: str
    """What the crew's next game would put off or cost it, if anything."""


@query
def story_phase(replay: Replay[Fallout], player: str) -> StoryPhase | None:
    """None before a crew's first game, and while it plays one."""
    crew = replay.campaign.players[player]
    game = crew.story_phase
    if not game or crew.left or replay.campaign.ended:
        return None
    dues = (due for due in awaited(replay, crew) if crew in due.players and due.event in _IN_ORDER)
    due = tuple(move_for(each, crew) for each in dues)
    moves = [*due, *_optional(replay.campaign, game, crew)]
    moves.sort(key=lambda move: _IN_ORDER.index(move.event))
    opponent = game.against(game.side_of(crew)).crew.name
    lapsed = tuple(_lapsed(crew))
    at_stake = " ".join(_at_stake(replay.campaign.options, crew))
    return StoryPhase(game.name, opponent, purse_of(crew), tuple(moves), due, lapsed, at_stake)


def _at_stake(options: FalloutOptions, crew: Crew) -> Iterator[str]:
    left = options.story_actions - crew.story_actions if options.enforces(STORY_ACTIONS) else 0
    unused = [count(left, "Story Action")] if left > 0 else []
    if crew.lapsed:
        unused.append(f"the lapsed {listing(dict.fromkeys(crew.lapsed))}")
    if unused:
        yield f"A new game ends this Story Phase, with {listing(unused)} unused."
    if loss := cut_short(crew):
        yield loss


def _lapsed(crew: Crew) -> Iterator[Move]:
    for free in dict.fromkeys(crew.lapsed):
        if free.model in (None, *crew.roster):
            known = {"player": crew.name, **entry_for(crew, free)}
            note = f"{free} lapsed when an opponent entered a game. Ask the organiser for it here."
            yield Move(events.StoryActionTaken, known, note)


def purse_of(crew: Crew) -> str:
    caps, parts = count(crew.balance(CAPS), "Cap"), count(crew.balance(PARTS), "Part")
    return f"{caps}, {parts} and {crew.balance(XP)} XP"


def _optional(campaign: Fallout, game: Battle, crew: Crew) -> Iterator[Move]:
    side, own = game.side_of(crew), {"player": crew.name}
    injured = [model for model, _ in side.injuries]
    captives = game.captives if side is game.defender else []
    fallen = dict.fromkeys(
        m for m in (*side.out_of_action, *captives) if m.role and m not in injured
    )
    notes = [f"Out of action: {listing(fallen)}."] if fallen else []
    if injured:
        notes.append(f"Recorded: {listing(dict.fromkeys(injured))}.")
    note = " ".join(notes) or "If any model was hurt or killed."
    yield Move(events.ModelInjured, {"game": game.name, **own}, note)
    # An organiser's game is due from nobody. Its income is offered if a player's start put it off.
    played = [each for each in campaign.games if crew in each.parties]
    put_off = [each for each, following in pairwise(played) if following.entered_by]
    for each in (game, *put_off):
        if each.owes_income_to(crew) and not each.entered_by:
            note = "" if each is game else f"From an earlier {each.scenario}."
            yield Move(events.IncomeCollected, {"game": each.name, **own}, note)
    limit, is_limited = campaign.options.story_actions, campaign.options.enforces(STORY_ACTIONS)
    if crew.story_actions < limit or not is_limited:
        left = limit - crew.story_actions
        has_free = [free.model for free in crew.free_actions]
        for model in crew.roster:
            if model.absent and model not in has_free:
                cure = {**own, "action": RECUPERATE, "model": model.name, "absent": False}
                yield Move(events.StoryActionTaken, cure, f"{model} is Absent.")
        yield Move(events.StoryActionTaken, own, f"{left} of {limit} left." if is_limited else "")
    yield Move(events.ModelRecruited, own)


class StoryActions(Struct, frozen=True):
    purse: str
    names: tuple[str, ...]
    """Those that our sources give, and those that this campaign has seen."""
    absent: tuple[str, ...]
    """The crew's Absent models."""
    may_be_free: bool
    """Whether the club lets an action be free that no game has earned."""


@query
def story_actions(replay: Replay[Fallout], player: str) -> StoryActions:
    """What a crew must know to choose a Story Action."""
    crew = replay.campaign.player(player)
    taken = (replay.event(at) for at in replay.positions if replay.stands(at))
    seen = [event.action for event in taken if isinstance(event, events.StoryActionTaken)]
    names = {name.casefold(): name for name in (*seen, RECUPERATE, *MODIFICATIONS)}
    absent = (model.name for model in crew.roster if model.absent)
    may_be_free = not replay.campaign.options.enforces(STORY_FREE)
    return StoryActions(purse_of(crew), tuple(sorted(names.values())), tuple(absent), may_be_free)
