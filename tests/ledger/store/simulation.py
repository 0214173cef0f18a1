"""Writers race, and are killed and restarted at random. Every receipt must hold all the same.

    python -m tests.ledger.store.simulation KILLS SEED

The seed fixes what is chosen. The system still decides who wins each race.
"""

import json
import random
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import ledger
from ledger import EventAmended, Ledger, RefusedError, RulingMade, StoreError
from ledger.rulebook import Result
from ledger.store.locations import store_at
from rules.bolt_action.events import GamePlayed, TerritoryClaimed
from tests.campaign_web import simulation as chores
from tests.ledger.store.places import File, Schema, gift
from tests.ledger.store.processes import FORK, PATIENCE, Process
from tests.ledger.store.server import Server
from tests.support import BOARD

WRITERS = 3
KILLS_A_LEDGER = 20
KILLS_A_RESTART = 10
KILLS_A_CHORE = 4
PLAYERS = ["Red", "Blue", "Green", "Gold"]
FILES, ENTRIES = 10, 30


def gifts(book, dice, by):
    return book.propose(*[gift()] * dice.randint(1, 20), by=by)


def game_and_claim(book, dice, by):
    winner, loser = dice.sample(PLAYERS, 2)
    free = [t.name for t in book.replay().campaign.player(winner).frontier() if not t.owner]
    game = GamePlayed(id=by, player=winner, opponent=loser, result=Result.WIN, roll=3, rematch=True)
    claims = [TerritoryClaimed(game=by, player=winner, territories=(name,)) for name in free]
    return book.propose(game, *dice.sample(claims, min(len(claims), 1)), by=by)


def ruling(book, dice, by):
    games = [event.id for event in book.history.events if isinstance(event, GamePlayed)]
    if not games:
        return game_and_claim(book, dice, by)
    changes = {"result": dice.choice(["win", "loss"])}
    amendment = EventAmended(target=dice.choice(games), set=changes, reason="A photo")
    return book.propose(amendment, by=by).as_ruling("trim", reason="A photo", by=by)


class Writer:
    """A process that writes until it is killed, and tells its diary as a user would be told."""

    def __init__(self, place, folder, name):
        self._place, self._folder, self._name = place, folder, name
        self.diary = folder / f"{name}.diary"
        self.diary.touch()
        self.is_storing = FORK.RawValue("b", 0)
        self._process = Process(self._run)

    def kill(self):
        self._process.send(signal.SIGKILL)
        ended = self._process.wait()
        assert ended.status == -signal.SIGKILL, ended

    def has_a_receipt(self):
        return '"receipt"' in self.diary.read_text()

    def _run(self):
        kind = type(store_at(self._place.location))
        insert = kind.insert

        def watched(store, *what):
            self.is_storing.value = True
            try:
                insert(store, *what)
            finally:
                self.is_storing.value = False

        kind.insert = watched
        dice, names = random.Random(self._name), (f"{self._name}.{n}" for n in count())
        # Only a server is ever taken away.
        faults = [StoreError] * isinstance(self._place, Schema)
        while True:
            with suppress(*faults), Ledger.open(self._place.location) as book:
                for _ in range(dice.randint(1, 8)):
                    with suppress(RefusedError):
                        self._write(book, dice, next(names))
            time.sleep(0.005)

    def _write(self, book, dice, by):
        def import_a_file(book, dice, by):
            return book.propose(
                ledger.Files([self._folder / f"{dice.randrange(FILES)}.yaml"]), by=by
            )

        def agree(proposal):
            self._tell(by=by, positions=list(proposal.positions))
            return True

        propose = dice.choice([gifts, game_and_claim, game_and_claim, ruling, import_a_file])
        receipt = book.write(partial(propose, book, dice, by), agree)
        self._tell(by=by, receipt=str(receipt))

    def _tell(self, **entry):
        with self.diary.open("a") as diary:
            diary.write(json.dumps(entry) + "\n")


