"""The forms of the Story Phase. What is spent is typed as it is said, and not as a negative."""

from collections.abc import Iterable
from typing import ClassVar

from flask import request

from campaign_web.club import now
from campaign_web.forms.controls import Control, Option
from campaign_web.forms.game_pages import Known
from campaign_web.forms.typed_events import require
from campaign_web.games.fallout_factions.steps import Step, buttons, or_another
from ledger.rulebook import Event
from projections.fallout_factions import story_actions

_MOST_DIGITS = 12


class _AmountsStep(Step):
    accounts: tuple[str, ...]

    def fields(self) -> Known:
        fields = super().fields()
        fields.pop("less", None)
        for name in self.accounts:
            if spent := request.form.get(f"less.{name}", "").strip():
                amounts = {name: str(fields.get(name, 0)), f"less.{name}": spent}
                odd = (place for place, text in amounts.items() if not _is_an_amount(text))
                require(*odd, why="Give a whole number, with no sign.")
                fields[name] = int(amounts[name]) - int(spent)
        return fields

    def amounts(self, controls: list[Control], *columns: tuple[str, str]) -> Control:
        """A line for each account. Each column is what its names begin with, and its word."""
        rows = []
        for each in (each for each in controls if each.name in self.accounts):
            parts = [_amount(place + each.name, f"{each.label} {word}") for place, word in columns]
            rows.append(Control(kind="pair", name="", label=each.label, parts=parts))
        return Control(kind="parts", name="amounts", label="", parts=rows)


def _is_an_amount(text: str) -> bool:
    return text.isdecimal() and len(text) <= _MOST_DIGITS


def _amount(name: str, label: str) -> Control:
    return Control(kind="digits", name=name, label=label, value=request.form.get(name, ""))


class IncomeStep(_AmountsStep):
    accounts = ("caps", "parts", "xp", "control", "scouting")

    def fields(self) -> Known:
        fields = super().fields()
        if fields.keys().isdisjoint(self.accounts):
            require("caps", why="Give what the game brought, even if that is 0.")
        return fields

    def tailored(self, controls: list[Control]) -> list[Control]:
        return [self.amounts(controls, ("", "gained"), ("less.", "lost"))]

    def remarks(self) -> Iterable[str]:
        return [
            "Leave out a ransom and the Story Outcomes of a Kidnap or a Sabotage, which the ledger "
            "pays itself. Control and Scouting Points are those of the game's Location."
        ]


class InjuryStep(Step):
    hints: ClassVar = {
        "absent_for": "It is Absent until then, unless it Recuperates.",
        "rating": "Only if the injury changes it.",
    }


class StoryActionStep(_AmountsStep):
    accounts = ("caps", "parts", "xp")
    open_ended = "action"
    hints: ClassVar = {
        "action": "",
        "rating": "The model's new Rating, if this changes it.",
        "health": "The model's new Health, if this changes it.",
        "scouting": "Any that it brings, in each Location.",
    }

    def __init__(self, kind: type[Event], known: Known, typed: Known) -> None:
        # That the model is back is a suggestion, which its player can see and change.
        suggested = {"absent": "false"} if "absent" in known and request.method == "GET" else {}
        known = {name: value for name, value in known.items() if name != "absent"}
        super().__init__(kind, known, suggested | typed)

    @staticmethod
    def title(kind: type[Event], known: Known) -> str:
        if not known.keys() & {"action", "free"}:
            return Step.title(kind, known)
        action = known.get("action", "Story Action")
        title = f"Free {action}" if "free" in known else str(action)
        return f"{title} for {known['model']}" if "model" in known else title

    def tailored(self, controls: list[Control]) -> list[Control]:
        crew, made = story_actions(now(), self.known["player"]), {c.name: c for c in controls}
        if "action" in made and not made["action"].options:
            made["action"], made["other"] = or_another(made["action"], crew.names, self.typed)
        if "model" in made:
            made["model"].unpicked, made["model"].required = "No model", "free" in self.known
        back = [Option("false", "No longer Absent"), Option("", "No change")]
        made["absent"] = buttons(
            "absent", "If the model is Absent", back, {"absent": "", **self.typed}
        )
        if not crew.absent or self.known.get("model", crew.absent[0]) not in crew.absent:
            del made["absent"]
        made["amounts"] = self.amounts(controls, ("less.", "spent"), ("", "gained"))
        free = ["free"] if crew.may_be_free else []
        order = ["action", "other", *free, "model", "absent", "amounts", "rating", "health"]
        if "action" not in self.known and "free" not in self.known:
            order.append("scouting")
        return [made[name] for name in order if name in made]

    def remarks(self) -> Iterable[str]:
        crew, model = story_actions(now(), self.known["player"]), self.known.get("model")
        yield f"{self.known['player']} has {crew.purse}."
        if model and model not in crew.absent:
            yield f"{model} is not Absent. If it was injured, record that first."
