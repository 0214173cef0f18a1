"""Files to begin with: a starter journal, and each rule set's guided tour."""

import datetime as dt
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import asdict, replace

from ledger.engine.history import History, Origin
from ledger.engine.replay import Replay
from ledger.errors import UsageError
from ledger.files.journal import read_journal
from ledger.installed import rule_set, rule_set_names
from ledger.ledger import Ledger
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import CampaignStarted
from ledger.store.addresses import local_path
from ledger.store.picture_notes import keep_pictures
from ledger.write.today import local_time

_TOUR = "tour.txt"
_MID_PLAY = "mid-play.txt"
"""Names the journals of a half-played campaign. Its latest date must be a Monday."""
_MID_PLAY_LEDGER = "mid-play.db"


def write_starter(ruleset: RuleSet, file: str | Path) -> None:
    """Writes a commented journal that passes `check`. It replaces no file."""
    text = ruleset.starter.read_text("utf-8") if ruleset.starter else _bare_starter(ruleset)
    # A game that extends another has that one's starter.
    text = re.sub(r"(?<=\brules: )[\w-]+", lambda _: ruleset.name, text, count=1)
    write_new_journal(text, file)


def write_new_journal(text: str, file: str | Path) -> Path:
    path = local_path(file)
    if path.suffix.lower() in (".db", ".jsonl", ".csv", ".xlsx", ".sqlite"):
        raise UsageError(f"A starter is a YAML journal. Name it {path.with_suffix('.yaml')}.")
    try:
        with path.open("x", encoding="utf-8") as starter:
            starter.write(text)
    except OSError as error:
        raise UsageError(f"Cannot write {file}: {error.strerror}. Choose another name.") from None
    return path


def _bare_starter(ruleset: RuleSet) -> str:
    return (
        f"# `campaign rules {ruleset.name}` lists the events to add below.\n"
        f"- CampaignStarted: {{name: Our campaign, rules: {ruleset.name}, start: 2027-01-04}}\n"
    )


def games_with_demos(*names: str) -> list[RuleSet]:
    """Those of these games, or of all, that have a demo which is not another game's."""
    every = [rule_set(name) for name in rule_set_names()]

    def has_its_own(game: RuleSet) -> bool:
        bases = (other for other in every if other.name in game.lineage[:-1])
        return game.demo not in (None, *(base.demo for base in bases))

    return list(filter(has_its_own, map(rule_set, names) if names else every))


def lay_out_demo(ruleset: RuleSet, within: str | Path) -> Path:
    """Copies the demo's files to a folder, which it gives. An earlier tour's ledgers go."""
    assert ruleset.demo
    folder = local_path(within) / ruleset.name
    if folder.is_dir() and any(folder.iterdir()) and not (folder / _TOUR).exists():
        raise UsageError(f"{folder} holds files that are not a demo's. Choose another folder.")
    ledgers = {_MID_PLAY_LEDGER} | {
        step[1] for step in demo_steps(ruleset) if isinstance(step, list) and step[0] == "import"
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in ledgers:
            for ending in ("", "-journal"):
                (folder / f"{name}{ending}").unlink(missing_ok=True)
        for file in ruleset.demo.iterdir():
            shutil.copyfile(file, folder / file.name)
    except OSError as error:
        raise UsageError(f"Cannot write the demo to {folder}: {error.strerror}.") from None
    if (folder / _MID_PLAY).exists():
        _write_mid_play(ruleset, folder / _MID_PLAY_LEDGER)
    return folder


def demo_steps(ruleset: RuleSet) -> Iterator[str | list[str]]:
    """A tour's steps: a line `$ campaign ...` gives its arguments, and any other is narration."""
    assert ruleset.demo
    for line in (ruleset.demo / _TOUR).read_text("utf-8").splitlines():
        yield shlex.split(line)[2:] if line.startswith("$ campaign ") else line


def _write_mid_play(ruleset: RuleSet, file: Path) -> None:
    """Writes a demo ledger that is half played, with its latest dates moved to this week."""
    assert ruleset.demo
    names = (ruleset.demo / _MID_PLAY).read_text("utf-8").split()
    journals = [read_journal(ruleset.demo / name, ruleset) for name in names]
    events = [event for journal in journals for event in journal.events]
    started, latest = events[0], max(event.date for event in events if event.date)
    assert isinstance(started, CampaignStarted)
    today = local_time(Replay(History(str(file), ruleset, [started], lambda _: Origin()))).date()
    weeks = dt.timedelta(weeks=(today - latest).days // 7)

    def moved(event: Event) -> Event:
        days = {name: day for name, day in asdict(event).items() if isinstance(day, dt.date)}
        return replace(event, **{name: day + weeks for name, day in days.items()})

    with Ledger.open(file, create=True) as ledger:
        pictures = (each.content for journal in journals for each in journal.pictures.values())
        keep_pictures(ledger._chain.store, pictures)
        ledger.append(*map(moved, events))
