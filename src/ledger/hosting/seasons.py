"""Going on to the next season at the same address, with the same links."""

import datetime as dt
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ledger.engine.replay import Replay
from ledger.errors import ConflictError, UsageError
from ledger.hosting.backups import Shelf
from ledger.hosting.bookmarks import BOOKMARKS
from ledger.hosting.channels import CHANNELS, channels_in
from ledger.ledger import Ledger
from ledger.season_opening import next_season
from ledger.store.base import Notes, Row, note_of, rows_of
from ledger.store.held import HELD
from ledger.store.invitations import ENDED, LINKS, PASSES, pass_in, person_in, present_players
from ledger.store.people import Person
from ledger.store.picture_notes import PICTURES
from ledger.store.season_notes import SEASONS, PastSeason, history_of, seasons_of, with_one_more
from ledger.write.outcomes import receipt_of
from ledger.write.rights import require_organiser


class Seasons:
    """The seasons of a ledger that is served. The past ones lie beside the present one's chain."""

    def __init__(self, book: Ledger, backups: str | Path | None = None) -> None:
        self._book, self._chain = book, book._chain
        self._shelf = Shelf(self._chain.store, backups)

    def past(self) -> list[PastSeason]:
        """The oldest first."""
        return seasons_of(self._chain)

    def replay(self, season: PastSeason) -> Replay[Any]:
        return Replay(history_of(season, self._chain))

    def begin_next(
        self, by: Person, *, carry: bool, name: str | None = None, start: dt.date | None = None
    ) -> None:
        """Puts `next_season` in the ledger's place, all at once. The ledger must then be reopened.

        The old season goes among the backups too. What was held or left unfinished lapses.
        """
        require_organiser(by, "begin the next season")
        chain, last = self._chain, self._book.replay()
        opening = next_season(last, carry=carry, name=name, start=start)
        rows = self._sealed(opening, by)
        length, states = len(last.history), chain.states
        self._shelf.put(chain.store, length, "season")
        try:
            with chain.lock:
                ending = length, next(states(length - 1, length))
                chain.store.replace(lambda: rows, self._notes(last, opening), ending)
        except ConflictError:
            raise UsageError(
                "Something was stored just now, so nothing was changed. Try again."
            ) from None
        self._shelf.put(chain.store, len(rows), "daily")

    def _sealed(self, opening: Replay[Any], by: Person) -> list[Row]:
        """The opening as stored records, made by writing it to a temporary ledger."""
        with (
            tempfile.TemporaryDirectory() as folder,
            Ledger.open(Path(folder, "next.db"), create=True) as new,
        ):
            new._chain.change_notes(PICTURES, self._chain.notes(PICTURES))
            receipt_of(new.submit(*opening.history.events, by=by))
            return list(rows_of(new._chain.store, len(new)))

    def _notes(self, last: Replay[Any], opening: Replay[Any]) -> Notes:
        channels = {
            key: note_of(replace(channel, position=len(opening.history), turns=()))
            for key, channel in channels_in(self._chain.store).items()
        }
        with last.reading():
            seasons = with_one_more(self._chain, last.campaign.name, last.history)
        new = {name: at for at, name in opening.cached(present_players).items()}
        moved = {at: new[name] for at, name in last.cached(present_players).items()}
        return {**self._links(moved), SEASONS: seasons, CHANNELS: channels, HELD: {}, BOOKMARKS: {}}

    def _links(self, moved: Mapping[int | None, int | None]) -> Notes:
        """A link knows its player by the position of their joining, which has moved."""
        moved = {**moved, None: None}

        def rejoined(person: Person) -> Person:
            return replace(person, joined_at=moved[person.joined_at])

        links = {key: person_in(note) for key, note in self._chain.notes(LINKS).items()}
        passes = {key: pass_in(note) for key, note in self._chain.notes(PASSES).items()}
        holders = links | {key: held.person for key, held in passes.items() if held.person}
        gone = {key: "" for key, person in holders.items() if person.joined_at not in moved}
        return {
            LINKS: {key: note_of(rejoined(who)) for key, who in links.items() if key not in gone},
            PASSES: {
                key: note_of(replace(held, person=held.person and rejoined(held.person)))
                for key, held in passes.items()
                if key not in gone
            },
            ENDED: self._chain.notes(ENDED) | gone,
        }
