"""What a player may not do alone, and the rolls that the ledger can make for them."""

from collections.abc import Callable, Iterator
from typing import Any

from ledger.rulebook import Forbidden, NeedsConsent, Ruling, Section, count, require_different
from rules.bolt_action import recruits, replacements, skills
from rules.bolt_action.aggregates import BoltAction, Commander
from rules.bolt_action.events import (
    GameArranged,
    GamePlayed,
    ModelsReplaced,
    Quality,
    RecruitRolled,
    SkillRolled,
)

rules = Section("Arranging, and playing fair")

Throw = Callable[[], int]
_MOST_REROLLS = 100


def _hirings(campaign: BoltAction, game: GameArranged | GamePlayed) -> set[tuple[Commander, ...]]:
    """Each mercenary, with their sponsor."""
    sides = (game.player, game.hired_by), (game.opponent, game.opponent_hired_by)
    return {(campaign.player(side), campaign.player(by)) for side, by in sides if by}


@rules.on(GameArranged)
def name_the_terms(campaign: BoltAction, event: GameArranged) -> Ruling:
    names = event.player, event.opponent, event.hired_by, event.opponent_hired_by
    require_different(*(campaign.player(name) for name in names if name))
    if event.capital:
        campaign.territory(event.capital)
    yield from ()


@rules.guards(GameArranged, GamePlayed)
def ask_the_sponsor(
    campaign: BoltAction, event: GameArranged | GamePlayed, writer: Commander
) -> Iterator[NeedsConsent]:
    _, terms = campaign.arranged.get(campaign.pair(event.player, event.opponent), (0, None))
    agreed = _hirings(campaign, terms) if isinstance(terms, GameArranged) else set()
    for mercenary, sponsor in sorted(_hirings(campaign, event) - agreed, key=str):
        why = (
            f"It has {mercenary} play for {sponsor}, which uses one of {sponsor}'s games for land."
        )
        yield NeedsConsent(sponsor, why)


@rules.guards(ModelsReplaced)
def pay_the_price(
    campaign: BoltAction, event: ModelsReplaced, writer: Commander
) -> Iterator[Forbidden]:
    price = event.men * replacements.man_cost(campaign.options, writer.company.unit(event.unit))
    if event.cost is not None and event.cost < price:
        men = count(event.men, "man costs", "men cost")
        yield Forbidden(f"{men} {price}. Only the organiser can enter a lower price.")


@rules.rolls(RecruitRolled, recruits.DIE)
def roll_a_recruit(campaign: BoltAction, event: RecruitRolled, throw: Throw) -> dict[str, Any]:
    can_drop = event.unit.quality is not Quality.INEXPERIENCED
    return {"roll": throw(), "quality_roll": throw() if can_drop else None}


@rules.rolls(ModelsReplaced, replacements.DIE)
def roll_for_quality(campaign: BoltAction, event: ModelsReplaced, throw: Throw) -> dict[str, Any]:
    unit = campaign.player(event.player).company.unit(event.unit)
    is_needed = replacements.reason_to_roll(campaign.options, unit, event.men)
    return {"roll": throw() if is_needed else None}


@rules.rolls(SkillRolled, skills.DIE)
def roll_a_skill(campaign: BoltAction, event: SkillRolled, throw: Throw) -> dict[str, Any]:
    player = campaign.player(event.player)
    unit, rolls = player.company.unit(event.unit), [throw()]
    while rolls[-1] not in skills.open_chart(player, unit) and len(rolls) < _MOST_REROLLS:
        rolls.append(throw())
    return {"rolls": tuple(rolls)}
