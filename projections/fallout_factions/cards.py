"""An open game as one of its players, or the organiser, has it before them."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ledger import Replay, fields_of, parse_event
from ledger.engine.awaited import awaited
from ledger.engine.choices import dated_last, declared
from ledger.engine.queries import query
from ledger.rulebook import count, listing
from projections.fallout_factions.moves import Move, move_for
from rules.fallout_factions import Fallout, events
from rules.fallout_factions.aggregates import Battle, Side, Step
from rules.fallout_factions.boston import same_title
from rules.fallout_factions.games import FIRST_CLASH
from rules.fallout_factions.leaders import LEADER_NATURAL
from rules.fallout_factions.options import FalloutOptions
from rules.fallout_factions.play import LAST_GASP, SHORT_FUSE, last_round, ploy_tokens_left
from rules.fallout_factions.scenarios import SCENARIO_CHOOSER
from rules.fallout_factions.steps import SETUP

_SHOWN = {*Step} - {Step.STARTED, Step.LEADERS, Step.LEG_UP}


class Card(Struct, frozen=True):
    """Where an open game stands, and what its reader can do."""

    steps: tuple[str, ...]
    at: int
    """Which of the steps the game has reached."""
    heading: str
    """What is played, where, and who attacks, as far as that is settled."""
    round: str | None
    """Once set-up is over."""
    casualties: dict[str, str]
    """The models that have left play, under what became of them."""
    due: tuple[Move, ...]
    """The steps of set-up that are the reader's to take now."""
    awaited: dict[str, str]
    """What each other player has to do first."""
    moves: tuple[Move, ...]
    """Once set-up is over, all that the reader can do in this Round."""
    next_round: Move | None
    optional: tuple[Move, ...]
    """The steps that only the club's house rules allow."""
    shortcuts: tuple[Move, ...]
    """Ways past the rest of set-up."""


@query
def card(replay: Replay[Fallout], game: str, player: str | None, *, is_held: bool = False) -> Card:
    """An open game for one of its players, or the organiser.

    With `is_held`, the reader's step is entered, and is sealed or waits for someone's tap.
    """
    campaign = replay.campaign
    battle, reader = campaign.game(game), campaign.find_player(player or "")
    sides = [side for side in battle.sides if reader in (None, side.crew)]
    dues = [due for due in awaited(replay, reader) if due.game is battle]
    setup = [due for due in dues if due.event in SETUP]
    own = [due for due in setup if reader in (None, *due.players) and not is_held]
    others = [due for due in setup if reader and reader not in due.players]
    # Any later step would cost the other crew its choice of Leader.
    is_early = any(due.event is events.LeaderNominated for due in others)
    early = [due for due in own if is_early and due.event is not events.LeaderNominated]
    step = next((SETUP[event] for event in SETUP if event in {d.event for d in setup}), Step.PLAY)
    last = last_round(campaign.options, battle)
    end = Move(events.GameEnded, {"game": battle.name})
    rounds = (move_for(due, None) for due in dues if due.event is events.RoundStarted)
    play = (move for side in sides for move in _play(replay, battle, side, len(sides) > 1))
    first_round = Move(events.RoundStarted, {"game": battle.name, "round": 1})
    is_playable = bool(battle.scenario) and not campaign.ended
    past_setup = (first_round, end) if is_playable and setup else ()
    playing = f"Round {battle.round}" + (f" of {last}" if last else "")
    skipped = {Step.LOCATION, Step.SCENARIO} if battle.scenario and step < Step.LOCATION else set()
    shown = sorted(_SHOWN - skipped | {step})
    return Card(
        steps=tuple(each.title for each in shown),
        at=shown.index(step),
        heading=_heading(battle, sides),
        round=playing if is_playable and not setup else None,
        casualties=_casualties(battle),
        due=tuple(move_for(due, due.players[0]) for due in own if due not in early),
        awaited={due.players[0].name: due.what for due in reversed(others)},
        moves=(*play, end) if is_playable and not setup else (),
        next_round=next(rounds, None),
        optional=() if campaign.ended else tuple(_by_house_rule(campaign.options, battle, sides)),
        shortcuts=(*(move_for(due, reader) for due in early), *past_setup),
    )


