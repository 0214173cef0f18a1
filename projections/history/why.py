"""`why`: the history of one subject, as a paragraph in which each step cites its event and rule."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ledger import Finding, Replay, Status, UsageError, quoted
from ledger.engine.queries import query
from ledger.rulebook import Event, Subject, count, listing, name_key
from ledger.rulebook.findings import Severity, by_position
from ledger.rulebook.names import did_you_mean
from ledger.values.event_fields import mentions
from projections.history.narrator import Narrator
from projections.kit.phrases import capitalised, full_stop
from projections.kit.projection import projection_of

_STEPS_OF_A_PLAYER = 10
_FATES = {Status.APPLIED: "", Status.REFUSED: ", refused", Status.VOID: ", void"}
_BOOKKEEPING = ("account", "allowance", "holding", "option")


class Step(Struct, frozen=True):
    position: int
    period: int | None
    sentence: str
    disputed: bool
    """Whether the event was refused, waived or corrected."""


@query
def why(replay: Replay[Any], subject: str, *, whole: bool = False) -> str:
    """The history of a territory, unit, model, game or player, fit to paste into a chat.

    Where a name is ambiguous, `kind:name` or `Owner/name` settles it. Of a player's history it
    tells the disputed steps and the latest ones, unless `whole` is set.
    """
    found = _subject_named(replay, Narrator(replay), subject)
    told = all_steps = list(steps_of(replay, found))
    if found.kind == "player" and not whole:
        cut = len(all_steps) - _STEPS_OF_A_PLAYER
        told = [step for at, step in enumerate(all_steps) if step.disputed or at >= cut]
    title = (
        str(found)
        if found.kind in ("player", "campaign", "week", "turn")
        else f"{found.kind} {found}"
    )
    words = [f"{title}." if found.kind == "player" else f"{title[0].upper()}{title[1:]}."]
    if left_out := len(all_steps) - len(told):
        words.append(f"({count(left_out, 'undisputed earlier step')} left out.)")
    period, last = replay.ruleset.period, None
    for step in told:
        opens = period and step.period and step.period != last
        words.append(
            f"{period.name.title()} {step.period}: {step.sentence}"
            if period and opens
            else capitalised(step.sentence)
        )
        last = step.period
    words.append(
        projection_of(replay).status(replay, found)
        or ("" if told else "Nothing has happened to it.")
    )
    return " ".join(filter(None, words))


def steps_of(replay: Replay[Any], subject: Subject) -> Iterator[Step]:
    """Each event that changed the subject, or named it and was refused, void or warned of."""
    narrator, trail = Narrator(replay), replay.trail
    said = by_position(replay.findings)
    for position in replay.positions:
        traces = [trace for trace in trail.get(position, ()) if subject in trace.subjects]
        findings, corrections = said.get(position, []), replay.corrections_of(position)
        if traces:
            rules = listing(dict.fromkeys(trace.rule for trace in traces))
            sentence = (
                f"{'; '.join(trace.sentence for trace in traces)} (event {position}, {rules})."
            )
        elif (findings or corrections) and _names(replay, replay.event(position), subject):
            fate = _FATES[replay.status(position)]
            sentence = f"{narrator.summary(position)} (event {position}{fate})."
        elif corrections and _names(replay, replay.history.events[position - 1], subject):
            summary = narrator.summary(position, as_recorded=True)
            sentence = f"{summary} (event {position}, as first entered)."
        else:
            continue
        rulings = [
            f"Ruling, event {correction}: {full_stop(narrator.summary(correction))}"
            for correction in corrections
        ]
        remarks = [_remark(replay, finding) for finding in findings]
        text = " ".join([sentence, *rulings, *remarks])
        yield Step(position, replay.period_of(position), text, bool(findings or corrections))


def _remark(replay: Replay[Any], finding: Finding) -> str:
    if finding.severity is Severity.WAIVED:
        return f"{finding.rule} is waived: {full_stop(replay.waiver_reason(finding.position))}"
    return f"{finding.message.removesuffix('.')} ({finding.rule})."


def _names(replay: Replay[Any], event: Event, subject: Subject) -> bool:
    wanted = {Subject(subject.kind, subject.name).key}
    if subject.owner:
        wanted.add(Subject("player", subject.owner).key)
    introduced = {new.key for new in event.introduces()}
    return wanted <= set(map(replay.campaign.key_of, mentions(event))) or subject.key in introduced


def _subject_named(replay: Replay[Any], narrator: Narrator, text: str) -> Subject:
    known = narrator.subjects
    struck_out = replay.refused.union(replay.void)
    never_there = [
        subject for at in sorted(struck_out) for subject in replay.event(at).introduces()
    ]
    aliases = [player.subject for player in replay.campaign.alias_index.fitting(text)]
    aliases += _once_called(replay, text)
    matches = _matching(text, known) or aliases or _matching(text, never_there)[:1]
    matches = [match for match in matches if match.kind not in _BOOKKEEPING] or matches
    if not matches:
        hint = did_you_mean(
            text, (subject.name for subject in known if subject.kind not in _BOOKKEEPING)
        )
        raise UsageError(f"Nothing in this campaign is called {text}.{hint}")
    if len(matches) > 1:
        choices = listing((quoted(_spellings(match)[-1]) for match in matches), "or")
        raise UsageError(f"More than one thing is called {text}. Ask for {choices}.")
    return matches[0]


def _once_called(replay: Replay[Any], text: str) -> Iterator[Subject]:
    for player in replay.campaign.players:
        for name in player.renamed_members.names():
            subject = player.renamed_members[name].subject
            if _matching(text, [subject._replace(name=name)]):
                yield subject


def _matching(text: str, subjects: list[Subject]) -> list[Subject]:
    wanted = name_key(text)
    return [subject for subject in subjects if wanted in map(name_key, _spellings(subject))]


def _spellings(subject: Subject) -> list[str]:
    """The ways to ask for it. The last is never ambiguous."""
    kind, name, owner = subject
    names = [name, str(subject), f"{owner}/{name}"] if owner else [name]
    return [*names, *(f"{kind}:{name}" for name in names)]
