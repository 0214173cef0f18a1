"""The week's news as plain text. A chat has no columns, so nothing is aligned."""

from collections.abc import Iterator

from ledger import Severity, Status
from ledger.rulebook import count, listing
from ledger.rulebook.events import game_of
from projections.disputes.rulings import Ruling
from projections.narration.sentences import full_stop, in_words
from projections.reporting.report_data import Chronicle
from projections.reporting.wording import heading, measure_of_influence, ruling_in_words
from projections.text.layout import one_line

_RECORD = ("wins", "draws", "losses")


def bulletin(chronicle: Chronicle) -> str:
    results = [f"- {each.headline} ({each.name})" for each in chronicle.latest_fixtures]
    sections = {
        "Results": results or ["No games."],
        "Land": list(_land(chronicle)),
        "Entered late": list(_late(chronicle)),
        measure_of_influence(chronicle): list(_influence(chronicle)),
        heading(chronicle.leading_table): list(_standings(chronicle)),
        "Rulings": list(_rulings(chronicle)),
        "Worth knowing": [f"- {each}" for each in (*chronicle.chase, *_unsettled(chronicle))],
    }
    blocks = [
        [f"{chronicle.name}: {chronicle.stage}"],
        *([title.upper(), *lines] for title, lines in sections.items() if lines),
        list(_receipt(chronicle)),
    ]
    return "\n\n".join("\n".join(map(one_line, block)) for block in blocks) + "\n"


def _land(chronicle: Chronicle) -> Iterator[str]:
    before, now = chronicle.course.before_the_news.owners, chronicle.course.now.owners
    moves: dict[str | None, dict[str | None, list[str]]] = {}
    for territory in {**now, **before}:
        if (taker := now.get(territory)) != (holder := before.get(territory)):
            moves.setdefault(taker, {}).setdefault(holder, []).append(territory)
    lapsed = moves.pop(None, {})
    for taker, sources in moves.items():
        parts = (_all(land) + (f" from {was}" if was else "") for was, land in sources.items())
        yield f"- {taker} takes {'; '.join(parts)}"
    for holder, land in lapsed.items():
        yield f"- {holder} loses {_all(land)}, now unclaimed"


def _all(land: list[str]) -> str:
    return listing(land, most=len(land))


def _late(chronicle: Chronicle) -> Iterator[str]:
    """What was recorded lately into an earlier stage. Of a game, only its result and its land."""
    course, rulings = chronicle.course, {each.position for each in chronicle.rulings}
    games = {each.position: each for each in chronicle.fixtures}
    for position, entry in chronicle.entries.items():
        is_late = position > course.news_since and not course.is_news(position)
        if not is_late or entry.status is not Status.APPLIED:
            continue
        when = f"{entry.period}: " if entry.period else ""
        moves_land = any(x.kind == "territory" for trace in entry.traces for x in trace.subjects)
        if game := games.get(position):
            yield f"- {when}{game.headline} ({game.name})"
        elif position not in rulings and (moves_land or not game_of(entry.event)):
            yield f"- {when}{entry.summary}"


def _influence(chronicle: Chronicle) -> Iterator[str]:
    course = chronicle.course
    before = {(each.place, each.player): each.amount for each in course.before_the_news.influence}
    places: dict[str, list[str]] = {}
    for each in sorted(course.now.influence, key=lambda each: (each.place, -each.amount)):
        change = each.amount - before.get((each.place, each.player), 0)
        if each.amount or change:
            moved = f" ({change:+})" if change else ""
            places.setdefault(each.place, []).append(f"{each.player} {each.amount}{moved}")
    return (f"- {place}: {', '.join(holders)}" for place, holders in places.items())


def _standings(chronicle: Chronicle) -> Iterator[str]:
    course, table = chronicle.course, chronicle.tables[chronicle.leading_table]
    for row in chronicle.rows[table.name]:
        if course.measure is None:
            yield f"- {' '.join(in_words(getattr(row, column)) for column in table.columns)}"
            continue
        score = course.now.scores[row.player]
        change = score - course.before_the_news.scores.get(row.player, score)
        figures = [
            f"{heading(course.measure).lower()} {score}" + (f" ({change:+g})" * bool(change))
        ]
        currency = chronicle.replay.ruleset.currency
        if currency and currency != course.measure and currency in table.columns:
            figures.append(f"{getattr(row, currency)} {heading(currency)}")
        record = [c for c in _RECORD if c in table.columns and c != course.measure]
        if record:
            figures.append(" ".join(f"{getattr(row, c)}{c[0].upper()}" for c in record))
        place = f"{row.rank}." if "rank" in table.columns else "-"
        crown = " (winner)" if getattr(row, "winner", False) else ""
        yield f"{place} {row.player}{crown}: {', '.join(figures)}"


def _rulings(chronicle: Chronicle) -> Iterator[str]:
    course = chronicle.course
    since = min(course.before_the_news.position, course.news_since)
    for ruling in reversed(chronicle.rulings):
        if ruling.position > since or course.is_news(ruling.position):
            yield f"- {' '.join(_ruling(chronicle, ruling))}"


def _ruling(chronicle: Chronicle, ruling: Ruling) -> Iterator[str]:
    entry = chronicle.entries[ruling.position]
    by = f", by {entry.event.by}" if entry.event.by else ""
    undone = ", since undone" if entry.status is Status.VOID else ""
    told = ruling_in_words(chronicle, entry).removesuffix(".")
    yield f"{told} (event {entry.position}{by}{undone})."
    if waived := [each.rule for each in entry.findings if each.severity is Severity.WAIVED]:
        reason = chronicle.replay.waiver_reason(entry.position)
        yield full_stop(f"{listing(dict.fromkeys(waived))} is waived: {reason}")
    for each in ruling.difference.changes if ruling.difference else ():
        if each.table == "standings" and each.column == chronicle.course.measure:
            was, now = each.before or 0, each.after or 0
            yield f"{each.row}: {heading(each.column).lower()} {was} -> {now}."


def _unsettled(chronicle: Chronicle) -> Iterator[str]:
    if refused := sorted(chronicle.replay.refused):
        stand = count(len(refused), "event stands", "events stand")
        yield f"{stand} refused and uncounted: {listing(refused)}."


def _receipt(chronicle: Chronicle) -> Iterator[str]:
    history = chronicle.replay.history
    if history.damage:
        yield history.damage
    if history.receipt:
        yield f"Receipt: {history.receipt}"
        yield "Keep it: with it you can check that nothing up to here was rewritten."
    else:
        yield f"{chronicle.scope}, from a journal. Only a ledger gives a receipt."
