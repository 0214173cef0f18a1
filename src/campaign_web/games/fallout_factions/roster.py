"""A crew's roster in a table, and changes to the crew and its accounts between games."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from campaign_web.club import now
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.game_pages import CrewColumns
from campaign_web.games.crew_page import crew_page
from campaign_web.games.fallout_factions.steps import Step
from projections import heading
from projections.fallout_factions import reputation_of, story_actions
from rules.fallout_factions import CrewFormed, Model, PlayerJoined

_COLUMNS = CrewColumns(
    model=Model,
    total=lambda replay, player, models: (reputation_of(models), None),
    unit="Reputation",
    event="CrewFormed",
    numbers_copies=True,
    rare=("absent",),
)
CREWS = {kind.__name__: _COLUMNS for kind in (PlayerJoined, CrewFormed)}
FORMS = {kind.__name__: partial(crew_page, kind) for kind in (PlayerJoined, CrewFormed)}


class RecruitStep(Step):
    def remarks(self) -> Iterable[str]:
        player = self.known["player"]
        return [f"{player} has {story_actions(now(), player).purse}."]


class ChangeStep(Step):
    def tailored(self, controls: list[Control]) -> list[Control]:
        for each in controls:
            each.unpicked = "No change"
        return controls


class RemovalStep(Step):
    button = "Remove it for good"

    def remarks(self) -> Iterable[str]:
        return ["It leaves the roster for good. For a death in a game, record an injury instead."]


class BalanceStep(Step):
    """The form of a balance. A crew has many accounts, so they are offered in a menu."""

    hints: ClassVar = {"account": "Caps, unless you pick another."}

    def tailored(self, controls: list[Control]) -> list[Control]:
        for each in (each for each in controls if each.name == "account"):
            each.kind = "menu"
            each.options = [(Option(o.value, heading(o.value)), on) for o, on in each.options]
        return sorted(controls, key=lambda each: each.name != "account")
