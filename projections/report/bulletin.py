"""The week's news as plain text. A chat has no columns, so nothing is aligned."""

from collections import Counter
from collections.abc import Iterator

from ledger import Status
from ledger.rulebook import count, listing, say
from ledger.rulebook.english import amount_in_words, in_words
from ledger.rulebook.events import game_of
from ledger.rulebook.findings import Severity
from ledger.rulebook.messages import entry_at, joined
from projections.disputes.figures import net_in_words
from projections.disputes.rulings import Ruling, ruling_at, steps_of
from projections.history.wording import Wording
from projections.kit.phrases import full_stop, heading, one_line
from projections.kit.projection import projection_of
from projections.report.headlines import measure_of_influence, ruling_headline
from projections.report.report_data import ReportData


def bulletin_text(data: ReportData, *, with_ids: bool = False) -> str:
    """`with_ids` gives each result the id that a command takes."""
    results = [
        f"- {game.headline} ({game.name})" if with_ids else f"- {game.headline}"
        for game in data.latest_games
    ]
    worded = Wording(data.replay)
    news = projection_of(data.replay).news(data.replay)
    sections = {
        "Results": results or ["No games."],
        "Land": list(_land(data)),
        "Entered late": list(_late(data)),
        measure_of_influence(data): list(_influence(data)),
        heading(data.leading_table): list(_standings(data)),
        "Teams": [
            f"{t.rank}. {t.team}: score {t.score} ({listing(t.players)})" for t in data.teams
        ],
        **{title: ["- " + sentence for sentence in part] for title, part in news.items()},
        "Rulings": list(_rulings(data)),
        "Still due": ["- " + what for what in dict.fromkeys(row.what for row in data.due)],
        "Worth knowing": ["- " + sentence for sentence in (*data.chase, *_unsettled(data))],
    }
    blocks = [
        [f"{data.name}: {data.stage}", *([data.victory.reason] if data.victory else [])],
        *([title.upper(), *lines] for title, lines in sections.items() if lines),
        list(_receipt(data)),
    ]
    return "\n\n".join("\n".join(map(one_line, map(worded, block))) for block in blocks) + "\n"


def _land(data: ReportData) -> Iterator[str]:
    before, now = data.progress.before_the_news.owners, data.progress.now.owners
    transfers = _transfers(data)
    gains: dict[str, dict[str, list[str]]] = {}
    losses: dict[str, dict[str, list[str]]] = {}
    for territory in {**now, **before}:
        taker, holder = now.get(territory), before.get(territory)
        if taker == holder:
            continue
        # Land that was unclaimed or a third player's in between was not taken from its holder.
        is_capture = taker and holder and transfers[territory] == 1
        if taker:
            source = f" from {holder}" if is_capture else ""
            gains.setdefault(taker, {}).setdefault(source, []).append(territory)
        if holder and not is_capture:
            fate = "" if taker else ", now unclaimed"
            losses.setdefault(holder, {}).setdefault(fate, []).append(territory)
    for verb, moves in (("takes", gains), ("loses", losses)):
        for player, parts in moves.items():
            left = ", who has left," if data.replay.campaign.players[player].left else ""
            told = "; ".join(_all(land) + how for how, land in parts.items())
            yield f"- {player}{left} {verb} {told}"


def _transfers(data: ReportData) -> Counter[str]:
    """How often each territory has changed hands since the last bulletin."""
    index = data.replay.index_of
    since = index(data.progress.before_the_news.position)
    return Counter(
        subject.name
        for entry in data.entries.values()
        if index(entry.position) > since
        for trace in entry.traces
        if any(subject.kind == "holding" for subject in trace.subjects)
        for subject in trace.subjects
        if subject.kind == "territory"
    )


def _all(land: list[str]) -> str:
    return listing(land, most=len(land))


def _late(data: ReportData) -> Iterator[str]:
    """What was recorded lately into an earlier stage. Of a game, only its result and its land."""
    progress, rulings = (
        data.progress,
        {*data.interventions, *(at for _, step in steps_of(data.replay) for at in step)},
    )
    games = {game.position: game for game in data.games}
    for position, entry in data.entries.items():
        is_late = position > progress.news_since and not progress.is_news(position)
        if not is_late or entry.status is not Status.APPLIED or not entry.event.is_play:
            continue
        when = f"{entry.period}: " if entry.period else ""
        moves_land = any(
            subject.kind == "territory" for trace in entry.traces for subject in trace.subjects
        )
        if game := games.get(position):
            yield f"- {when}{game.headline}"
        elif position not in rulings and (moves_land or not game_of(entry.event)):
            yield f"- {when}" + entry.summary


