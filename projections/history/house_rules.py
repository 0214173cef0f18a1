"""A campaign's options and switches, in the rulebook's order and in a player's words."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from ledger import Field, Replay, fields_of
from ledger.engine.queries import query
from ledger.rulebook import Reward, Rule, RuleSet
from ledger.rulebook.english import account_in_words, listing
from ledger.rulebook.fields import time_zones
from ledger.rulebook.option_items import OF_THE_CLUB
from ledger.rulebook.options import value_in_words
from ledger.rulebook.outcomes import RuleKind
from projections.kit.phrases import event_in_words

_GENERAL = "The campaign"


class Setting(Struct, frozen=True):
    field: Field
    meaning: str
    value: Any
    printed: Any
    choices: tuple[str, ...]

    @property
    def differs(self) -> bool:
        return bool(self.value != self.printed)

    @property
    def printed_in_words(self) -> str:
        return value_in_words(self.field.name, self.printed)


class Switch(Struct, frozen=True):
    rule: str
    meaning: str
    refuses: bool
    is_on: bool


class Part(Struct, frozen=True):
    title: str
    settings: list[Setting]
    switches: list[Switch]


class Settings(Struct, frozen=True):
    """All that a club may change, as plain values."""

    parts: list[Part]
    """Those of the rulebook that have a number or a switch."""
    currencies: dict[str, int]
    rewards: tuple[Reward, ...]
    rules_off: tuple[str, ...]
    own_currencies: dict[str, str]
    """The game's accounts that a reward may pay, each with how it is written."""
    features: list[str]
    period: str | None
    source: str
    """What the usual values are called, such as `Printed`."""


@query
def settings(replay: Replay[Any]) -> Settings:
    """Each option, with its value and the printed one, and each rule that may be off."""
    ruleset, campaign = replay.ruleset, replay.campaign
    options, drawing = campaign.options, getattr(campaign, "drawing", None)
    own = (name for name in campaign.known_accounts or [ruleset.currency] if name)
    unused, period = campaign.unused, ruleset.period
    parts = (part for part in _parts(ruleset, options, unused) if part.title not in unused)
    return Settings(
        [part for part in parts if part.settings or part.switches],
        dict(options.accounts),
        options.rewards,
        options.rules_off,
        {name: account_in_words(name) for name in own if not name.endswith(":")},
        list(drawing.features) if drawing else [],
        period.name if period and period.marker.__name__ not in unused else None,
        options.source,
    )


def _parts(ruleset: RuleSet, options: Any, unused: frozenset[str]) -> list[Part]:
    titles = (_GENERAL, *(section.title for section in ruleset.sections))
    parts = {title: Part(title, [], []) for title in titles}
    now, printed = msgspec.to_builtins(options), msgspec.to_builtins(ruleset.options())
    title = _GENERAL
    for field in fields_of(ruleset.options):
        name, title = field.name, options.headings.get(field.name, title)
        if name not in OF_THE_CLUB and name not in unused:
            choices = time_zones() if name == "zone" else field.choices
            meaning = _plainly(field.help or field.label)
            setting = Setting(field, meaning, now[name], printed[name], choices)
            parts.setdefault(title, Part(title, [], [])).settings.append(setting)
    every_game = Part("In every game", [], [])
    for section in ruleset.all_sections:
        part = parts[section.title] if section in ruleset.sections else every_game
        part.switches.extend(_switch(rule, options) for rule in section.declared if rule.waivable)
    return [*parts.values(), every_game]


def _switch(rule: Rule, options: Any) -> Switch:
    refuses = rule.kind is RuleKind.REFUSAL
    return Switch(rule.id, _plainly(rule.description), refuses, options.enforces(rule))


def _plainly(description: str) -> str:
    """A description from the reference, with its events and fields spelt as plain words."""
    words = description.replace("`", "").replace("_", " ")
    return re.sub(r"\b(?:[A-Z][a-z]+){2,}\b", lambda name: f"“{event_in_words(name[0])}”", words)


def house_rules(replay: Replay[Any]) -> list[str]:
    """What the club pays, and all that differs from the book, a sentence each."""
    return list(_sentences(settings(replay)))


def _sentences(club: Settings) -> Iterator[str]:
    for name, worth in club.currencies.items():
        scores = f"each adds {worth} to the score" if worth else "it does not score"
        yield f"The club has its own currency, {name}: {scores}."
    for reward in club.rewards:
        yield f"Reward: {reward.in_words(club.period or 'week')}."
    for part in club.parts:
        for setting in part.settings:
            # A game with no usual clock has none to differ from.
            if setting.differs and (setting.field.name, setting.printed) != ("zone", None):
                yield _difference(setting)
        for switch in part.switches:
            if not switch.is_on:
                what = switch.meaning[0].lower() + switch.meaning[1:]
                yield ("The club allows this: " if switch.refuses else "No warning here: ") + what


def _difference(setting: Setting) -> str:
    """An option is called by the first sentence of its meaning."""
    name = setting.meaning.partition(". ")[0].removesuffix(".")
    if isinstance(setting.value, bool):
        return f"{name}: {'yes' if setting.value else 'no'}."
    if isinstance(setting.value, dict) and not setting.printed:
        return f"{name}: {listing(f'{n} for each {key}' for key, n in setting.value.items())}."
    value = value_in_words(setting.field.name, setting.value)
    return f"{name}: {value}, instead of {setting.printed_in_words}."
