"""The same write ends the same way, and leaves the same ledger, through every front end."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import ledger
from ledger import Draft, Ledger
from ledger.store.chain import Chain
from tests.campaign_web.visiting import Club

PLAYED = """
- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 4}
- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3, 4, 5]}
"""
GAME = "GamePlayed", {"player": "Green", "opponent": "Gold", "result": "win", "roll": "2"}
TOO_DEAR = "LogisticsSpent", {"player": "Red", "amount": "999"}
MISSTATED = "BalanceStated", {"player": "Red", "amount": "1"}
REVERSED = "EventAmended", {"target": "7", "set": {"result": "loss"}, "reason": "The photo"}


class Library:
    def __init__(self, campaign):
        self.club = Club("club.db")

    def send(self, event, fields, settle=None, key=None):
        outcome = self.club.book.submit(
            Draft(event, fields), by="Umpire", key=key, answers={"settle": settle}
        )
        if isinstance(outcome, ledger.Stored):
            return "warned" if outcome.warnings else "stored"
        return "refused" if isinstance(outcome, ledger.Refused) else "question"


class Command(Library):
    def __init__(self, campaign):
        super().__init__(campaign)
        self.campaign = campaign

    def send(self, event, fields, settle=None, key=None):
        options = ["--by", "Umpire", *(["--key", key] if key else [])]
        options += ["--settle", settle, "--yes"] if settle else []
        if event == "EventAmended":
            words = [f"{name}={value}" for name, value in fields["set"].items()]
            words = ["amend", "club.db", fields["target"], *words, "--reason", fields["reason"]]
        else:
            words = ["record", "club.db", event, *(f"{n}={value}" for n, value in fields.items())]
        run = self.campaign(*words, *options)
        if run.status == 0:
            return "warned" if "! warning" in run.out else "stored"
        return "question" if "--settle trim" in run.err else "refused"


class Form(Library):
    def __init__(self, campaign):
        super().__init__(campaign)
        self.umpire, self.opened = self.club.visitor("Umpire"), {}

    def send(self, event, fields, settle=None, key=None):
        if event == "EventAmended":
            changes = {f"new__{name}": value for name, value in fields["set"].items()}
            form = self.umpire.open(f"/entries/{fields['target']}")
            page = form.send("See what it changes", reason=fields["reason"], **changes)
            page = page.send("Store the ruling", policy=settle) if settle else page
        else:
            form = self.umpire.open(f"/record/{event}?player={fields['player']}")
            form = self.opened.setdefault(key, form) if key else form
            page = form.send(**{name: value for name, value in fields.items() if name != "player"})
        if page.is_saved:
            return "warned" if page.html.select(".note.good .warn") else "stored"
        return "refused" if page.status == 422 else "question" if page.options("policy") else None


class Api(Library):
    def send(self, event, fields, settle=None, key=None):
        headers = {"Authorization": f"Bearer {self.club.token('Umpire')}"}
        answer = self.club.app.test_client().post(
            "/api/events",
            json=[{"event": event, **fields}],
            query_string={"settle": settle} if settle else {},
            headers=headers | ({"Idempotency-Key": key} if key else {}),
        )
        if answer.status_code in (200, 201):
            return "warned" if answer.json["findings"] else "stored"
        return {409: "question", 422: "refused"}[answer.status_code]


def raced(front_end, monkeypatch):
    """Another process stores a game between this write's judging and its storing."""
    append = Chain.append

    def second(*arguments):
        monkeypatch.setattr(Chain, "append", append)
        with Ledger.open("club.db") as rival:
            rival.submit(
                Draft("GamePlayed", {"player": "Blue", "opponent": "Gold", "result": "draw"})
            )
        append(*arguments)

    monkeypatch.setattr(Chain, "append", second)
    return [front_end.send(*GAME)]


WRITES = {
    "clean": (lambda end, _: [end.send(*GAME)], ["stored"], ["g2"]),
    "refused": (lambda end, _: [end.send(*TOO_DEAR)], ["refused"], []),
    "warned": (lambda end, _: [end.send(*MISSTATED)], ["warned"], [None]),
    "falling": (lambda end, _: [end.send(*REVERSED)], ["question"], []),
    "settled": (
        lambda end, _: [end.send(*REVERSED, settle="trim")],
        ["stored"],
        ["ruling-9", None, None],
    ),
    "repeated": (
        lambda end, _: [end.send(*GAME, key="k"), end.send(*GAME, key="k")],
        ["stored", "stored"],
        ["g2"],
    ),
    "raced": (raced, ["stored"], ["g2", "g3"]),
}


