"""The rosters that this game takes in place of a journal."""

import re
from typing import TYPE_CHECKING, Any

from ledger import Document, Draft, ReadOptions
from ledger.rulebook import count, listing, name_key
from ledger.rulebook.documents import Reader
from rules.importers.maps import refuse_maps
from rules.importers.rated_crews import rated_models
from rules.importers.rosters import roster_in

if TYPE_CHECKING:
    from rules.importers.rosters.figures import Figure

_HEALTH = ("health", "wounds", "wound", "hp", "hit points", "h", "w")


def read_crew(document: Document, options: ReadOptions) -> list[Draft] | None:
    """A roster as PlayerJoined, or if asked as CrewFormed. A model's points are its Rating."""
    roster = roster_in(document, "Fallout")
    if roster is None:
        return None
    from rules.importers.rosters.figures import batches, figures_of, sharing
    from rules.importers.rosters.roster import distinct

    figures = figures_of(roster)
    names = distinct([figure.name for figure, _ in figures])
    # Another game's wounds are on another scale.
    health = _HEALTH if roster.is_for("Fallout") else _HEALTH[:1]
    models = [_model(name, *priced, health) for name, priced in zip(names, figures, strict=True)]
    guesses = sharing(roster)
    if unsure := sum(not _is(figure, "champion|grunt") for figure, _ in figures):
        guesses.append(f"the role of {count(unsure, 'model')} (heroes and leaders are Champions)")
    if unsure := sum(model["health"] is None for model in models):
        guesses.append(f"Health 1 for {count(unsure, 'model')}")
    event, fields = "CrewFormed", {"faction": roster.faction or None, "models": models}
    if name_key(options.event or "") != name_key(event):
        event, fields = "PlayerJoined", {"crew": roster.name, **fields}
    return [roster.draft(event, options, fields, guesses, batches(roster))]


def read_typed_crew(document: Document, options: ReadOptions) -> list[Draft] | None:
    """Lines such as `Boss (120)`. They name no player, so one must be given."""
    events = {name_key(event): event for event in ("PlayerJoined", "CrewFormed")}
    event = events.get(name_key(options.event or "PlayerJoined"))
    if not (event and options.player and (found := rated_models(document))):
        return None
    from rules.importers.rosters.roster import distinct

    listed, remarks = found
    named = list(zip(distinct([name for name, _, _ in listed]), listed, strict=True))
    champions = dict.fromkeys([name for name, (_, _, leads) in named if leads] or [named[0][0]])
    models = [
        {"name": name, "role": "champion" if name in champions else "grunt", "rating": rating}
        for name, (_, rating, _) in named
    ]
    guess = f"Guessed: Health 1 for every model, and no Champion but {listing(champions)}."
    return [Draft(event, {"player": options.player, "models": models}, None, (*remarks, guess))]


def _model(name: str, figure: "Figure", rating: int, words: tuple[str, ...]) -> dict[str, Any]:
    champion = _is(figure, "champion|hero|heroe|leader|character") and not _is(figure, "grunt")
    # A model's profile may hang on a selection beneath it.
    holders = (figure.selection, figure.unit, *figure.whole.walk())
    health = next(filter(None, (part.characteristic(*words) for part in holders)), "")
    return {
        "name": name,
        "role": "champion" if champion else "grunt",
        "rating": rating,
        "health": int(health) if re.fullmatch(r"[1-9]\d?", health) else None,
        "natural_leader": figure.whole.has("natural leader"),
    }


def _is(figure: "Figure", words: str) -> bool:
    """A unit's categories describe the model who heads it, and not his followers."""
    from rules.importers.rosters.roster import mentions

    of_unit = figure.unit.categories if figure.heads_unit else ()
    return mentions(words, *figure.selection.categories, *of_unit)


READERS: tuple[Reader, ...] = (refuse_maps, read_crew, read_typed_crew)
