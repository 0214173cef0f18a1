"""All that programs may rely on, a line each.

`surface.txt` is what release 1.0 offered. `make reference` lists all that is new in `NEWEST`.
"""

import dataclasses
import enum
import importlib
import inspect
import re
from pathlib import Path

import click
import msgspec

import campaign_web
import cli
import ledger
from projections.tables.common import tables_of_game

NEWEST = Path(__file__).with_name("surface-1.1.txt")
RELEASED = [Path(__file__).with_name("surface.txt")]
GAMES = ("bolt_action", "fallout_factions", "malifaux")
PACKAGES = (
    "campaign_web",
    "ledger",
    "ledger.rulebook",
    "projections",
    "projections.text",
    "rules.territory",
    "rules.bolt_action.posts",
    *(f"{room}.{game}" for room in ("rules", "projections") for game in GAMES),
)


def offered():
    return {*_python(), *_commands(), *_routes(), *_rule_sets()}


def shorter_calls(lines):
    """Each signature without its last optional parameters: it still takes those calls."""
    for line in lines:
        while (shorter := re.sub(r", [\w ]+\?\)$", ")", line)) != line:
            yield (line := shorter)


def listed(files=(*RELEASED, NEWEST)):
    return {line for file in files for line in file.read_text("utf-8").splitlines()}


def _python():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            thing, label = getattr(package, name), f"{package.__name__}.{name}"
            if inspect.isclass(thing):
                yield from _class(label, thing)
            else:
                yield label + (_parameters(thing) if inspect.isfunction(thing) else "")


def _class(label, thing):
    if issubclass(thing, enum.Enum):
        yield from (f"{label}.{each.name} = {each.value}" for each in thing)
        return
    # A line for each field, so that a new one changes no old line.
    if issubclass(thing, msgspec.Struct) or dataclasses.is_dataclass(thing):
        inherited = ledger.Event.__struct_fields__ if ledger.Event in thing.__mro__[1:] else ()
        for index, each in enumerate(inspect.signature(thing).parameters.values()):
            if each.name not in inherited:
                yield f"{label}: {_parameter(index, each)}"
    yield label
    for name, member in vars(thing).items():
        member = getattr(member, "__func__", member)
        if not name.startswith("_") and not inspect.ismemberdescriptor(member):
            yield f"{label}.{name}" + (_parameters(member) if inspect.isfunction(member) else "")


def _parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return f"({', '.join(_parameter(None, each) for each in parameters)})"


def _parameter(index, parameter):
    if parameter.kind is parameter.VAR_POSITIONAL:
        return f"*{parameter.name}"
    place = "" if index is None else f"{index} "
    if parameter.kind is parameter.KEYWORD_ONLY:
        place = "by name "
    return f"{place}{parameter.name}{'' if parameter.default is parameter.empty else '?'}"


def _commands():
    for name, command in cli.campaign.commands.items():
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        yield " ".join(["campaign", name, *(each.human_readable_name for each in arguments)])
        for option in (each for each in command.params if isinstance(each, click.Option)):
            for value in getattr(option.type, "choices", [""]):
                yield from (f"campaign {name} {flag} {value}".rstrip() for flag in option.opts)


def _routes():
    with ledger.Ledger.open("none.db", create=True) as book:
        for route in campaign_web.create_app(book).url_map.iter_rules():
            yield from (f"route {m} {route.rule}" for m in route.methods - {"HEAD", "OPTIONS"})


def _rule_sets():
    for name in (game.replace("_", "-") for game in GAMES):
        ruleset = ledger.rule_set(name)
        yield from (f"{name} rule {rule.id}" for rule in ruleset.rules)
        for option, default in msgspec.to_builtins(ruleset.options()).items():
            yield f"{name} option {option} = {msgspec.json.encode(default).decode()}"
        for table in tables_of_game(name):
            yield from (f"{name} table {table.name}: {n} {c}" for n, c in enumerate(table.columns))


if __name__ == "__main__":
    NEWEST.write_text("\n".join(sorted(offered() - listed(RELEASED))) + "\n", "utf-8")
