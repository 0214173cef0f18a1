"""A Fallout crew as text: its models, with their Ratings."""

import re
from dataclasses import replace

from ledger import Document
from ledger.errors import MalformedError, Problem
from ledger.files.contents import require_within, text_of
from ledger.rulebook import count, limits
from ledger.values.faults import shown
from rules.importers.crew_lines import (
    A_SUM,
    HEADING,
    LEADS,
    LONGEST_LINE,
    MODEL,
    TITLE,
    TOTAL,
    Crew,
    crew_in,
    headings_left_out,
    hire_of,
    priced_models,
    refuse,
    start_of_list,
)

_ROLE = re.compile(r"(?i)(?:(?P<champion>champion|leader)|grunt)s? ?: ?")
_LABELLED = re.compile(r"[^:=]+[:=] ?\d+")
_SMALLEST_RATED_CREW = 200


class _RatedCrew(Crew):
    """One whose leader is paid for like any model, and whose Ratings take in their gear."""

    def take(self, number: int, line: str, indent: int) -> None:
        is_first, self._last = not self._last, line
        role = _ROLE.match(line)
        text, leads = LEADS.subn("", line[role.end() if role else 0 :][:LONGEST_LINE])
        kind = role.lastgroup if role else self._section
        if len(line) > LONGEST_LINE:
            self.unread.append((number, line))
        elif total := TOTAL.fullmatch(line):
            self.total = int(total[1])
        elif role and not text:
            self._section, self._margin = kind or "", None
        elif HEADING.fullmatch(line) or (is_first and not role and TITLE.search(line)):
            self._leave_out(line)
        elif model := MODEL.fullmatch(text):
            self.hires.append(replace(hire_of(number, model), is_champion=bool(kind or leads)))
            if self._is_indented(indent) or ":" in model["name"]:
                self.upgrades.append(self.hires[-1])
            elif _LABELLED.fullmatch(line):
                self.labelled.append(self.hires[-1])
        else:
            self.unread.append((number, line))


def rated_models(document: Document) -> tuple[list[tuple[str, int, bool]], list[str]] | None:
    """Each model with its Rating and whether it is a Champion, and remarks. None for no list."""
    start = start_of_list(document)
    if start is None:
        return None
    crew = crew_in(start, document.name, _RatedCrew())
    if len(crew.hires) < max(len(crew.unread), 1):
        return None
    require_within(document, limits.ROSTER)
    crew, file = crew_in(text_of(document), document.name, _RatedCrew()), document.name
    how = " has no Rating. Write a model as `Boss (120)`, or remove the line."
    if problems := [Problem(shown(text) + how, file, at) for at, text in crew.unread]:
        raise MalformedError(problems)
    gear = (
        "may be gear. If so, add its figure to its model's Rating, and remove the line. "
        "If it is a model, write it as `Boss (120)`, in line with the others."
    )
    refuse(crew.upgrades, gear, file)
    if crew.total is None and len(crew.labelled) < len(crew.hires):
        tally = "may be a tally. If so, remove the line. If it is a model, write it as the others."
        refuse(crew.labelled, tally, file)
    # A title's figure may be a little out of date.
    sums = dict.fromkeys([*crew.sums(leeway=0.1), *crew.too_dear(_SMALLEST_RATED_CREW)])
    sure = "put `Champion:` before it, or add the list's `Total: N`."
    refuse([hire for hire in sums if not hire.is_champion], A_SUM + sure, file)
    priced = priced_models(crew, file)
    roles = (hire.is_champion for hire in crew.hires for _ in range(hire.number))
    rating = sum(rating for _, rating in priced)
    remark = f"The crew list has {count(len(priced), 'model')}, whose Ratings come to {rating}."
    models = [(*model, role) for model, role in zip(priced, roles, strict=True)]
    return models, [remark, *headings_left_out(crew)]
