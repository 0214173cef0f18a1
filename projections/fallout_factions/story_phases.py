"""What a crew has still to do, or may do, between its last game and its next."""

from collections.abc import Iterator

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
    return StoryPhase(game.name, opponent, purse_of(crew), tuple(moves), due, tuple(_lapsed(crew)))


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
    notes += [f"Recorded: {listing(dict.fromkeys(injured))}."] if injured else []
    note = " ".join(notes) or "If any model was hurt or killed."
    yield Move(events.ModelInjured, {"game": game.name, **own}, note)
    if not (side.income or game.entered_by):
        yield Move(events.IncomeCollected, {"game": game.name, **own})
    limit = campaign.options.story_actions
    if crew.story_actions < limit:
        left, has_free = limit - crew.story_actions, [free.model for free in crew.free_actions]
        for model in crew.roster:
            if model.absent and model not in has_free:
                cure = {**own, "action": RECUPERATE, "model": model.name, "absent": False}
                yield Move(events.StoryActionTaken, cure, f"{model} is Absent.")
        yield Move(events.StoryActionTaken, own, f"{left} of {limit} left.")
    yield Move(events.ModelRecruited, own)


class StoryActions(Struct, frozen=True):
    purse: str
    names: tuple[str, ...]
    """Those that our sources give, and those that this campaign has seen."""
    absent: tuple[str, ...]
    """The crew's Absent models."""


@query
def story_actions(replay: Replay[Fallout], player: str) -> StoryActions:
    """What a crew must know to choose a Story Action."""
    crew = replay.campaign.player(player)
    taken = (replay.event(at) for at in replay.positions if replay.stands(at))
    seen = [event.action for event in taken if isinstance(event, events.StoryActionTaken)]
    names = {name.casefold(): name for name in (*seen, RECUPERATE, *MODIFICATIONS)}
    absent = (model.name for model in crew.roster if model.absent)
    return StoryActions(purse_of(crew), tuple(sorted(names.values())), tuple(absent))