@query
def ploys(replay: Replay[Fallout], player: str) -> list[str]:
    """Those that a crew has used. Our sources name only two, which are moves of their own."""
    used = replay.campaign.player(player).ploys.names()
    return sorted(n for n in used if not (same_title(n, LAST_GASP) or same_title(n, SHORT_FUSE)))


def _by_house_rule(options: FalloutOptions, game: Battle, sides: list[Side]) -> Iterator[Move]:
    """The steps that are not due, and that a rule which is off would have refused."""
    known = {"game": game.name}
    has_roll = (events.ScenarioRolled, None) in game.recorded
    if game.first_clash and not options.enforces(FIRST_CLASH) and game.step < Step.SCENARIO:
        if not game.settled_location:
            yield Move(events.LocationChosen, known)
        if not game.settled_scenario:
            yield Move(events.ScenarioRolled, known)
    for side in sides:
        own = {**known, "player": side.crew.name}
        is_unled = game.step <= Step.LEADERS and side.crew.natural_leaders and not side.leader
        if is_unled and not options.enforces(LEADER_NATURAL):
            yield Move(events.LeaderNominated, own, f"Any of {side}'s models may lead.")
        is_unchosen = game.step is Step.SCENARIO and has_roll and not game.attacker
        if is_unchosen and side is not game.chooser and not options.enforces(SCENARIO_CHOOSER):
            yield Move(events.ScenarioChosen, own, f"{side} may choose, whatever the roll.")


def _heading(game: Battle, readers: list[Side]) -> str:
    if not game.location:
        return "The Location is not settled yet."
    if not game.scenario:
        return f"It is played in {game.location.in_prose}."
    attacks = f" {game.attacker} attacks." if game.attacker else ""
    if game.attacker and len(readers) == 1:
        attacks = " You attack." if game.attacker in readers else " You defend."
    return f"{game.scenario} in {game.location.in_prose}.{attacks}"


def _casualties(game: Battle) -> dict[str, str]:
    fates = {"Kidnapped": game.captives, "Bodies on the table": game.bodies}
    for side in game.sides:
        others = [m for m in side.out_of_action if m not in (*game.captives, *game.bodies)]
        fates[f"Out of action for {side}"] = others
    fates["Gone with a captive"] = [model for side in game.sides for model in side.carriers]
    return {fate: listing(models) for fate, models in fates.items() if models}


def _play(replay: Replay[Fallout], game: Battle, side: Side, is_named: bool) -> Iterator[Move]:
    """What this side can do in the present Round. Each is tried on the rules."""
    options, own = replay.campaign.options, {"player": side.crew.name}
    ploys = count(ploy_tokens_left(options, game, side), "Ploy Token") + " left"
    doses = listing(f"{held} {chem}" for chem, held in side.crew.doses.items())
    moves: list[Move] = []
    if side is game.attacker:
        moves += Move(events.TokenPrimed, {}), Move(events.TokenDetonated, {}, ploys)
        moves += [Move(events.ChampionKidnapped, {}, f"{listing(game.bodies)} can be carried off")]
    if side is game.defender:
        moves += Move(events.ExplosivesTested, {}), Move(events.ReinforcementsArrived, {})
    moves.append(Move(events.PloyUsed, {**own, "ploy": LAST_GASP}, ploys))
    moves += Move(events.ChemUsed, own, doses), Move(events.PloyUsed, own, ploys)
    for victim in (side,) if is_named else (game.against(side), side):
        whose = "One of yours" if victim is side and not is_named else f"One of {victim}'s"
        moves.append(Move(events.ModelIncapacitated, {"player": victim.crew.name}, whose))
    for move in moves:
        known = {"game": game.name, **move.known}
        is_unclear = is_named and move.event in (events.ChemUsed, events.PloyUsed)
        if _can_be_entered(replay, move, known):
            yield Move(move.event, known, f"{side}: {move.note}" if is_unclear else move.note)


def _can_be_entered(replay: Replay[Fallout], move: Move, known: dict[str, Any]) -> bool:
    offered = declared(replay, move.event, known)
    needed = [field.name for field in fields_of(move.event) if field.required]
    if any(offered.get(name) == () for name in needed):
        return False
    # A Ploy's name and a test's Hits are typed, and any will do.
    fields = {name: offered.get(name, ("1",))[0] for name in needed} | known
    return replay.accepts(
        dated_last(replay, parse_event(replay.ruleset, move.event.__name__, fields))
    )
