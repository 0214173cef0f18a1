"""Joining, and changes to a crew and its roster between games."""

from collections.abc import Iterable, Iterator
from typing import Any

from ledger.rulebook import (
    PLAYER_JOINED,
    Effect,
    HasSubject,
    Join,
    Objection,
    Posting,
    Ruling,
    Section,
    Subject,
    count,
    listing,
    name_key,
)
from ledger.rulebook.members import RenameMember
from ledger.rulebook.messages import to_change_it
from ledger.rulebook.names import Named, did_you_mean
from rules.fallout_factions.aggregates import Crew, Fallout, Member
from rules.fallout_factions.boston import CAPS, PARTS, XP, Location
from rules.fallout_factions.events import (
    CrewChanged,
    CrewFormed,
    ModelChanged,
    ModelInjured,
    ModelRecruited,
    ModelRemoved,
    ModelRenamed,
    PlayerJoined,
    StoryActionTaken,
)
from rules.fallout_factions.models import Model
from rules.fallout_factions.steps import between_games

rules = Section("Crews")

MODEL_UNKNOWN = rules.refusal("model.unknown", "A model that the crew lacks.", waivable=False)
MODEL_DUPLICATE = rules.refusal(
    "model.duplicate", "A second model of one name in a crew.", waivable=False
)
CREW_FORMED = rules.refusal("crew.formed", "A second starting roster.", waivable=False)
CREW_LISTED = rules.effect("crew.listed", "A crew that joined with no models gives its roster.")
OPENING_BALANCE = rules.effect("crew.opening-balance", "What a crew has when it joins.")
CREW_CHANGED = rules.effect("crew.changed", "A crew's Tier or Home Turf changes.")
MODEL_RECRUITED = rules.effect("model.recruited", "A model joins a roster, for any Caps paid.")
MODEL_CHANGED = rules.effect("model.changed", "A model's figures change.")
MODEL_RENAMED = rules.effect("model.renamed", "A model takes another name, and keeps its history.")
MODEL_REMOVED = rules.effect("model.removed", "A model leaves, and its free actions lapse.")
rules.point(CREW_FORMED, at="player")
rules.point(MODEL_UNKNOWN, at="model")
rules.point(MODEL_DUPLICATE, at=["models", "name", "model", "legends"])

_CHANGEABLE = ("role", "rating", "health", "natural_leader", "absent")


class Muster(Join):
    player: Crew

    def subjects(self) -> Iterable[HasSubject]:
        return [self.player, self.player.roster_subject, *self.player.roster]

    def describe(self) -> str:
        crew = self.player
        turf = f", at home in {crew.home_turf.in_prose}" if crew.home_turf else ""
        return (
            f"{crew} joins at Tier {crew.tier} with {count(len(crew.roster), 'model')} "
            f"and a Reputation of {crew.reputation}{turf}"
        )


class FormCrew(Effect):
    crew: Crew
    models: list[Member]
    faction: str | None

    def apply(self, campaign: Fallout) -> None:
        self.crew.roster = Named((model.name, model) for model in self.models)
        self.crew.faction = self.faction or self.crew.faction

    def subjects(self) -> Iterable[HasSubject]:
        return [self.crew, self.crew.roster_subject, *self.models]

    def describe(self) -> str:
        return f"{self.crew} starts with {listing(self.models, most=len(self.models))}"


class ChangeCrew(Effect):
    crew: Crew
    tier: int | None
    home_turf: Location | None

    def apply(self, campaign: Fallout) -> None:
        if self.tier is not None:
            self.crew.tier = self.tier
        self.crew.home_turf = self.home_turf or self.crew.home_turf

    def subjects(self) -> Iterable[HasSubject]:
        return [self.crew, self.crew.roster_subject]

    def describe(self) -> str:
        return f"{self.crew} {crew_changes(self.tier, self.home_turf)}"


class RosterEffect(Effect):
    crew: Crew
    model: Member

    def subjects(self) -> Iterable[HasSubject]:
        return [self.model, self.crew, self.crew.roster_subject]


class Recruit(RosterEffect):
    def apply(self, campaign: Fallout) -> None:
        self.crew.roster[self.model.name] = self.model

    def describe(self) -> str:
        model = self.model
        return f"{self.crew} recruits {model}, a {model.role} of Rating {model.rating}"


class ChangeModel(RosterEffect):
    changes: dict[str, Any]

    def apply(self, campaign: Fallout) -> None:
        for figure, value in self.changes.items():
            setattr(self.model, figure, value)
        if "absent" in self.changes:
            self.model.back_after = None

    def describe(self) -> str:
        return f"{self.model.subject} {model_changes(self.changes)}"


class Remove(RosterEffect):
    def apply(self, campaign: Fallout) -> None:
        crew = self.crew
        del crew.roster[self.model.name]
        crew.free_actions = [
            action for action in crew.free_actions if action.model is not self.model
        ]

    def subjects(self) -> Iterable[HasSubject]:
        return [*super().subjects(), self.crew.free_actions_subject]

    def describe(self) -> str:
        return f"{self.model.subject} leaves the roster"


def crew_changes(tier: int | None, home_turf: Location | None) -> str:
    """A predicate, such as `is now Tier 2`."""
    changes = [] if tier is None else [f"Tier {tier}"]
    if home_turf:
        changes.append(f"at home in {home_turf.in_prose}")
    return f"is now {listing(changes)}" if changes else "is unchanged"