@pytest.fixture
def played(campaign, club, write):
    assert campaign("import", club, write("played.yaml", PLAYED)).status == 0


@pytest.mark.usefixtures("played")
@pytest.mark.parametrize("kind", WRITES)
def test_every_front_end_agrees(kind, campaign, monkeypatch):
    write, outcomes, ids = WRITES[kind]
    shutil.copy("club.db", "start.db")
    ledgers = {}
    for front_end in (Library, Command, Form, Api):
        Path("club.db").unlink()
        shutil.copy("start.db", "club.db")
        opened = front_end(campaign)
        with opened.club.book:
            assert (front_end, write(opened, monkeypatch)) == (front_end, outcomes)
        ledgers[front_end] = ledger.replay("club.db").history.events[8:]
    assert [event.id for event in ledgers[Library]] == ids
    assert ledgers == dict.fromkeys(ledgers, ledgers[Library])


@pytest.fixture
def book(played):
    with Ledger.open("club.db") as opened:
        yield opened


@pytest.mark.parametrize(
    ("settle", "stored", "refused"), [("trim", 3, set()), ("stand", 3, set()), ("leave", 1, {8})]
)
def test_the_library_raises_the_question_and_takes_its_answer(book, settle, stored, refused):
    with pytest.raises(ledger.QuestionError) as raised:
        book.amend("g1", {"result": "loss"}, "The photo")
    answers = {answer.value: answer.result for answer in raised.value.question.answers}
    assert (len(book), raised.value.question.name) == (8, "settle")
    book.amend("g1", {"result": "loss"}, "The photo", settle=settle)
    assert (
        book.history.events[8:] == list(answers[settle].after.history.events[8:])
        or settle == "leave"
    )
    assert (len(book) - 8, book.replay().refused) == (stored, refused)


def test_the_api_says_what_each_answer_would_do(played):
    club = Club("club.db")
    with club.book:
        asked = club.bot("Umpire", [{"event": REVERSED[0], **REVERSED[1]}]).json
    answers = {each["answer"]: each for each in asked["answers"]}
    assert (asked["question"], list(answers)) == ("settle", ["trim", "stand", "leave"])
    for answer, score in (("trim", 3), ("leave", 1)):
        assert {"player": "Red", "figure": "score", "before": 5, "after": score} in answers[answer][
            "net"
        ]


@pytest.mark.parametrize("answers", [{"settle": "trim"}, {"refused": "keep"}, {"refused": "allow"}])
def test_no_answer_gives_a_player_the_organiser_s_rights(book, answers):
    red = ledger.Person.player(book.replay(), "Red")
    outcome = book.submit(Draft(*TOO_DEAR), by=red, answers=answers, reason="Mine")
    assert (type(outcome.error), len(book)) == (ledger.ForbiddenError, 8)


def test_a_repeat_says_how_its_events_stand_now(book):
    first = book.submit(Draft(*GAME), key="k")
    book.void("g2", "Never played")
    again = book.submit(Draft(*GAME), key="k")
    assert (again.receipt, again.is_repeat, again.lapsed) == (first.receipt, True, {9: "void"})


def test_a_correction_of_what_has_changed_since_it_was_shown_is_a_question(book):
    book.amend("g1", {"roll": 5}, "The photo")
    venue = ledger.EventAmended(target="g1", set={"venue": "The shop"}, reason="A slip")
    assert book.submit(venue, shown_at=8).name == "changed"
    assert isinstance(
        book.submit(replace(venue, target=3, set={"note": "x"}), shown_at=8), ledger.Stored
    )
    assert isinstance(book.submit(venue, shown_at=8, answers={"changed": "anyway"}), ledger.Stored)


def test_a_stale_form_sends_only_what_was_touched(played):
    club = Club("club.db")
    with club.book:
        form = club.visitor("Umpire").open("/entries/7")
        club.book.amend("g1", {"roll": 5}, "The photo")
        asked = form.send("See what it changes", new__venue="The shop", reason="A slip")
        assert asked.send("Go on").send("Store the ruling").is_saved
        assert (club.book.replay().event(7).roll, club.book.replay().event(7).venue) == (
            5,
            "The shop",
        )
