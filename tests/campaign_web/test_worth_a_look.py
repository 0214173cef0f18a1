"""What the desk points out: dice that changed after a take-back, and very high figures."""

import pytest

import ledger
import projections
from ledger import Draft


def reasons(club):
    return [each.why for each in projections.worth_a_look(club.book.replay())]


def report(visitor, opponent="Sokol", **typed):
    page = visitor.open("/record/GamePlayed").send(opponent=opponent, result="win", **typed)
    page = page if typed["roll"] else page.send("That is right")
    assert page.is_saved
    return page


@pytest.mark.parametrize("game", ["bolt-action", "fallout-factions", "malifaux"])
def test_the_demos_have_nothing(demos, tmp_path, game):
    steps = ledger.demo_steps(ledger.rule_set(game))
    imports = (step for step in steps if isinstance(step, list) and step[0] == "import")
    journals = [demos / game / name for step in imports for name in step if name.endswith(".yaml")]
    with ledger.Ledger.open(tmp_path / "whole.db", create=True) as book:
        book.import_files(*journals, keep_refused=True)
        assert len(book) > 20
        assert projections.worth_a_look(book.replay()) == []
    assert projections.worth_a_look(ledger.replay(demos / game / "mid-play.db")) == []


def test_dice_that_changed_are_on_the_desk_with_a_link(bolt):
    thistle = bolt.visitor("Thistle")
    for roll in "1", "6":
        report(thistle, roll=roll).send("Take it back")
    assert reasons(bolt) == []
    report(thistle, roll="6")
    why = "Taken back with territory roll 1, and entered again with territory roll 6."
    assert reasons(bolt) == [why]
    desk = bolt.visitor("Umpire").open("/desk")
    assert desk.tap(why).address == f"/entries/{len(bolt.book)}"


def test_a_replaced_form_counts(bolt):
    form = bolt.visitor("Thistle").open("/record/GamePlayed")
    form.send(opponent="Sokol", result="win", roll="2")
    question = form.send(opponent="Sokol", result="win", roll="5")
    assert question.send(question.html.select_one(".note.warn button").text).is_saved
    assert len(reasons(bolt)) == 1


@pytest.mark.parametrize(
    ("first", "author", "opponent"),
    [("4", "Thistle", "Sokol"), ("", "Thistle", "Sokol"), ("1", "Thistle", "Baker"),
     ("1", "Sokol", "Thistle")],
    ids=["same-dice", "dice-added", "other-subject", "other-author"],
)  # fmt: skip
def test_an_honest_second_entry_is_not_listed(bolt, first, author, opponent):
    report(bolt.visitor("Thistle"), roll=first).send("Take it back")
    report(bolt.visitor(author), opponent, roll="4")
    assert reasons(bolt) == []


def test_casualty_dice_are_compared_unit_by_unit(bolt):
    roster = projections.rows(bolt.book.replay(), "roster")
    one, other, *_ = (r.unit for r in roster if r.player == "Baker" and r.men > 4)
    baker = ledger.Person.player(bolt.book.replay(), "Baker")

    def roll(unit, *dice):
        fields = {"game": "g4", "player": "Baker", "unit": unit, "rolls": list(dice)}
        return bolt.book.submit(Draft("CasualtyRolled", fields), by=baker).receipt.position

    bolt.book.submit(ledger.TakeBack(roll(one, 1, 2)), by=baker)
    roll(other, 6, 6)
    assert reasons(bolt) == []
    roll(one, 6, 2)
    assert reasons(bolt) == ["Taken back with dice 1 and 2, and entered again with dice 6 and 2."]


@pytest.mark.parametrize(
    ("others", "caps", "usual"),
    [([8, 10, 12], 31, 10), ([8, 10, 12], 30, None), ([1, 1, 1], 6, 1), ([1, 1, 1], 5, None),
     ([8, 10, -5], 500, None), ([8, 10, 12, 14], 37, 12)],
)  # fmt: skip
def test_a_figure_is_compared_with_the_others(mid_play, serving, others, caps, usual):
    club = serving(mid_play("fallout-factions"))
    for amount in (*others, caps):
        fields = {"player": "Tower Mob", "action": "Barter", "caps": amount}
        club.book.submit(Draft("StoryActionTaken", fields))
    assert reasons(club) == ([f"It gives {caps} Caps, and the usual is {usual}."] if usual else [])
    club.book.void(len(club.book), reason="A slip")
    assert reasons(club) == []


def test_kills_are_compared_too(bolt):
    roster = projections.rows(bolt.book.replay(), "roster")
    squads = [r.unit for r in roster if r.player == "Baker" and r.kind == "squad"]
    for unit, kills in zip(squads, [1, 1, 1, 8], strict=False):
        fields = {"game": "g4", "player": "Baker", "unit": unit, "shooting_kills": kills}
        bolt.book.submit(Draft("ExperienceEarned", fields))
    assert reasons(bolt) == ["It gives 8 kills, and the usual is 1."]
