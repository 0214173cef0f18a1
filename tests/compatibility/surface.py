"""The commands, routes, rule ids, options and columns that users may rely on, a line each.

`listings/` has what each release added. `make reference` writes what is new to `next.txt`.
"""

from pathlib import Path

import click
import msgspec

import campaign_web
import cli
import ledger
from projections.tables.common import tables_of_game

NEXT = Path(__file__).with_name("listings") / "next.txt"
GAMES = ("bolt_action", "custom", "fallout_factions", "malifaux")


def offered():
    return {*_commands(), *_routes(), *_rule_sets()}


def listed(*, released_only=False):
    files = (file for file in NEXT.parent.iterdir() if not (released_only and file == NEXT))
    return {line for file in files for line in file.read_text("utf-8").splitlines()}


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
        for table in tables_of_game(ruleset):
            yield from (f"{name} table {table.name}: {n} {c}" for n, c in enumerate(table.columns))


if __name__ == "__main__":
    NEXT.write_text("\n".join(sorted(offered() - listed(released_only=True))) + "\n", "utf-8")
