"""The `campaign` command: options in, one library call, the result out."""

from __future__ import annotations

import contextlib
import dataclasses
import errno
import functools
import gc
import glob
import importlib
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click


class OnDemand:
    """A package that is imported when it is first used, so that `--help` waits for none."""

    def __init__(self, package: str) -> None:
        self._package = package

    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module(self._package), name)


if TYPE_CHECKING:
    import ledger
    import projections
    from ledger import (
        Entered,
        Ledger,
        Proposal,
        Question,
        ReadOptions,
        Refused,
        Replay,
        hosting,
        rulebook,
    )
    from projections import text
    from rules.bolt_action.posts import Decision
else:
    ledger, rulebook = OnDemand("ledger"), OnDemand("ledger.rulebook")
    projections, text = OnDemand("projections"), OnDemand("projections.text")
    hosting = OnDemand("ledger.hosting")

NO, BAD_INPUT, INTERRUPTED = 1, 2, 130
COLLECT_AFTER, SERVER_COLLECTS_AFTER = 1_000_000, 200_000
"""Allocations. A replay keeps nearly all that it allocates, but a request leaves garbage."""
KEEP_THEM = (
    " --keep-refused stores them all the same, as evidence. To edit a map or a roster, "
    "`campaign convert` writes it as a journal."
)
FORMATS = ("table", "json", "csv", "markdown")
QUESTIONS = {
    "duplicate": ("For a game that may be in.", "same", "second", "third", "another"),
    "turn": ("For a game that fits either turn.", "this", "last"),
    "rename": ("Whether a corrected unit or model only has a new name.", "yes", "no"),
}
"""Each has an option of its name. Here are its help, and then its answers."""
ERASE_LINE_ABOVE = "\x1b[A\x1b[K"
ON_WINDOWS = os.name == "nt"
Command = Callable[..., None]


_closed_pipes: set[TextIO] = set()


def print_data(data: str) -> bool:
    """Data goes to standard output. False means that nobody reads it any more."""
    return print_to(sys.stdout, data)


def print_note(note: str) -> None:
    """All else goes to standard error. A message may repeat an address that was mistyped."""
    print_to(sys.stderr, ledger.without_passwords(note))


