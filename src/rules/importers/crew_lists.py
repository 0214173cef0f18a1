"""A Malifaux crew as text: its leader, and its hires with their costs."""

import re
from collections.abc import Iterator, Sequence

from ledger import Document, Draft, ReadOptions
from ledger.errors import MalformedError, Problem
from ledger.files.contents import require_within, text_of
from ledger.rulebook import count, limits, listing, name_key
from ledger.rulebook.messages import at_terminal
from ledger.values.faults import malformed, shown
from rules.importers.crew_lines import (
    A_SUM,
    SMALLEST_GAME,
    Crew,
    crew_in,
    headings_left_out,
    priced_models,
    refuse,
    start_of_list,
)

_FACTION = re.compile(
    r"(?i)(?:declared )?faction ?[:=-] ?(?P<named>.+)|.*\((?P<titled>Guild|Resurrectionists?"
    r"|Arcanists?|Neverborn|Outcasts?|Bayou|Gremlins?|Ten Thunders|Explorer.?s Society)\)"
)
_SIGN = re.compile(
    r"(?i)\d ?ss\b|\w ?[(\[]\d\d?[)\]]|\b(?:crew|leader|master|pool|soul ?stones?|cost)\b"
)
_EVENTS = {name_key(event): event for event in ("ModelsAdded", "CrewFormed")}


def read_crew_list(document: Document, options: ReadOptions) -> list[Draft] | None:
    """A crew list as ModelsAdded, or if asked as CrewFormed, which has its leader too.

    Each line must be a model, the leader or a heading.
    """
    event = _EVENTS.get(name_key(options.event or "ModelsAdded"))
    if not (event and _is_crew_list(document)):
        return None
    require_within(document, limits.ROSTER)
    crew, file = crew_in(text_of(document), document.name, Crew()), document.name
    refuse(crew.too_dear(SMALLEST_GAME), A_SUM + "add the list's `Total: N`.", file)
    if crew.unread:
        raise MalformedError(
            Problem(
                f"{shown(text)} has no cost. In a crew list, write a model as `Brute (9)` and the "
                "leader as `Leader: NAME`, or remove the line.",
                file,
                line,
            )
            for line, text in crew.unread
        )
    if not options.player:
        raise malformed(
            "This crew list does not say whose it is. "
            + at_terminal("Give --player NAME.", "Name the player."),
            file,
        )
    _require_costs(crew, event, options.player, file)
    models = priced_models(crew, file)
    cost = sum(cost for _, cost in models)
    checks = {None: "with no total to check", cost: "as its own total says"}
    checked = checks.get(crew.total, "as its own total says, less the leader")
    upgrades = sum(upgrade.number for upgrade in crew.upgrades)
    hired = count(len(models) - upgrades, "model")
    hired += f" and {count(upgrades, 'upgrade')}" if upgrades else ""
    remark = f"The crew list has {hired}: {count(cost, 'soulstone')}, {checked}."
    return [_draft(crew, event, options.player, models, remark)]


def _draft(
    crew: Crew, event: str, player: str, models: Sequence[tuple[str, int | None]], remark: str
) -> Draft:
    fields: dict[str, object] = {"player": player}
    leaders = list(crew.leaders)
    if event == "CrewFormed":
        factions = (found for heading in crew.headings if (found := _FACTION.fullmatch(heading)))
        fields["faction"] = next((found["named"] or found["titled"] for found in factions), None)
        fields["leader"] = leaders.pop(0) if leaders else None
        fields["leader_cache"] = crew.leaders_cache
    fields["models"] = [{"name": name, "cost": cost} for name, cost in models]
    return Draft(event, fields, None, (remark, *_left_out(crew, leaders)))


def _left_out(crew: Crew, leaders: list[str]) -> Iterator[str]:
    if leaders:
        yield f"Left out, as a leader is free: {listing(leaders)}."
    if crew.totems:
        yield f"Guessed: a totem costs nothing, for {listing(crew.totems)}."
    if crew.upgrades:
        names = listing(upgrade.name for upgrade in crew.upgrades)
        yield f"Listed with the models, as upgrades cost soulstones too: {names}."
    for hire in crew.sums():
        yield f"Guessed: {shown(hire.name)} is a model, though it costs as much as all the rest."
    if crew.references:
        yield f"Left out, as references are not hired: {listing(crew.references)}."
    yield from headings_left_out(crew)


def _require_costs(crew: Crew, event: str, player: str, file: str) -> None:
    """The error carries the rest of the event, so that a form can ask for the costs alone."""
    problems = [
        Problem(
            f"{shown(hire.name)} has no cost. Write it as `{hire.name} (COST)`.", file, hire.line
        )
        for hire in crew.hires
        if hire.cost is None
    ]
    if problems:
        models = [
            (hire.name, hire.cost if hire.is_each else None)
            for hire in crew.hires
            for _ in range(hire.number)
        ]
        remark = "The list lacks costs. Give each model's, from its card."
        raise MalformedError(problems, _draft(crew, event, player, models, remark))


def _is_crew_list(document: Document) -> bool:
    start = start_of_list(document)
    if start is None or not _SIGN.search(start):
        return False
    crew = crew_in(start, document.name, Crew())
    is_headed = any(re.match(r"(?i)leader:|\d+ ?ss\b", heading) for heading in crew.headings)
    is_headed |= bool(re.match(r"(?i)\s*(?:leader|master):", start))
    return is_headed or (
        bool(crew.hires) and len(crew.hires) + len(crew.leaders) >= len(crew.unread)
    )
