"""The steps of a game whose fields do not speak for themselves."""

from collections.abc import Iterable
from typing import ClassVar

from flask import request

from campaign_web.club import now
from campaign_web.forms.controls import Control
from campaign_web.forms.game_pages import Known
from campaign_web.forms.typed_events import require
from campaign_web.games.fallout_factions.steps import Step, or_another, own_stakes
from campaign_web.visitors import own_name
from ledger.rulebook import Event
from projections import choices
from projections.fallout_factions import ploys


class StartStep(Step):
    def tailored(self, controls: list[Control]) -> list[Control]:
        for each in controls:
            each.unpicked = "Not settled"
            if each.name == "defends" and own_name():
                each.label, each.help = "My opponent attacks", "Only if the Scenario is settled."
        return [each for each in controls if each.name not in self._settled()]

    def _settled(self) -> tuple[str, ...]:
        is_first = len(choices(now(), self.kind, self.known).get("scenario", ())) == 1
        return ("location", "scenario", "defends") if is_first else ()

    def remarks(self) -> Iterable[str]:
        first = ["A first clash is a Skirmish in the Wasteland."] if self._settled() else []
        return [*first, *own_stakes()]


class LocationStep(Step):
    hints: ClassVar = {"location": "Whoever has more Hits picks it, and saves this."}

    def tailored(self, controls: list[Control]) -> list[Control]:
        for each in controls:
            each.required = True
        return [each for each in controls if each.name != "player"]

    def fields(self) -> Known:
        fields = super().fields()
        if len(fields.get("hits", ())) < 2:
            require("hits", why="Give the Hits of both crews.")
        if "location" not in fields:
            require("location")
        return fields


class DeploymentStep(Step):
    button = "My crew is deployed"

    def __init__(self, kind: type[Event], known: Known, typed: Known) -> None:
        # A group with nobody ticked is empty, and not missing.
        groups = [request.form.getlist(f"groups.{at}[]") for at in (0, 1)]
        super().__init__(kind, known, typed | {"groups": groups} if any(groups) else typed)


class PloyStep(Step):
    open_ended = "ploy"

    def tailored(self, controls: list[Control]) -> list[Control]:
        names = ploys(now(), self.known["player"])
        return [made for each in controls for made in or_another(each, names, self.typed)]