def print_to(stream: TextIO, words: str) -> bool:
    """A closed pipe must not stop a command half way, or its exit status would mislead."""
    try:
        print(text.printable(words), file=stream, flush=True)
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        _closed_pipes.add(stream)
    return stream not in _closed_pipes


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def typed(question: str) -> str:
    print(f"{question} ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def answer_to(question: str) -> str:
    return typed(question).lower()


def confirmed(question: str) -> bool:
    return has_terminal() and answer_to(f"{question} [y/N]") in ("y", "yes")


def progress_bar(items: Iterable[Any], total: int, label: str) -> Iterator[Any]:
    steps = total // 100
    with click.progressbar(items, total, label, file=sys.stderr, update_min_steps=steps) as bar:
        yield from bar
    click.echo(ERASE_LINE_ABOVE, err=True, nl=False)


class DeclinedError(Exception):
    """The write was refused, or not agreed."""


@dataclasses.dataclass(kw_only=True)
class Consent:
    """The options of a write, and what the organiser is shown and asked about it."""

    dry_run: bool
    yes: bool
    by: str | None
    key: str | None
    keep_refused: bool = False
    settle: Sequence[str] = ()
    repeats: str | None = None
    duplicate: str | None = None
    turn: str | None = None
    rename: str | None = None
    dispute: str | None = None
    plan: str | None = None
    whole: bool = False
    reason: str | None = None
    imports: bool = False
    agreed: str | None = None
    """The digest of what the organiser has agreed to, by choosing it as an answer."""

    @property
    def may_ask(self) -> bool:
        return has_terminal() and not (self.yes or self.dry_run)

    def answers(self) -> dict[str, Any]:
        """--yes agrees to a preview, which says that the events that fall are left refused."""
        leaves = (self.yes or self.dry_run) and not (self.imports or self.plan)
        return {
            **{name: getattr(self, name) for name in (*QUESTIONS, "repeats")},
            "settle": self.settle or ("leave" if leaves else None),
            "refused": "keep" if self.keep_refused else None,
        }

    def agrees(self, proposal: Proposal, *, always_ask: bool) -> bool:
        """Shows the write, and asks if it changes the past. False is a dry run or a plan."""
        if self.plan and not proposal.is_ruling:
            proposal = proposal.as_ruling(reason=self.reason, by=self.by)
        if wording := text.proposal_text(proposal):
            print_data(wording)
        if preview := text.preview_text(proposal, whole=self.whole):
            print_data(f"\n{preview}\n")
        if self.plan:
            ledger.write_plan(proposal.events, self.plan)
            command = ledger.command_line("import", proposal.after.history.name, self.plan)
            print_note(f"Wrote {self.plan}, and stored nothing. Edit it, and then: {command}")
            return False
        if self.dry_run:
            print_note("This was a dry run. Nothing was stored.")
            return False
        cautions = proposal.cautions if self.may_ask else []
        for caution in (caution for caution in cautions if caution not in wording):
            print_note(caution)
        must_ask = proposal.positions and (preview or always_ask or cautions) and not self.yes
        is_agreed = self.agreed and self.agreed == proposal.digest
        if must_ask and not is_agreed and not confirmed("Store this?"):
            raise DeclinedError("Nothing was stored. --yes agrees without being asked.")
        return True

    def answer_to(self, question: Question) -> str:
        """Puts a question to the organiser. Raises DeclinedError if there is no answer."""
        if preview := text.preview_text(question.proposal, whole=self.whole):
            print_data(f"{preview}\n")
        print_note(question.doubt)
        if not self.may_ask:
            ways = (f"  --{question.name} {a.value}: {a.meaning}" for a in question.answers)
            raise DeclinedError("\n".join(["Nothing was stored. Give one of:", *ways]))
        print_data(f"{text.answers_text(question)}\n")
        possible = [a for a in question.answers if isinstance(a.result, ledger.Proposal)]
        offered = "".join(f"{answer.value} ({answer.meaning}), " for answer in possible)
        while not "no".startswith(reply := answer_to(f"Answer {offered}or no:")):
            for answer in possible:
                is_meant = answer.value.startswith("leave" if reply in ("y", "yes") else reply)
                if is_meant and isinstance(answer.result, ledger.Proposal):
                    self.agreed = answer.result.digest
                    return answer.value
        raise DeclinedError("Nothing was stored.")


def examples(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  campaign {line}" for line in lines)


class Commands(click.Group):
    """Lists its commands in the order of this file, and unescapes their arguments."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        return super().resolve_command(ctx, list(map(ledger.unescaped, args)))


@click.group(
    cls=Commands,
    epilog=examples("demo", "new club.yaml --rules bolt-action"),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="campaign-ledger")
@click.pass_context
def campaign(context: click.Context) -> None:
    """An event-sourced ledger for tabletop wargame campaigns.

    A LEDGER is a SQLite file or postgresql://HOST/DB?campaign=NAME. A SOURCE is a ledger or a
    journal. A REF is an event's id or position. The exit status is 0 for done, 1 when the answer
    is no, and 2 for bad input.
    """
    # In a pipe or a file there is no width, and no line is folded.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    context.with_resource(text.fitted_to(width))
    if sys.stderr.isatty():
        context.with_resource(ledger.showing_progress(progress_bar))


def path(word: str) -> str:
    """Windows' shells leave `~` to the program. click would expand it in names and reasons too."""
    return str(Path(word).expanduser()) if ON_WINDOWS and Path(word).parts[:1] == ("~",) else word


def wildcards(_: click.Context, __: click.Parameter, words: Sequence[str]) -> list[str]:
    """They leave `*` to the program as well."""
    if not ON_WINDOWS:
        return list(words)
    return [file for word in words for file in sorted(glob.glob(word)) or [word]]  # noqa: PTH207


def printing(command: Command) -> Command:
    """Adds --output, which saves what the command would print, even if its answer is no."""

    @click.option("--output", "-o", type=path, metavar="FILE", help="Write to this file, as UTF-8.")
    @functools.wraps(command)
    def save(*given: Any, output: str | None, **rest: Any) -> None:
        if output is None:
            return command(*given, **rest)
        typed = click.get_current_context().params
        read = [typed.get(name) for name in ("source", "file", "sheet")] + [*typed.get("files", ())]
        printed, status = io.StringIO(), None
        with contextlib.redirect_stdout(printed), text.fitted_to(None):
            try:
                command(*given, **rest)
            except SystemExit as done:
                status = done.code
        text.write_text(printed.getvalue(), output, sparing=filter(None, read))
        print_note(f"Wrote {output}.")
        sys.exit(status)

    return save


def formatted(command: Command, more: Sequence[str] = ()) -> Command:
    forms = click.Choice([*FORMATS, *more], case_sensitive=False)
    form = click.option("--format", "form", type=forms, default="table", help="How to print it.")
    return form(printing(command))


with_reason = click.option("--reason", required=True, help="Why. It stays in the ledger.")
with_rulings_reason = click.option("--reason", help="Why, if this is stored as a ruling.")
with_dispute = click.option("--dispute", metavar="REF", help="The dispute that this ruling closes.")
with_all = click.option("--all", "whole", is_flag=True, help="Leave nothing out of the preview.")
with_settle = click.option(
    "--settle", metavar="HOW", multiple=True,
    help="For the events that fall: trim, stand or leave. For one: REF=trim, REF=stand, REF=void.",
)  # fmt: skip


def reading_files(command: Command) -> Command:
    """Adds the options for what a file cannot say for itself, and passes them as `options`."""

    @click.option("--dates", type=click.Choice(["mdy", "dmy"]), help="How to read 5/6/2019.")
    @click.option("--encoding", metavar="NAME", help="For text that is not Unicode, as cp1250.")
    @functools.wraps(command)
    def read(dates: Any, encoding: str | None, **rest: Any) -> None:
        command(options=ledger.ReadOptions(dates=dates, encoding=encoding), **rest)

    return read


def converting(command: Command) -> Command:
    """As `reading_files`, with the options that sheets, maps and rosters need besides."""

    @click.option("--event", metavar="NAME", help="The event of a sheet with no event column.")
    @click.option("--player", metavar="NAME", help="Whose army roster it is.")
    @click.option("--name-property", metavar="NAME", help="What names a GeoJSON territory.")
    @click.option("--tolerance", type=click.FloatRange(0), help="The widest gap in a border.")
    @reading_files
    @functools.wraps(command)
    def read(options: ReadOptions, **rest: Any) -> None:
        given = {name: rest.pop(name) for name in ("event", "player", "name_property", "tolerance")}
        command(options=dataclasses.replace(options, **given), **rest)

    return read


def reading(command: Command) -> Command:
    """Adds SOURCE and the two points in time, and passes the replay."""

    @click.argument("source", type=path)
    @click.option("--known-at", metavar="REF", help="Only what was recorded by this event or time.")
    @click.option("--until", metavar="REF", help="The timeline up to this event, date or week:3.")
    @reading_files
    @functools.wraps(command)
    def read(
        source: str, known_at: str | None, until: str | None, options: ReadOptions, **rest: Any
    ) -> None:
        command(replayed(source, known_at=known_at, until=until, options=options), **rest)

    return read


def writing(command: Command) -> Command:
    """Adds LEDGER and the options of every write, and passes the location and the consent."""

    @click.argument("location", type=path, metavar="LEDGER")
    @click.option("--dry-run", is_flag=True, help="Show what would happen, and store nothing.")
    @click.option("--yes", "-y", is_flag=True, help="Agree to the knock-on effects.")
    @click.option("--by", metavar="NAME", help="Who is recording this.")
    @click.option("--key", metavar="TEXT", help="Sent again with this key, it is stored only once.")
    @functools.wraps(command)
    def write(location: str, **rest: Any) -> None:
        given = rest.keys() & {field.name for field in dataclasses.fields(Consent)}
        consent = Consent(**{name: rest.pop(name) for name in given})
        command(location=location, consent=consent, **rest)

    return write


def ruling(command: Command) -> Command:
    """As `writing`, with the options that make the write one ruling."""
    plan = click.option(
        "--plan",
        type=path,
        metavar="FILE",
        help="Write the ruling as a journal, and store nothing.",
    )
    command = plan(with_all(command))
    for name, (about, *answers) in reversed(QUESTIONS.items()):
        command = click.option(f"--{name}", type=click.Choice(answers), help=about)(command)
    return writing(with_settle(command))


def store(
    book: Ledger,
    entered: Entered,
    consent: Consent,
    options: ReadOptions | None = None,
    *,
    always_ask: bool = False,
) -> None:
    """Shows the outcome of a write. Raises DeclinedError, or the error of a malformed one."""
    answers = consent.answers()
    submit = functools.partial(
        book.submit,
        entered,
        by=consent.by,
        key=consent.key,
        answers=answers,
        reason=consent.reason,
        dispute=consent.dispute,
        options=options,
        agree=functools.partial(consent.agrees, always_ask=always_ask),
    )
    while isinstance(outcome := submit(), ledger.Question):
        if outcome.name == "seen":
            return
        answers[outcome.name] = consent.answer_to(outcome)
    if isinstance(outcome, ledger.Refused):
        raise refusal(outcome, ledger.quoted(book.name))
    assert isinstance(outcome, ledger.Stored)
    for position, status in outcome.lapsed.items():
        print_note(f"Event {position} was stored with this key, and is {status} now.")
    is_new = outcome.positions and not outcome.is_repeat
    receipt = f"{'Stored' if is_new else 'Unchanged'}. Receipt: {outcome.receipt}"
    if not print_data(receipt):
        print_note(receipt)


def refusal(refused: Refused, name: str) -> Exception:
    proposal = refused.proposal
    if isinstance(refused.error, ledger.ChangedFileError):
        return DeclinedError(text.changed_file_text(refused.error, name))
    if not (proposal and type(refused.error) is ledger.RefusedError):
        return refused.error
    told = text.findings_text(proposal.after, refused.findings, name, proposal.positions.start - 1)
    advice = KEEP_THEM if proposal.imported else ""
    return DeclinedError("\n".join([told, *proposal.remarks, f"\nNothing was stored.{advice}"]))


def replayed(source: str, **how: Any) -> Replay[Any]:
    replay = ledger.replay(source, **how)
    for remark in filter(None, (replay.history.damage, *replay.history.remarks)):
        print_note(remark)
    return replay


def amendable(replay: Replay[Any]) -> str | None:
    """The ledger's name for a command, or None for a journal."""
    return replay.history.as_argument if replay.history.records else None


def mention_refused(replay: Replay[Any]) -> None:
    if refused := len(replay.refused):
        events = rulebook.count(refused, "event is", "events are")
        check = ledger.command_line("check", replay.history.name)
        print_note(f"{events} refused and left out. See: {check}")


@campaign.command(epilog=examples("demo", "demo /tmp/tour --rules bolt-action"))
@click.argument("folder", type=path, metavar="[DIR]", default="demo")
@click.option("--rules", "names", metavar="NAME", multiple=True, help="Only this game's tour.")
def demo(folder: str, names: Sequence[str]) -> None:
    """Tour the bundled campaigns: a dispute, an audit and the reports."""
    pages, ledgers = [], []
    for ruleset in ledger.games_with_demos(*names):
        place = ledger.lay_out_demo(ruleset, folder)
        print_data(f"\n===== {ruleset.title}, in {place} =====\n")
        with contextlib.chdir(place):
            for step in ledger.demo_steps(ruleset):
                print_data(step if isinstance(step, str) else f"$ {ledger.command_line(*step)}")
                if isinstance(step, list) and run(step) > NO:
                    sys.exit(BAD_INPUT)
        pages += [f"  {page}" for page in place.glob("*/index.html")]
        ledgers += [f"  {ledger.command_line('serve', str(f))}" for f in place.glob("mid-play.db")]
    if ledgers:
        print_data("\n".join(["\nThese campaigns are in mid-play, to try on the web:", *ledgers]))
    print_data("\n".join(["\nThe reports are ready to open in a browser:", *pages]))


@campaign.command(
    epilog=examples("new club.yaml --rules bolt-action", "new next.yaml --after club.db --carry")
)
@click.argument("file", type=path)
@click.option("--rules", "name", metavar="NAME", help="See `campaign rules`.")
@click.option("--after", metavar="LEDGER", help="Take the options, map and players from this one.")
@click.option(
    "--carry", is_flag=True, help="With --after: forces and balances start as they ended."
)
def new(file: str, name: str | None, after: str | None, carry: bool) -> None:
    """Write a commented starter journal, or the opening of the next season."""
    if after and not name:
        last = ledger.replay(after)
        ledger.write_opening(ledger.next_season(last, carry=carry), file)
        if not last.campaign.ended:
            print_note(f"{last.campaign.name} has not ended, and is taken as it stands.")
    elif name and not (after or carry):
        ledger.write_starter(ledger.rule_set(name), file)
    else:
        raise click.UsageError(
            "Give either --rules NAME, or --after LEDGER with or without --carry."
        )
    into = str(Path(file).with_suffix(".db")) if after else "club.db"
    print_note(f"Wrote {file}. Edit it, and then: {ledger.command_line('import', into, file)}")


@campaign.command("import", epilog=examples("import club.db opening.yaml week1.csv"))
@ruling
@with_dispute
@with_rulings_reason
@click.argument("files", type=path, callback=wildcards, metavar="FILE...", nargs=-1, required=True)
@click.option("--keep-refused", is_flag=True, help="Store refused events too, as evidence.")
@click.option("--source", metavar="NAME", help="This is another file than any imported before.")
@click.option(
    "--repeats", type=click.Choice(["skip", "add"]), help="For rows that another file has too."
)
@converting
def import_(
    location: str,
    consent: Consent,
    files: Sequence[str],
    source: str | None,
    options: ReadOptions,
) -> None:
    """Add the new events of journals, maps or rosters, or copy a ledger. All or nothing."""
    with ledger.Ledger.open(location, create=True) as book:
        consent.imports = True
        store(book, ledger.Files(files, source), consent, options)


@campaign.command(
    epilog=examples(
        "record club.db GamePlayed player=Red opponent=Blue result=win roll=4",
        "record club.db TerritoryClaimed game=g7 player=Red territories=2,3,13",
    )
)
@ruling
@with_dispute
@with_rulings_reason
@click.option("--turn-down", is_flag=True, help="Store it struck out, as evidence.")
@click.argument("name", metavar="EVENT")
@click.argument("words", metavar="FIELD=VALUE...", nargs=-1)
@click.option("--keep-refused", is_flag=True, help="Store it even if refused, as evidence.")
@reading_files
def record(
    location: str,
    consent: Consent,
    name: str,
    words: Sequence[str],
    turn_down: bool,
    options: ReadOptions,
) -> None:
    """Add one event, and print what it changed and its receipt.

    Write a list as a,b,c. Unless the field is text, a value that starts with [ or { is YAML, and
    @FILE reads one. A game with no id gets the next free one.
    """
    with ledger.Ledger.open(location) as book:
        kind = book.ruleset.event_types.get(name)
        draft = ledger.Draft(name, ledger.fields_from_words(kind, words, options.encoding))
        reason = consent.reason or "Turned down"
        store(book, ledger.TurnedDown(draft, reason) if turn_down else draft, consent, options)


@campaign.command(epilog=examples("posts club.db thread.txt", "posts club.db - --yes < form.csv"))
@writing
@click.argument("file", type=path)
@reading_files
def posts(location: str, consent: Consent, file: str, options: ReadOptions) -> None:
    """Add the games and claims of a pasted thread, or of a web form's sheet (Bolt Action).

    A FILE of - is standard input. What is clear is stored, after asking. The rest is decisions,
    which a terminal puts to you one by one unless --yes is given. The exit status is 1 while any
    remain. Pasting again adds only what is new, and asks nothing twice.
    """
    from projections.bolt_action import decision_text, review_text
    from rules.bolt_action.posts import Posts

    with ledger.Ledger.open(location) as book:
        pasted = ledger.read_document(file, options.encoding)
        thread, name = Posts(pasted, options.dates), ledger.quoted(book.name)

        def reviewed(replay: Replay[Any]) -> Sequence[rulebook.Event]:
            events = thread(replay)
            print_data(review_text(thread.review, pasted.name, name, listed=not consent.may_ask))
            return events

        store(book, reviewed, consent, always_ask=True)
        consent.key, put_off = None, set[str]()
        while consent.may_ask and (
            left := [d for d in thread.review.decisions if d.key not in put_off]
        ):
            print_data(f"\n{decision_text(left[0], pasted.name)}")
            try:
                if suggestion := chosen(left[0]):
                    store(book, suggestion, consent)
                    if thread(book.replay()):
                        store(book, thread, consent)
                    continue
            except DeclinedError as error:
                print_note(str(error))
            except EOFError:
                break
            put_off.add(left[0].key)
    sys.exit(NO if thread.review.decisions else 0)


def chosen(decision: Decision) -> ledger.Suggestion | None:
    """The organiser's answer to a decision, or None to put it off. Raises EOFError to stop."""
    numbered = {str(number): one for number, one in enumerate(decision.suggestions, 1)}
    retype = ", r to retype the post" * decision.can_be_retyped
    while True:
        answer = answer_to(f"A number{retype}, Enter to put it off, or q to stop:")
        if answer == "q":
            raise EOFError
        if not answer or answer in numbered:
            return numbered.get(answer)
        if (
            answer == "r"
            and retype
            and (post := typed("The post (after Name: if it is another's):"))
        ):
            return decision.retyped(post)


@campaign.command(epilog=examples("convert provinces.geojson", "convert army.rosz --player Red"))
@click.argument("file", type=path)
@click.option("--rules", "name", metavar="NAME", help="[default: the file's own, or bolt-action]")
@click.option("--format", "form", type=click.Choice(["yaml", "jsonl"]), default="yaml")
@printing
@converting
def convert(file: str, name: str | None, form: Any, options: ReadOptions) -> None:
    """Print the events that a map, army roster or sheet amounts to, to check and edit."""
    ruleset = ledger.rule_set(name) if name else None
    journal = ledger.read_journal(file, ruleset, options, default=ledger.rule_set("bolt-action"))
    if not journal.events:
        raise ledger.UsageError(f"{file} holds no map, roster or event.")
    print_data("".join(ledger.journal_text(journal.events, form)).rstrip())
    for remark in journal.remarks:
        print_note(remark)


@campaign.command(epilog=examples('void club.db g7 --reason "Never played"'))
@ruling
@with_dispute
@click.argument("ref")
@with_reason
def void(location: str, consent: Consent, ref: str) -> None:
    """Strike out an event, or undo a correction, after showing all that it changes."""
    event = ledger.EventVoided(target=ref, reason=consent.reason or "")
    with ledger.Ledger.open(location) as book:
        store(book, event, consent, always_ask=True)


@campaign.command(
    epilog=examples(
        'amend club.db g7 result=loss --reason "Entered the wrong way round"',
        'amend club.db g7 result=loss --reason "The photo" --settle stand --settle c9=void',
        'amend club.db 12 units.Rifles.quality=veteran --reason "A typing slip"',
        'amend club.db 1 options.weeks=10 --reason "Club vote"',
    )
)
@ruling
@with_dispute
@click.argument("ref")
@click.argument("words", metavar="FIELD=VALUE...", nargs=-1)
@click.option("--unset", metavar="FIELD", multiple=True, help="Remove this field.")
@with_reason
@reading_files
def amend(
    location: str,
    consent: Consent,
    ref: str,
    words: Sequence[str],
    unset: Sequence[str],
    options: ReadOptions,
) -> None:
    """Replace fields of an event, after showing all that it changes."""
    if not words and not unset:
        raise click.UsageError("Give FIELD=VALUE, or --unset FIELD.")
    with ledger.Ledger.open(location) as book:
        target = book.history.event_named(ref)
        changes = ledger.fields_from_words(
            type(target) if target else None, words, options.encoding
        )
        fields = {"target": ref, "set": changes | dict.fromkeys(unset), "reason": consent.reason}
        event = ledger.parse_event(book.ruleset, "EventAmended", fields, options.dates)
        store(book, event, consent, always_ask=True)


@campaign.command(epilog=examples('grant club.db d1 --reason "The photo agrees" --settle trim'))
@ruling
@click.argument("dispute", metavar="REF")
@with_reason
def grant(location: str, consent: Consent) -> None:
    """Rule as a dispute asks, and close it."""
    dispute, reason = consent.dispute or "", consent.reason or ""
    with ledger.Ledger.open(location) as book:
        store(book, ledger.Grant(dispute, reason), consent)


@campaign.command(epilog=examples("rulings club.db", "rulings club.db --player Red"))
@reading
@click.argument("ref", required=False)
@click.option("--player", metavar="NAME", help="Only what moved this player's figures.")
@formatted
def rulings(replay: Replay[Any], ref: str | None, player: str | None, form: str) -> None:
    """Tell what each ruling changed, and for whom, as paragraphs to paste."""
    replay = replay.brief()
    name = projections.player_named(replay, player) if player else None
    found = projections.rulings(replay, ref, name)
    if form != "table":
        rows = [row for ruling in found for row in ruling.rows(name)]
        print_data(text.render(projections.RulingRow.__struct_fields__, rows, form))
    elif found:
        print_data("\n\n".join(text.ruling_text(replay, ruling, name) for ruling in found))
    else:
        print_note(f"No ruling has moved a figure of {name}." if name else "There are no rulings.")


@campaign.command(
    epilog=examples("due club.db", "due club.db --player Red --format yaml --output report.yaml")
)
@reading
@click.option("--player", metavar="NAME", help="Only what is due from this player.")
@functools.partial(formatted, more=["yaml"])
def due(replay: Replay[Any], player: str | None, form: str) -> None:
    """List who still has to record what. --format yaml gives it as a journal to fill in."""
    replay = replay.brief()
    name = projections.player_named(replay, player) if player else None
    rows = projections.due_from(replay, name) if name else projections.due(replay)
    if form not in ("table", "yaml"):
        print_data(text.render(projections.due.columns, rows, form))
    elif rows:
        print_data(text.due_text(rows) if form == "table" else text.due_journal(replay, rows))
    else:
        print_note(f"Nothing is due from {name}." if name else "Nothing is due.")


@campaign.command(epilog=examples("check club.yaml"))
@reading
@formatted
def check(replay: Replay[Any], form: str) -> None:
    """List what the rules refuse, waive or warn of."""
    replay = replay.brief()
    if form != "table":
        print_data(text.render(projections.findings.columns, projections.findings(replay), form))
    elif replay.findings:
        print_data(
            text.findings_text(replay, replay.findings, amendable(replay), len(replay.history))
            + "\n"
        )
    print_note(text.tally(replay))
    sys.exit(NO if replay.refused else 0)


@campaign.command(epilog=examples("show club.db", "show club.db map --until week:3 --format csv"))
@reading
@click.argument("name", metavar="[TABLE]", required=False)
@formatted
def show(replay: Replay[Any], name: str | None, form: str) -> None:
    """Print a table: the standings, map, games, roster, postings and others.

    With no TABLE it is the standings or, with --format json, all the tables by name.
    """
    if name is None and form == "json":
        print_data(
            text.as_json(
                {title: table(replay) for title, table in projections.tables(replay).items()}
            )
        )
    else:
        replay, table = replay.brief(), projections.table_named(replay, name)
        print_data(text.render(table.columns, table(replay), form))
    mention_refused(replay)


@campaign.command(
    epilog=examples(
        "audit club.db",
        "audit club.db Red",
        "audit club.db Red --account xp:Rifles",
        "audit club.db Red --against red.csv",
    )
)
@reading
@click.argument("player", required=False)
@click.option("--account", help="The default is the game's currency, or in Malifaux sections.")
@click.option(
    "--against", "sheet", type=path, metavar="SHEET", help="The player's own CSV, TSV or xlsx."
)
@formatted
def audit(
    replay: Replay[Any], player: str | None, account: str | None, sheet: str | None, form: str
) -> None:
    """Print a player's statement: every posting, with its game, rule and running balance.

    With no PLAYER, print the club's totals by rule, and mark each stated balance that differs.
    With --against, print where a player's own sheet parts from theirs, and exit 1 if it does.
    """
    replay = replay.brief()
    if player is None:
        if sheet is not None:
            raise click.UsageError("--against takes one player's sheet, so name the player.")
        print_data(text.club_audit_text(projections.club_audit(replay, account), form))
        return
    if sheet is not None:
        given = click.get_current_context().params
        options = ledger.ReadOptions(dates=given["dates"], encoding=given["encoding"])
        found = projections.reconcile(replay, player, sheet, account, options)
        for remark in found.remarks:
            print_note(remark)
        if form == "table":
            print_data(text.reconciliation_text(found))
        else:
            print_data(
                text.render(projections.Discrepancy.__struct_fields__, found.discrepancies, form)
            )
            print_note(text.verdict(found))
        sys.exit(NO if found.discrepancies else 0)
    statement = projections.audit(replay, player, account)
    if form == "table":
        print_data(text.statement_text(statement))
    else:
        print_data(text.render(projections.Line.__struct_fields__, statement.lines, form))


@campaign.command(epilog=examples("why club.db 23", "why club.db Red/Rifles"))
@reading
@click.argument("subject")
@click.option("--all", "whole", is_flag=True, help="Leave out none of a player's steps.")
@printing
def why(replay: Replay[Any], subject: str, whole: bool) -> None:
    """Tell the history of a territory, unit, model, game or player, to paste into a chat."""
    print_data(text.paragraph(projections.why(replay, subject, whole=whole)))


@campaign.command(epilog=examples("log club.db --player Red", "log club.db --game g7"))
@reading
@click.option("--player", help="Only what names or affects this player.")
@click.option("--game", help="Only this game and its events.")
@click.option("--event", help="Only events of this kind.")
@click.option("--records", is_flag=True, help="When and from where each was recorded, instead.")
@formatted
def log(replay: Replay[Any], records: bool, form: str, **filters: str | None) -> None:
    """Print every event as a sentence, with what it caused and what became of it."""
    positions = projections.positions_about(replay, **filters)
    print_data(text.log_text(replay, positions, form, records=records))


@campaign.command(
    epilog=examples(
        "diff club.db --from week:2 --to week:3",
        "diff club.db --until week:2",
        "diff club.db --with ruling.yaml",
    )
)
@click.argument("source", type=path)
@click.option("--from", "start", metavar="REF", help="The default is before the last ruling.")
@click.option("--to", "end", metavar="REF", help="The default is now.")
@click.option(
    "--with", "files", type=path, metavar="FILE", multiple=True, help="Events to try out."
)
@with_settle
@with_all
@click.option("--known-at", metavar="REF", help="Only what was recorded by this event or time.")
@click.option("--until", metavar="REF", help="Stop both sides here. Alone: published against now.")
@formatted
@reading_files
def diff(
    source: str,
    start: str | None,
    end: str | None,
    files: Sequence[str],
    settle: Sequence[str],
    whole: bool,
    known_at: str | None,
    until: str | None,
    form: str,
    options: ReadOptions,
) -> None:
    """Show what changed between two points, or what a file of corrections would change.

    An id, position or time is the campaign as it was known then. A date or week:3 is that point of
    the corrected timeline.
    """
    replay = replayed(source, known_at=known_at, options=options)
    try:
        tried = ledger.with_files(replay, *files, options=options) if files else replay
    except ledger.ChangedFileError as error:
        raise DeclinedError(text.changed_file_text(error, replay.history.as_argument)) from None
    if settle and not files:
        raise click.UsageError("--settle needs the corrections to try: give --with FILE.")
    if settle:
        tried = ledger.with_ruling(replay, tried, *settle)
    start = start or (str(len(replay.history)) if files else None)
    before, after = projections.two_points(tried, start, end, until)
    difference = projections.compare(before, after)
    print_note(f"From {before} to {after}.\n")
    if form == "table" and settle and len(before.history) == len(replay.history) and after is tried:
        print_data(text.settlement_text(before, after, amendable(replay), whole=whole))
    elif form == "table":
        print_data(text.difference_text(difference, amendable(replay)))
    else:
        print_data(text.render(projections.Change.__struct_fields__, difference.rows(), form))
    if own := [finding for finding in after.findings if finding.position > len(replay.history)]:
        print_note("\n" + text.findings_text(after, own, None, 0))
        sys.exit(NO if any(finding.refuses for finding in own) else 0)


@campaign.command(epilog=examples("verify club.db", "verify club.db --receipt 31:9f2c41d07be35a68"))
@click.argument("location", type=path, metavar="LEDGER")
@click.option("--receipt", "receipts", metavar="POSITION:HASH", multiple=True, help="One you kept.")
def verify(location: str, receipts: Sequence[str]) -> None:
    """Check the whole chain, replay it afresh, and print the head receipt."""
    verified = ledger.verify(location, *receipts)
    kept = " Each receipt that you gave is part of it." if receipts else ""
    print_data(f"The chain holds.{kept} {text.tally(verified.replay)}\nReceipt: {verified.receipt}")


@campaign.command(epilog=examples("report club.db site --until week:3"))
@reading
@click.argument("folder", type=path, metavar="DIR")
def report(replay: Replay[Any], folder: str) -> None:
    """Write the web site, the map picture and the bulletin."""
    print_note(f"Wrote the report. Open {projections.report(replay, folder)}")
    mention_refused(replay)


@campaign.command(epilog=examples("export club.db backup.db", "export club.db tables.xlsx"))
@reading
@click.argument("file", type=path)
def export(replay: Replay[Any], file: str) -> None:
    """Write the events (.yaml, .jsonl), a safe copy (.db), or the tables (.sqlite, .xlsx)."""
    print_note(projections.export(replay, file))


with_url = click.option(
    "--url", envvar="CAMPAIGN_URL", help="The site's public address, for links. Or CAMPAIGN_URL."
)
with_backups = click.option(
    "--backups", metavar="DIR", help="Where backups are kept.  [default: backups, beside it]"
)


@campaign.command(epilog=examples("restore backups/club-2026-05-03-000001-close.db club.db"))
@click.argument("backup")
@click.argument("location", metavar="LEDGER")
@with_backups
@click.option("-y", "--yes", is_flag=True, help="Agree to what will be lost, without being asked.")
def restore(backup: str, location: str, backups: str | None, yes: bool) -> None:
    """Put a backup back, also while it is served. The ledger that it replaces is kept."""

    def agree(plan: hosting.Restoration) -> bool:
        print_data(text.restoration_text(plan))
        return yes or plan.is_harmless or confirmed("Restore it?")

    done = hosting.restore(backup, location, backups=backups, agree=agree)
    if done is None:
        raise DeclinedError("Nothing was restored. --yes agrees without being asked.")
    print_note(f"Restored. What it replaced is in {done.kept_as}." if done.kept_as else "Restored.")


@campaign.command(epilog=examples("serve club.db", "serve campaigns --url club.example.org"))
@click.argument("location", metavar="LEDGER")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 is every network.")
@click.option(
    "--port", type=click.IntRange(0, 65535), envvar="PORT", default=8000, help="Or PORT, or 8000."
)
@with_url
@click.option("--private/--public", default=True, help="With --public, reading needs no link.")
@with_backups
@click.option("--notify", metavar="URL", multiple=True, help="Post the news to this address too.")
def serve(location: str, **how: Any) -> None:
    """Serve the site, on which players report their own games.

    A new LEDGER is started there. If it is a folder, each NAME.db in it is served at /NAME/.
    """
    try:
        import campaign_web
    except ModuleNotFoundError:
        raise ledger.UsageError(
            'Serving needs the `web` extra. In the project\'s folder, run: pip install ".[web]"'
        ) from None
    gc.set_threshold(SERVER_COLLECTS_AFTER)
    is_logged = not sys.stdout.isatty()

    def first_link(link: str) -> None:
        print_data(f"The organiser's link{', which works once' if is_logged else ''}: {link}")

    def ready(name: str, address: str) -> None:
        print_data(f"Serving {name} at {address}")
        print_note("Ctrl-C stops it. `campaign invite` makes an organiser a new link.")

    how |= {"first_link": first_link, "is_logged": is_logged}
    if Path(location).is_dir():
        campaign_web.serve(Path(location), ready=functools.partial(ready, location), **how)
        return
    with ledger.Ledger.open(location, create=True) as book:
        campaign_web.serve(book, ready=functools.partial(ready, book.name), **how)


@campaign.command(epilog=examples("invite club.db Red", "invite club.db --organiser Umpire"))
@click.argument("location", metavar="LEDGER")
@click.argument("player", required=False)
@click.option("--organiser", metavar="NAME", help="An organiser's link, in place of a player's.")
@click.option("--revoke", is_flag=True, help="End all of that person's links instead.")
@with_url
def invite(
    location: str, player: str | None, organiser: str | None, revoke: bool, url: str | None
) -> None:
    """Print a new link, which signs a browser in to `campaign serve` as that person."""
    if (player is None) == (organiser is None):
        raise click.UsageError("Give a PLAYER, or --organiser NAME.")
    with ledger.Ledger.open(location, create=True) as book:
        person = (
            ledger.Person.organiser(organiser or "")
            if player is None
            else ledger.Person.player(book.replay(), player)
        )
        if revoke:
            print_note(
                f"Ended {rulebook.count(book.invitations.revoke(person), 'link')} of {person.name}."
            )
        else:
            address = ledger.link_to(hosting.address_of(book, url or "http://127.0.0.1:8000"), "")
            print_data(address + book.invitations.invite(person))


@campaign.command(epilog=examples("rules bolt-action", "rules bolt-action --schema > schema.json"))
@click.argument("name", required=False)
@click.option("--schema", is_flag=True, help="Print JSON Schema, for an editor to check journals.")
@formatted
def rules(name: str | None, schema: bool, form: str) -> None:
    """List the rule sets, or one's events, options, rules and tables."""
    if schema:
        names = [name] if name else ledger.rule_set_names()
        print_data(text.as_json(projections.journal_schema(*map(ledger.rule_set, names))))
    else:
        print_data(text.reference_text(ledger.rule_set(name) if name else None, form))


def run(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and gives its exit status."""
    try:
        campaign.main(arguments, "campaign", standalone_mode=False, windows_expand_args=False)
    except SystemExit as done:
        return int(done.code or 0)
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        print_note(shown.getvalue().rstrip())
        return BAD_INPUT
    except click.Abort:
        print_note("Interrupted. A write is stored whole or not at all.")
        return INTERRUPTED
    except ledger.MalformedError as error:
        print_note(
            f"{error}\n{rulebook.count(len(error.problems), 'problem')}. Nothing was stored."
        )
        return BAD_INPUT
    except (
        DeclinedError,
        ledger.RefusedError,
        ledger.ChangedFileError,
        ledger.BrokenChainError,
    ) as error:
        print_note(str(error))
        return NO
    except (ledger.LedgerError, OSError) as error:
        print_note(str(error))
        return BAD_INPUT
    return 0


def main() -> None:
    gc.set_threshold(COLLECT_AFTER)
    # Files and pipes get UTF-8 whatever the locale, and no name is lost to a narrow terminal.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status = run()
    except Exception as error:
        if os.environ.get("CAMPAIGN_TRACEBACK"):
            raise
        print_note(f"This is a fault in campaign: {error!r}. CAMPAIGN_TRACEBACK=1 shows where.")
        status = BAD_INPUT
    # Spares the interpreter a last search of the whole campaign for garbage.
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
