"""What must hold throughout a season. Each promise fails with an error of its own."""

import re
from collections import Counter

import projections
from projections.kit.columns import echoes
from tests.support import table

# These tell how the facts came in, which a clean journal knows nothing of.
_HISTORY = {"log", "postings", "findings", "due", "disputes"}

# The words of an answer's button: how many more games it makes, and an event that it stores.
_PROMISES = {
    "so confirm it": (0, "GameConfirmed"),
    "ask the organiser": (0, "DisputeRaised"),
    "count it once": (0, None),
    "in its place": (0, "EventVoided"),
    "another game, so count": (1, None),
    "if it is that game": (0, None),
    "if it is the": (0, None),
    "if it is another game": (1, None),
    "enter it again": (1, None),
    "capture it": (0, "TerritoryClaimed"),
}


class MiscountedError(AssertionError):
    """The tables are not those of what happened."""


class UntrueError(AssertionError):
    """A page said that something was saved, or would be, and it was not so."""


class LeakedError(AssertionError):
    """Someone was shown another's secret."""


class TakenError(AssertionError):
    """A player's write cost another what the rules do not let it."""


def require(holds, error, *evidence):
    if not holds:
        raise error(*evidence)


def same_tables(replay, clean, names):
    assert not clean.refused, [finding.message for finding in clean.findings]
    for name in set(names) - _HISTORY:
        kept, true = (Counter(map(_without_ids, table(each, name))) for each in (replay, clean))
        require(kept == true, MiscountedError, name, kept - true, true - kept)


def _without_ids(row):
    return repr({name: value for name, value in row.items() if name not in ("game", "position")})


def receipt_is_true(page, before, after):
    """Saved is for entries that stand, and nothing is stored without it."""
    if not page.is_saved:
        require(len(after.history) == len(before.history), UntrueError, page.text)
        return
    position, digits = page.html.select_one(".note.good code").text.split(":")
    stands = all(map(after.stands, after.history.written_with(int(position))))
    is_ours = after.history.receipt_at(int(position)).hash.startswith(digits)
    require(stands and is_ours, UntrueError, page.text)


def answer_was_kept(words, before, after):
    kinds = [type(event).__name__ for event in after.history.events[len(before.history) :]]
    games = (len(table(after, "games")) - len(table(before, "games"))) // 2
    for promise, (more, kind) in _PROMISES.items():
        if promise in words.lower():
            require(games == more and kind in (None, *kinds), UntrueError, words, kinds, games)


def preview_was_stored(preview, before, after):
    """A ruling's page gives each figure that then moved, and each territory, and no other."""
    shown = Counter()
    for line in preview.select("p:has(bdi) + ul li:not(:-soup-contains('rank'))"):
        player = line.find_previous("bdi").text
        shown.update((player, *pair) for pair in re.findall(r"(\d+) → (\d+)", line.text))
        for verb, land in re.findall(r"(loses|gains) ((?:\d+(?:, | and )?)+)", line.text):
            shown.update((player, verb, name) for name in re.findall(r"\d+", land))
    was, now = _figures(before), _figures(after)
    moved = Counter((key[0], str(was[key]), str(n)) for key, n in now.items() if n != was[key])
    moved.update((player, "loses", name) for player, name in _land(before) - _land(after))
    moved.update((player, "gains", name) for player, name in _land(after) - _land(before))
    require(shown == moved, UntrueError, preview.text, shown - moved, moved - shown)


def _figures(replay):
    repeated = echoes(projections.rows(replay))
    return {
        (row["player"], column): value
        for row in table(replay, "standings")
        for column, value in row.items()
        if type(value) is int and column != "rank" and column not in repeated
    }


def _land(replay):
    return {(row["owner"], row["territory"]) for row in table(replay, "map") if row.get("owner")}


def _holdings(replay):
    balances = {
        (row["player"], row["account"]): row["balance"] for row in table(replay, "balances")
    }
    return Counter(balances) + Counter(_land(replay))


def nothing_was_taken(writer, before, after, authors, at_stake):
    """Others keep their entries, land and balances, but for those that are `at_stake`."""
    changed = {after.target_of(at) for at in range(len(before.history) + 1, len(after.history) + 1)}
    struck = {at for at in changed if at and after.corrections_of(at)}
    fallen = {at for at in authors if before.stands(at) and not after.stands(at)} | struck
    require(all(authors.get(at) == writer for at in fallen), TakenError, writer, fallen)
    # What their own entry gave goes with it.
    if not any(isinstance(after.event(at), after.ruleset.game_end) for at in fallen):
        lost = _holdings(before) - _holdings(after)
        taken = {what for what in lost if what[0] != writer} - at_stake
        require(not taken, TakenError, writer, taken)


def secrets_are_kept(reader, text, secrets):
    for secret, owner in secrets.items():
        require(reader == owner or secret not in text, LeakedError, reader, secret, text)