def check(place, folder):
    """Holds the ledger to all that its writers were told, and counts what it holds."""
    writes = defaultdict(dict)
    for diary in folder.glob("*.diary"):
        # A kill may have cut the last line short.
        for entry in map(json.loads, diary.read_text().split("\n")[:-1]):
            writes[entry["by"]] |= entry
    receipts = [write["receipt"] for write in writes.values() if "receipt" in write]
    replay = ledger.verify(place.location, *receipts).replay
    assert not replay.refused, "A write was judged against another history than it landed on."

    events, stored = replay.history.events, defaultdict(list)
    for position, event in enumerate(events, 1):
        stored[event.by].append(position)
    assert len(stored.pop(None)) == 6
    assert stored.keys() <= writes.keys()
    for by, write in writes.items():
        allowed = [write["positions"]] if "receipt" in write else [write["positions"], []]
        assert stored.get(by, []) in allowed, f"The write {by} is lost, in part or doubled."
    imported = Counter(event.note for event in events if (event.note or "").startswith("File"))
    assert set(imported.values()) <= {ENTRIES}, "A file is stored in part, or twice."
    return Counter(
        {
            "events": len(events),
            "rulings": sum(isinstance(event, RulingMade) for event in events),
            "receipts, all of which hold": len(receipts),
            "writes stored whole with no receipt": sum(
                "receipt" not in writes[by] for by in stored
            ),
        }
    )


def simulate(place, folder, kills, seed):
    """One new ledger's life. Gives the counts of what happened."""
    _begin(place, folder)
    dice, counts = random.Random(seed), Counter()
    started = (Writer(place, folder, f"{seed}-{number}") for number in count())
    writers = [next(started) for _ in range(WRITERS)]
    try:
        while writers:
            _wait_until(lambda: any(writer.has_a_receipt() for writer in writers))
            victim = dice.choice(writers)
            if dice.random() < 0.7:
                _wait_until(lambda victim=victim: victim.is_storing.value)
                time.sleep(dice.uniform(0, 0.002))
            else:
                time.sleep(dice.uniform(0, 0.05))
            writers.remove(victim)
            victim.kill()
            counts.update({"kills": 1, "kills inside a write": victim.is_storing.value})
            if counts["kills"] + len(writers) < kills:
                writers.append(next(started))
            if isinstance(place, Schema) and counts["kills"] % KILLS_A_RESTART == WRITERS:
                place.server.stop()
                place.server.start()
                counts["crashes of the server"] += 1
    finally:
        for writer in writers:
            writer.kill()
    return counts + check(place, folder)


def _begin(place, folder):
    (folder / "opening.yaml").write_text(BOARD)
    with Ledger.open(place.location, create=True) as book:
        book.import_files(folder / "opening.yaml")
    entry = "- BalanceAdjusted: {{player: Red, amount: 1, reason: Gift {0}.{1}, note: File {0}}}\n"
    for file in range(FILES):
        entries = (entry.format(file, number) for number in range(ENTRIES))
        (folder / f"{file}.yaml").write_text("".join(entries))


def _wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, "The writers have stopped."
        time.sleep(0.0002)


def main(kills, seed):
    server, totals = Server(), {"SQLite": Counter(), "PostgreSQL": Counter()}
    try:
        server.start()
        for number in range(-(-kills // KILLS_A_LEDGER)):
            with tempfile.TemporaryDirectory() as folder:
                place = Schema.new(server) if number % 2 else File(Path(folder, "club.db"))
                counts = simulate(place, Path(folder), KILLS_A_LEDGER, f"{seed}-{number}")
            with tempfile.TemporaryDirectory() as folder:
                place = Schema.new(server) if number % 2 else File(Path(folder, "club.db"))
                counts += chores.simulate(place, Path(folder), KILLS_A_CHORE, f"{seed}-{number}")
            totals["PostgreSQL" if number % 2 else "SQLite"] += counts
    finally:
        server.remove()
    for store, counts in totals.items():
        print(store, *(f"{number:8,} {what}" for what, number in counts.items()), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
