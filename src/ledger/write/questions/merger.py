"""What a second telling of one game becomes: a confirmation, a dispute, a correction or nothing."""

from typing import Any, cast

from msgspec.structs import replace

from ledger.engine.confirmations import agreements, speaker
from ledger.engine.meetings import set_otherwise, winner_of
from ledger.engine.replay import Replay
from ledger.rulebook import Event, GameOpening, Result, name_key
from ledger.rulebook.events import DisputeRaised, EventAmended, GameConfirmed, game_of
from ledger.values.descriptions import fields_of
from ledger.values.event_fields import facing, given_fields, naming_fields
from ledger.values.refs import with_positions
from ledger.write.proposal import Proposal

Changes = dict[str, Any]

NOT_COMPARED = {*Event.__struct_fields__, "posted", "rematch", "game", "player", "opponent"}

_DECISIVE = "player", "territory", "roll"
_OUTCOMES = {
    DisputeRaised: "ask the organiser to put it right",
    EventAmended: "correct it",
    GameConfirmed: "confirm it",
}


class Merger:
    """Rewrites a proposal so that it counts nothing twice.

    `twins` has, for the position of each second telling, that of the first.
    """

    def __init__(self, proposal: Proposal, twins: dict[int, int], *, keeps_places: bool) -> None:
        """With `keeps_places`, an entry that adds nothing is kept as a confirmation."""
        self._proposal, self._after = proposal, proposal.after
        self._events: dict[int, Event | None] = dict(
            zip(proposal.positions, proposal.events, strict=True)
        )
        self._keeps_places = keeps_places
        self._made: list[type[Event]] = []
        self.corrects_their_own = False
        """Whether a player tells their own game otherwise than they did before."""
        self.request: int | None = None
        """The first open request that asks for one of these games."""
        with self._after.reading():
            for position, twin in twins.items():
                if isinstance(self._after.event(twin), DisputeRaised):
                    self._leave_to(twin, position)
                elif isinstance(self._after.event(twin), GameOpening):
                    self._merge_game(position, twin)
                elif isinstance(self._after.event(twin), self._after.ruleset.game_end):
                    self._merge_ending(position, twin)
                else:
                    self._retell(position, twin, self._whole_changes(position, twin), is_own=True)

    @property
    def outcome(self) -> str:
        if DisputeRaised in self._made and self._proposal.by_organiser:
            return "open a dispute for you to rule on"
        told = (words for kind, words in _OUTCOMES.items() if kind in self._made)
        return next(told, "count it once")

    @property
    def proposal(self) -> Proposal:
        kept = {at: event for at, event in self._events.items() if event}
        now = {at: place for place, at in enumerate(kept, self._proposal.positions.start)}
        events = (with_positions(event, lambda at: now.get(at, at)) for event in kept.values())
        return self._proposal.with_events(events, list(kept))

    def _of_the_game(self, position: int) -> dict[int, Event]:
        """The write's events of the game that this one opens, itself among them."""
        named = {at: game_of(event) for at, event in self._events.items() if event}
        own = (at for at, name in named.items() if name and self._after.holder_of(name) == position)
        return {at: self._after.event(at) for at in own}

    def _leave_to(self, request: int, position: int) -> None:
        self.request = self.request or request
        if not self._proposal.by_organiser:
            self._events |= dict.fromkeys(self._of_the_game(position))

    def _merge_game(self, position: int, twin: int) -> None:
        after, campaign = self._after, self._after.campaign
        own = self._of_the_game(position)
        new, old = (campaign.games[after.event(at).id] for at in (position, twin))
        for at, event in own.items():
            self._events[at] = event if at == position else replace(event, game=old.name)
        results = agreements(after, min(twin, position))
        result = results[old.name].result if old.name in results else twin
        first = speaker(campaign, old, after.event(result)) or old.parties[0]
        is_own = first is speaker(campaign, new, after.event(position))
        changes = self._changes(position, twin, only_clashes=not is_own)
        said = new.setting(old.parties[0])
        changes = {n: v for n, v in changes.items() if n not in said}
        if set_otherwise(new, old):
            changes |= said
        ending = results[new.name].result if new.name in results else position
        if ending != position and result != twin:
            # Its result is told last, so its opening needs no word of agreement.
            self._retell(position, twin, changes, is_own=is_own or not changes)
            position, twin = ending, result
            differs = winner_of(new) != winner_of(old)
            if not differs and twin not in self._proposal.positions:
                differs = _ends_otherwise(after, self._retold(position, twin), twin)
            changes = self._whole_changes(position, twin) if differs or is_own else {}
        has_result = old.name in results
        self._retell(position, twin, changes, is_own=is_own or not (has_result or changes))

    def _merge_ending(self, position: int, twin: int) -> None:
        """A second end of one game. If the rules refuse its figures too, it stays refused."""
        after, retold = self._after, self._retold(position, twin)
        if retold.stands(twin):
            game = after.campaign.games[game_of(after.event(twin))]
            sides = {speaker(after.campaign, game, after.event(at)) for at in (position, twin)}
            differs = _ends_otherwise(after, retold, twin)
            changes = self._whole_changes(position, twin) if differs else {}
            self._retell(position, twin, changes, is_own=len(sides) == 1)

    def _retold(self, position: int, twin: int) -> Replay[Any]:
        """The campaign as it would be if the first entry read as the second does."""
        if changes := self._whole_changes(position, twin):
            before: Replay[Any] = self._proposal.before
            return before.with_events(EventAmended(target=twin, set=changes, reason="Retold"))
        return self._after

    def _retell(self, position: int, twin: int, changes: Changes, *, is_own: bool) -> None:
        """Puts a correction, a dispute, a confirmation or nothing in the second telling's place.

        `is_own` is whether the first telling was this side's too.
        """
        after, event = self._after, self._after.event(position)
        game = after.campaign.games[game_of(after.event(twin))]
        player = (speaker(after.campaign, game, event) or game.parties[0]).name
        signed: Changes = {"by": event.by, "note": event.note}
        signed["date"] = None if self._proposal.by_organiser else event.date
        if changes and is_own and not self._proposal.by_organiser:
            self.corrects_their_own = True
        told: Event | None = None
        other = next(side for side in game.parties if side.name != player)
        result = getattr(event, "result", None)
        how = f"as a {result}" if result else "otherwise"
        reason = f"Reports the game against {other} {how}"
        if roll := changes.get("roll"):
            reason += f", on a roll of {roll}"
        if changes and is_own and self._proposal.by_organiser:
            told = EventAmended(target=twin, set=changes, reason=reason, **signed)
        elif changes:
            told = DisputeRaised(player=player, target=twin, set=changes, reason=reason, **signed)
        elif self._keeps_places or not is_own:
            told = GameConfirmed(game=game.name, player=player, **signed)
        self._events[position] = told
        if told and (changes or not is_own):
            self._made.append(type(told))

    def _changes(self, position: int, twin: int, *, only_clashes: bool) -> Changes:
        """What a game's second opening says otherwise, from the first one's side of the table."""
        new = cast(GameOpening, self._after.event(position))
        old = cast(GameOpening, self._after.event(twin))
        find = self._after.campaign.find_player
        new = new.led_by(lambda name: find(name) in (find(old.player), find(old.opponent)))
        said, stored = _compared(new), _compared(old)
        if find(new.player) is not find(old.player):
            said = _mirrored(new, said)

        def players(names: str | list[str]) -> set[object]:
            return set(map(find, [names] if isinstance(names, str) else names))

        def is_the_same(name: str) -> bool:
            if naming_fields(type(old)).get(name) == "player":
                return players(said[name]) == players(stored.get(name, ""))
            return name_key(str(said[name])) == name_key(str(stored.get(name)))

        def is_a_clash(name: str) -> bool:
            """A sponsor, a capital or a die changes who gains what, even if one side omits it."""
            kind = naming_fields(type(old)).get(name)
            is_prose = type(getattr(old, name)) is str and not kind
            return name in decisive or (name in stored and not is_prose)

        decisive = {f.name for f in fields_of(type(old)) if f.refers_to in _DECISIVE}
        differing = (name for name in said if not is_the_same(name))
        return {name: said[name] for name in differing if is_a_clash(name) or not only_clashes}

    def _whole_changes(self, position: int, twin: int) -> Changes:
        """What makes the first entry read as the second does."""
        said, stored = (_compared(self._after.event(at)) for at in (position, twin))
        names = (n for n in said | stored if _unordered(said.get(n)) != _unordered(stored.get(n)))
        return {name: said.get(name) for name in names}


def _ends_otherwise(now: Replay[Any], retold: Replay[Any], ending: int) -> bool:
    """Whether two endings differ: in any effect or, if they have no points, in the winner."""
    was, game = (each.campaign.games[game_of(now.event(ending))] for each in (now, retold))
    if not retold.stands(ending):
        return True
    if all(points is None for _, _, points in game.results()):
        return winner_of(game) != winner_of(was)
    old, new = (each.trail_of([ending]).get(ending, []) for each in (now, retold))
    return [trace.sentence for trace in old] != [trace.sentence for trace in new]


def _unordered(value: Any) -> Any:
    return sorted(map(str, value)) if isinstance(value, list) else value


def _compared(event: Event) -> Changes:
    return {name: value for name, value in given_fields(event).items() if name not in NOT_COMPARED}


def _mirrored(opening: GameOpening, fields: Changes) -> Changes:
    """An opening's fields as the opponent would give them."""
    return {
        facing(type(opening), name): Result(value).opposite.value
        if isinstance(getattr(opening, name), Result)
        else value
        for name, value in fields.items()
    }