def _influence(data: ReportData) -> Iterator[str]:
    progress = data.progress
    before = {(hold.place, hold.player): hold.amount for hold in progress.before_the_news.influence}
    places: dict[str, list[str]] = {}
    for hold in sorted(progress.now.influence, key=lambda hold: (hold.place, -hold.amount)):
        change = hold.amount - before.get((hold.place, hold.player), 0)
        if hold.amount or change:
            moved = f" ({change:+})" if change else ""
            places.setdefault(hold.place, []).append(f"{hold.player} {hold.amount}{moved}")
    return (f"- {place}: {', '.join(holders)}" for place, holders in places.items())


def _standings(data: ReportData) -> Iterator[str]:
    progress, table = data.progress, data.tables[data.leading_table]
    campaign, currency = data.replay.campaign, data.replay.ruleset.currency
    for row in data.rows[table.name]:
        if progress.measure is None:
            yield f"- {' '.join(in_words(getattr(row, column)) for column in table.columns)}"
            continue
        score = progress.now.scores[row.player]
        change = score - progress.before_the_news.scores.get(row.player, score)
        moved = f" ({change:+g})" if change else ""
        figures = [f"{heading(progress.measure).lower()} {score}{moved}"]
        player = campaign.players[row.player]
        if currency and currency != progress.measure:
            figures.append(_amount(player.balance(currency), heading(currency)))
        owned = (name for name in campaign.options.accounts if name != currency)
        figures += (_amount(player.balance(name), name) for name in owned)
        figures.append(" ".join(f"{n}{result[0].upper()}" for result, n in player.results.items()))
        place = f"{row.rank}." if "rank" in table.columns else "-"
        mark = " (winner)" if player in campaign.winners else " (left)" if player.left else ""
        yield f"{place} {row.player}{mark}: {', '.join(figures)}"


def _amount(number: int, account: str) -> str:
    is_points = account.lower() == "points"
    return amount_in_words(number, "points") if is_points else f"{number} {account}"


def _rulings(data: ReportData) -> Iterator[str]:
    progress = data.progress
    since = min(progress.before_the_news.position, progress.news_since)

    def is_told(position: int) -> bool:
        return position > since or (position in data.entries and progress.is_news(position))

    told = {at: _intervention(data, at) for at in data.interventions if is_told(at)}
    steps = (step for step in steps_of(data.replay) if is_told(step[1].start))
    for ruling in (ruling_at(data.replay, *step) for step in steps):
        if ruling.net or (ruling.dispute and not ruling.parts):
            told[ruling.first] = _ruling(data, ruling)
    yield from ("- " + joined(" ", told[position]) for position in sorted(told))


def _ruling(data: ReportData, ruling: Ruling) -> Iterator[str]:
    yield full_stop(ruling_headline(data, ruling))
    yield from _signed(ruling.by)
    yield from ["It has been undone since."] if ruling.undone else ()
    yield from (f"{player}: {words}." for player, words in net_in_words(ruling.net).items())


def _intervention(data: ReportData, position: int) -> Iterator[str]:
    entry = data.entries[position]
    yield full_stop(entry.summary)
    yield from _signed(entry.event.by)
    if waived := [f.rule for f in entry.findings if f.severity is Severity.WAIVED]:
        rules = listing(say("{}", data.replay.ruleset.rules[r]) for r in dict.fromkeys(waived))
        yield full_stop(say("{} is waived: {}", rules, data.replay.waiver_reason(position)))


def _signed(by: str | None) -> list[str]:
    return [f"By {by}."] if by else []


def _unsettled(data: ReportData) -> Iterator[str]:
    if refused := sorted(data.replay.refused):
        stand = count(len(refused), "entry stands", "entries stand")
        yield say("{} refused and uncounted: {}.", stand, listing(map(entry_at, refused)))


def _receipt(data: ReportData) -> Iterator[str]:
    history = data.replay.history
    if history.damage:
        yield history.damage
    if history.receipt:
        yield f"Receipt: {history.receipt}"
        yield "Keep it: with it you can check that nothing up to here was rewritten."
    else:
        yield f"{data.scope}, from a journal. Only a ledger gives a receipt."
