"""The maps and rosters that this game takes in place of a journal."""

from ledger import Document, Draft, ReadOptions
from ledger.rulebook import name_key
from ledger.rulebook.documents import Reader
from rules.importers.crew_lists import read_crew_list
from rules.importers.maps import MAP_READERS
from rules.importers.rosters import roster_in


def read_models(document: Document, options: ReadOptions) -> list[Draft] | None:
    """A roster as ModelsAdded, or if asked as CrewFormed, a line for each model."""
    roster = roster_in(document, "Malifaux")
    if roster is None:
        return None
    from rules.importers.rosters.figures import batches, figures_of, sharing

    models: list[dict[str, object]] = []
    for figure, price in figures_of(roster):
        # Malifaux lists upgrades like models. Another game's gear stays in its bearer's price.
        apart = figure.whole.upgrades() if roster.is_for("Malifaux") else []
        apart = apart if sum(cost for _, cost in apart) <= price else []
        lines = [(figure.name, price - sum(cost for _, cost in apart)), *apart]
        models += ({"name": name, "cost": cost} for name, cost in lines)
    event, fields = "ModelsAdded", dict[str, object](models=models)
    if name_key(options.event or "") == name_key("CrewFormed"):
        event, fields["faction"] = "CrewFormed", roster.faction or None
    return [roster.draft(event, options, fields, sharing(roster), batches(roster))]


READERS: tuple[Reader, ...] = (read_crew_list, *MAP_READERS, read_models)
