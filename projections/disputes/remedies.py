"""The commands that would answer a refusal."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from ledger import Finding, Replay
from ledger.schema.words import words_from_fields


class Remedy(Struct, frozen=True):
    kind: Literal["repair", "move", "waive", "void"]
    target: int
    changes: dict[str, Any]

    def command(self, ledger: str) -> str:
        """The command line, for a ledger that is quoted for a shell."""
        verb = "void" if self.kind == "void" else "amend"
        words = (verb, ledger, str(self.target), words_from_fields(self.changes), '--reason "..."')
        return " ".join(filter(None, ("campaign", *words)))


def remedies(replay: Replay[Any], refusals: Sequence[Finding]) -> list[Remedy]:
    """For one event's refusals: repairs, the waiver if all allow it, and the void if need be."""
    position = refusals[0].position
    found: list[Remedy] = []
    for repair in filter(None, (each.repair for each in refusals)):
        remedy = Remedy(
            "move" if "before" in repair.changes else "repair", repair.target, dict(repair.changes)
        )
        if remedy not in found:
            found.append(remedy)
    if all(each.waivable for each in refusals):
        rules = dict.fromkeys([*replay.event(position).waive, *(each.rule for each in refusals)])
        found.append(Remedy("waive", position, {"waive": list(rules)}))
    return found if len(found) > 1 else [*found, Remedy("void", position, {})]
