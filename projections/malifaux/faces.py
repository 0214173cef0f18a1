"""This turn's missions as a page shows them, with each card called by its face."""

from msgspec.structs import replace

from ledger import Replay
from projections.malifaux.tables import BriefingRow, briefing
from rules.malifaux import Malifaux
from rules.malifaux.cards import face_of


def briefing_in_words(replay: Replay[Malifaux]) -> list[BriefingRow]:
    """The rows of `briefing`, with a King for a 13."""
    return [
        replace(row, story=row.story and face_of(row.story), schemes=(*map(face_of, row.schemes),))
        for row in briefing(replay)
    ]
