"""Kidnap: bodies and captives, the points and the Story Outcomes."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import HasSubject, Objection, Posting, Ruling, Section, count, listing, say
from ledger.rulebook.messages import field_called
from ledger.rulebook.names import Named
from rules.fallout_factions import results
from rules.fallout_factions.aggregates import Battle, Fallout, FreeAction, Member, Side
from rules.fallout_factions.boston import CAPS, RECUPERATE, XP, Scenario
from rules.fallout_factions.crews import no_such_model
from rules.fallout_factions.events import (
    CaptiveResolved,
    ChampionKidnapped,
    Fate,
    GameEnded,
    ModelIncapacitated,
)
from rules.fallout_factions.models import Role
from rules.fallout_factions.results import RESULT_CONFLICT, RESULT_PLAY, Finish, Score
from rules.fallout_factions.sitting_out import named, unavailable
from rules.fallout_factions.steps import GameEffect, game_of, other_scenario
from rules.fallout_factions.story import Grant

rules = Section("Kidnap")

KIDNAP_BODY = rules.refusal(
    "kidnap.body", "Kidnapping a model whose body is not on the table.", waivable=False
)
CAPTIVE_UNKNOWN = rules.refusal(
    "captive.unknown", "A model not kidnapped in that game, or resolved already.", waivable=False
)
DEFENDER_UNSAID = rules.warning(
    "result.defender",
    "A Kidnap's end with a captive, and neither of the Defender's counts.",
    serious=True,
)
rules.point(DEFENDER_UNSAID, at="champions_out")
KIDNAPPED = rules.effect("kidnap.captive", "A Champion is kidnapped. Its carrier leaves play.")
OUTCOME = rules.effect("kidnap.outcome", "Control, XP and free actions for a Kidnap.")
RESOLVED = rules.effect("captive.resolved", "A ransom brings Caps, and an interrogation XP.")
rules.point(KIDNAP_BODY, CAPTIVE_UNKNOWN, at="model")


class CarryOff(GameEffect):
    captive: Member
    carriers: list[Member]

    def apply(self, campaign: Fallout) -> None:
        self.game.bodies.remove(self.captive)
        self.game.captives.append(self.captive)
        self.game.opposed()[0].carriers += self.carriers

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, self.captive, *self.carriers]

    def describe(self) -> str:
        carrier = self.carriers[0].subject if self.carriers else self.game.attacker
        return f"{carrier} carries off {self.captive.subject}"


class StateCaptives(GameEffect):
    captives: list[Member]

    def apply(self, campaign: Fallout) -> None:
        self.game.captives = self.captives

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, *self.captives]

    def describe(self) -> str:
        return say(
            "{} kidnaps {} in {}", self.game.attacker, listing(self.captives) or "nobody", self.game
        )


class Resolve(GameEffect):
    captive: Member
    fate: Fate

    def apply(self, campaign: Fallout) -> None:
        self.game.resolved.append(self.captive)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.game, self.captive]

    def describe(self) -> str:
        return f"{self.game.attacker} {self.fate}s {self.captive.subject}"


def _by_name(models: Iterable[Member]) -> Named[Member]:
    return Named((name, model) for model in models for name in model.names)


def _strangers(defender: Side, name: str) -> Iterator[Objection]:
    if name not in defender.crew.roster and name not in defender.legends:
        yield no_such_model(defender.crew, name)


@rules.on(ChampionKidnapped)
def kidnap(campaign: Fallout, event: ChampionKidnapped) -> Ruling:
    game = game_of(campaign, event, Scenario.KIDNAP)
    attacker, defender = game.opposed()
    carriers = named(attacker, event.carrier)
    yield from unavailable(game, attacker, carriers)
    captive = _by_name(game.bodies).get(event.model)
    if captive is None:
        yield from _strangers(defender, event.model)
        words = (
            "No body of {} is on the table in {}. A Champion of {} leaves one when the "
            "Attacker Incapacitates it: record that {} first."
        )
        raise KIDNAP_BODY(say(words, event.model, game, defender, ModelIncapacitated), game)
    yield CarryOff(KIDNAPPED, game, captive, carriers)


@rules.on(GameEnded)
def score(campaign: Fallout, event: GameEnded) -> Ruling:
    game, options = campaign.game(event.game), campaign.options
    if game.scenario is not Scenario.KIDNAP or results.is_bare_fact(game, event):
        return
    attacker, defender = game.opposed()
    captives = game.captives
    if event.kidnapped is not None:
        for name in event.kidnapped:
            yield from _strangers(defender, name)
        yield from _against_play(game, event.kidnapped)
        captives = _stated_captives(game, event.kidnapped)
        if set(captives) != set(game.captives):
            yield StateCaptives(KIDNAPPED, game, captives)
    home, out = event.bodies_home or 0, event.champions_out or 0
    yield from _too_many_champions(game, len(captives), home, out)
    is_unsaid = event.bodies_home is None and event.champions_out is None and not event.winner
    if is_unsaid and captives and len(captives) < len(defender.champions):
        counts = listing(map(field_called, ["bodies_home", "champions_out"]))
        message = say(
            "{} scores nothing, as {} are left out. Give 0 if it is so.", defender, counts
        )
        yield DEFENDER_UNSAID(message, game)

    rescues = [
        home and f"{count(home, 'body', 'bodies')} at home",
        out and f"{count(out, 'Champion')} standing outside the Setup Area",
    ]
    rescued, due = listing(filter(None, rescues)), (home + out) * options.rescue_points
    rescued += f" ({due}, but for the limit)" if due > options.rescue_points_limit else ""
    scores = {
        attacker: Score({count(len(captives), "captive"): len(captives) * options.captive_points}),
        defender: Score({rescued: min(due, options.rescue_points_limit)}),
    }
    if retreated := results.side_named(campaign, game, event.retreated):
        scores[game.against(retreated)].items["the retreat"] = options.kidnap_retreat_points
    yield from results.finish(campaign, game, event, scores)


def _against_play(game: Battle, names: tuple[str, ...]) -> Iterator[Objection]:
    recorded = _by_name(game.captives)
    if game.captives and {recorded.get(name) for name in names} != set(game.captives):
        words = "The result has {} kidnapped, but the play recorded in {} has {}."
        message = say(words, listing(names) or "nobody", game, listing(game.captives))
        yield RESULT_PLAY(message, game, repair={"kidnapped": None})


def _stated_captives(game: Battle, names: tuple[str, ...]) -> list[Member]:
    _, defender = game.opposed()
    champions, captives = _by_name(defender.champions), []
    for name in names:
        if name not in champions:
            words = "{} cannot be kidnapped in {}: the Champions that play for {} are {}."
            message = say(words, name, game, defender, listing(defender.champions) or "none")
            raise RESULT_CONFLICT(message, *game.with_rosters)
        if champions[name] in captives:
            raise RESULT_CONFLICT(f"{champions[name]} is listed as kidnapped twice.")
        captives.append(champions[name])
    return captives


def _too_many_champions(game: Battle, kidnapped: int, home: int, out: int) -> Iterator[Objection]:
    _, defender = game.opposed()
    champions = defender.champions
    standing = [champion for champion in champions if champion not in defender.out_of_action]
    if kidnapped + home + out > len(champions):
        told = (
            kidnapped and f"{kidnapped} kidnapped",
            home and f"{count(home, 'body', 'bodies')} at home",
            out and f"{out} standing outside",
        )
        words = "{} has only {} in {}, and these figures need {}: {}."
        message = say(
            words,
            defender,
            count(len(champions), "Champion"),
            game,
            kidnapped + home + out,
            listing(filter(None, told)),
        )
        yield RESULT_CONFLICT(message, *game.with_rosters)
    elif out > len(standing):
        words = "{} has {} still standing in {}, so {} cannot stand outside the Setup Area."
        message = say(words, defender, count(len(standing), "Champion"), game, out)
        yield RESULT_CONFLICT(message, *game.with_rosters)


@rules.after(Finish)
def reward(campaign: Fallout, end: Finish) -> Ruling:
    game, options = end.game, campaign.options
    if game.scenario is not Scenario.KIDNAP:
        return
    attacker, defender = game.opposed()
    if end.winner:
        yield from results.shift_control(OUTCOME, game, end.winner, options.kidnap_control)
    # An Attacker's bare win may well have had captives, which nobody reported.
    if not game.captives and (end.scores or end.winner is not attacker):
        why = f"no Champion kidnapped by {attacker}"
        yield Posting(OUTCOME, defender.crew, XP, options.no_captives_xp, why, game)
    champions = (model for model in defender.crew.roster if model.role is Role.CHAMPION)
    free = [
        FreeAction((RECUPERATE,), champion) for champion in champions
    ] * options.free_recuperations
    if free:
        yield Grant(OUTCOME, game, defender.crew, free)


@rules.on(CaptiveResolved)
def resolve(campaign: Fallout, event: CaptiveResolved) -> Ruling:
    game, options = campaign.game(event.game), campaign.options
    if game.scenario is not Scenario.KIDNAP:
        yield other_scenario(game, Scenario.KIDNAP, say("{}", CaptiveResolved))
    captive = _by_name(game.unresolved).get(event.model)
    if captive is None:
        done = event.model in _by_name(game.captives)
        fault = "has been resolved already" if done else "was not kidnapped"
        left = f" Still to resolve: {listing(game.unresolved)}." if game.unresolved else ""
        raise CAPTIVE_UNKNOWN(say("{} {} in {}.{}", event.model, fault, game, left), game)
    crew = game.opposed()[0].crew
    yield Resolve(RESOLVED, game, captive, event.choice)
    if event.choice is Fate.RANSOM:
        yield Posting(RESOLVED, crew, CAPS, options.ransom_caps, f"ransom for {captive}", game)
    else:
        why = f"interrogating {captive}"
        yield Posting(RESOLVED, crew, XP, options.interrogation_xp, why, game)