def changes_of(event: ModelChanged | StoryActionTaken | ModelInjured) -> dict[str, Any]:
    """The new figures that the event gives its model."""
    given = ((name, getattr(event, name, None)) for name in _CHANGEABLE)
    return {name: value for name, value in given if value is not None}


def model_changes(changes: dict[str, Any]) -> str:
    """A predicate, such as `has Rating 60 and is Absent`."""

    def worded(figure: str, value: Any) -> str:
        if isinstance(value, bool):
            state = "Absent" if figure == "absent" else "a Natural Leader"
            return f"is {state}" if value else f"is no longer {state}"
        return f"is a {value}" if figure == "role" else f"has {figure.title()} {value}"

    return listing(worded(*change) for change in changes.items()) or "is unchanged"


def model_of(crew: Crew, name: str) -> Member:
    if model := crew.roster.get(name):
        return model
    raise no_such_model(crew, name)


def no_such_model(crew: Crew, name: str) -> Objection:
    hint = did_you_mean(name, (model.name for model in crew.roster))
    wanted = Subject("model", name, crew.name)
    return MODEL_UNKNOWN.missing(f"{crew} has no model called {name}.{hint}", wanted)


def duplicates(roster: Named[Member], newcomers: Iterable[Member]) -> Iterator[Objection]:
    seen: Named[Member] = Named()
    for model in newcomers:
        if twin := roster.get(model.name) or seen.get(model.name):
            yield _name_taken(model.name, twin)
        seen[model.name] = model


def _name_taken(name: str, holder: Member) -> Objection:
    clash = f"{holder.owner} would have two models called {holder}"
    if name_key(name) != name_key(holder.name):
        clash = f"{name} still means {holder.subject}"
    return MODEL_DUPLICATE(f"{clash}. Give each its own name.", holder)


def _member(model: Model, owner: Crew) -> Member:
    return Member(model.name, owner, **{name: getattr(model, name) for name in _CHANGEABLE})


@rules.on(PlayerJoined)
def join(campaign: Fallout, event: PlayerJoined) -> Ruling:
    campaign.require_newcomer(event)
    crew = Crew(
        event.player,
        event.aliases,
        title=event.crew,
        faction=event.faction,
        tier=event.tier,
        home_turf=event.home_turf,
        games_played=event.games_played,
        roster=Named(),
    )
    models = [_member(model, crew) for model in event.models]
    yield from duplicates(crew.roster, models)
    crew.roster = Named((model.name, model) for model in models)
    yield Muster(PLAYER_JOINED, crew)
    why = "opening balance"
    for account, amount in ((CAPS, event.caps), (PARTS, event.parts), (XP, event.xp)):
        yield Posting(OPENING_BALANCE, crew, account, amount, why)
    for location, amount in event.control.items():
        yield Posting(OPENING_BALANCE, crew, location.control, amount, why, location)
    for location, amount in event.scouting.items():
        yield Posting(OPENING_BALANCE, crew, location.scouting, amount, why)


@rules.on(CrewFormed)
def form(campaign: Fallout, event: CrewFormed) -> Ruling:
    crew = between_games(campaign, event.player)
    if crew.roster:
        message = f"{crew} has a roster already." + to_change_it("that one")
        raise CREW_FORMED(message, crew.roster_subject)
    models = [_member(model, crew) for model in event.models]
    yield from duplicates(crew.roster, models)
    yield FormCrew(CREW_LISTED, crew, models, event.faction)
    if event.home_turf:
        yield ChangeCrew(CREW_LISTED, crew, None, event.home_turf)


@rules.on(CrewChanged)
def change_crew(campaign: Fallout, event: CrewChanged) -> Ruling:
    crew = between_games(campaign, event.player)
    yield ChangeCrew(CREW_CHANGED, crew, event.tier, event.home_turf)


@rules.on(ModelRecruited)
def recruit(campaign: Fallout, event: ModelRecruited) -> Ruling:
    crew = between_games(campaign, event.player)
    model = _member(event.model, crew)
    yield from duplicates(crew.roster, [model])
    yield Recruit(MODEL_RECRUITED, crew, model)
    yield Posting(MODEL_RECRUITED, crew, CAPS, -event.caps, f"recruiting {model}", model)


@rules.on(ModelChanged)
def change_model(campaign: Fallout, event: ModelChanged) -> Ruling:
    crew = between_games(campaign, event.player)
    yield ChangeModel(MODEL_CHANGED, crew, model_of(crew, event.model), changes_of(event))


@rules.on(ModelRenamed)
def rename(campaign: Fallout, event: ModelRenamed) -> Ruling:
    crew = between_games(campaign, event.player)
    model = model_of(crew, event.model)
    if (holder := crew.roster.get(event.name)) and holder is not model:
        raise _name_taken(event.name, holder)
    yield RenameMember(MODEL_RENAMED, crew, model, model.name, event.name, [crew.roster])


@rules.on(ModelRemoved)
def remove(campaign: Fallout, event: ModelRemoved) -> Ruling:
    crew = between_games(campaign, event.player)
    yield Remove(MODEL_REMOVED, crew, model_of(crew, event.model))
