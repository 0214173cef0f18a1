"""Every part of a thread is placed, or makes a decision."""

import io
import zipfile

import pytest
from msgspec.structs import replace

import ledger
from rules.bolt_action import GamePlayed, TerritoryClaimed
from rules.bolt_action.events import WeekClosed
from tests.ledger.files.saving import sample
from tests.rules.bolt_action.posts.pasting import after, answered, land, opening, reviewed
from tests.support import replayed

WON = "Red: 5/13, Blue, Win, 3, Territories: 2, 3"
FORM = "Timestamp,Your name,Date played,Opponent,Result,Die roll,Territories claimed"


def read(thread, replay=None):
    """The one game and the land of a thread that leaves no decision."""
    review = reviewed(thread, replay)
    assert review.decisions == ()
    (game,) = (event for event in review.events if isinstance(event, GamePlayed))
    claims = (event for event in review.events if isinstance(event, TerritoryClaimed))
    return game, [int(territory) for claim in claims for territory in claim.territories]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Blue, Win, 3, as a mercenary for Green", {"hired_by": "Green"}),
        ("beat Blue as a merc for Green, rolled 3", {"hired_by": "Green"}),
        ("Blue, Win (hired by Green), 3", {"hired_by": "Green"}),
        ("Blue (mercenary for Green), Win, 3", {"opponent_hired_by": "Green", "hired_by": None}),
        ("Blue (who was hired by Green), Win, 3", {"opponent_hired_by": "Green"}),
        ("Blue, Win, 3, attacking Big Blue's capital", {"capital": "10"}),
        ("Blue, Loss, 3 (defending my capital)", {"capital": "1"}),
        ("Corner Games, 1,000 pts, Blue, Win, 3", {"points": 1000, "venue": "Corner Games"}),
        ("Blue, Win 5-3, 3, mission: Envelopment", {"roll": 3, "mission": "Envelopment"}),
        ("got beaten by Blue, 3", {"result": "loss", "opponent": "Blue"}),
        ("Blue, ~~Win~~ Draw, ~3~ 4", {"result": "draw", "roll": 4}),
        ("Blue, Win, 3\nEDIT: the roll was 4", {"roll": 4}),
        ("Blue, Win, 3\nBlue: gg\nRed: oops, it was a draw", {"result": "draw"}),
        ("Blue, Win, 3\n800 points\nas a mercenary for Gold", {"points": 800, "hired_by": "Gold"}),
    ],
)
def test_a_post_can_say_all_that_a_game_needs(text, fields):
    game, _ = read(f"Red: 5/13, {text}")
    assert {name: getattr(game, name) for name in fields} == fields


def test_a_reroll():
    club = replayed(sample("opening.yaml").replace("city: [23]", "depot: [1]"))
    game, claimed = read("Red: 5/13, Blue, Win, 1 (rerolled to 5), 2-4", club)
    assert (game.roll, game.reroll, claimed) == (1, 5, [2, 3, 4])
    stored = after(
        answered("Blue: 5/13, Red, Win, 1, rerolled to 5", "To store it without", club), club
    )
    assert [game.roll for game in stored.campaign.games] == [1]


@pytest.mark.parametrize(
    "ending",
    [
        "3 (nice), Territories: 2 (my 2nd try (phew)), 11",
        "3, Territories: 2, 11, Total LP: 250",
        "3, LP: 250, Territories: 2 and 11. Lost 4 tanks",
        "3, Territories: ~~2, 3, 4~~ 2, 11",
        "3, Territories: 2, 3 (edit: 11, not 3)",
        "3, Territories: 2, 3\nEDIT:\n3 -> 11",
        "3, Territories: 2, 12\nBlue: gg\nRed: swap 12 for 11",
        "3\nBlue: gg\nRed: I'll take 2 and 11",
        "3\nTerritories:\n- 2\n- 11",
        "3, Territories: 2, [s]3[/s] <del>4</del> 11",
        "3, Territories: 2 (from Green), 11",
        "3, Territories: 2, 11, LP this game: 200 + 25\nScore: 3-1",
    ],
)
def test_asides_and_follow_ups_leave_the_land_that_was_meant(ending):
    assert read(f"Red: 5/13, Blue, Win, {ending}".replace("Win, 3", "Win, 5"))[1] == [2, 11]


@pytest.mark.parametrize(
    ("ending", "answer"),
    [
        ("2, 11 (so near to his capital)", "To read it without"),
        ("2 (my 2nd try (of 4)), 11", "To read it without"),
        ("Territories (2): 2, 11", "To read it without"),
        ("2, 11 (saving 12 for next week)", "To read it without"),
        ("2\nBlue: gg\nRed: also taking 11", "If it adds land"),
        ("2\nRed: oh and 11 as well", "If it adds land"),
    ],
)
def test_a_remark_or_a_later_word_that_may_change_the_land_is_a_decision(ending, answer):
    thread = f"Red: 5/13, Blue, Win, 5, {ending}"
    assert len(reviewed(thread).decisions) == 1
    club = after(answered(thread, answer))
    assert (land(club)["Red"], reviewed(thread, club).decisions) == ([1, 2, 11], ())


@pytest.mark.parametrize(
    "thread",
    [
        "Red\n5/13\nThe Draw\nBlue\nWin\n3\nTerritories: 2, 11\nLike · Reply",
        "Red\nDate: 5/13\nOpponent: Blue\nResult: Win\nRoll: 3\nTerritories: 2, 11",
        "13/05/2019, 21:05 - Red: 13/5, Blue, Win, 3\nTerritories:\n2\n11",
        "\n".join(
            f"13/05/2019, 21:05 - Red: {part}" for part in ["13/5", "Blue", "Win", "3", "2 11"]
        ),
    ],
)
def test_a_post_over_several_lines_or_messages(thread):
    game, claimed = read(thread)
    assert (game.player, game.opponent, game.roll, claimed) == ("Red", "Blue", 3, [2, 11])


@pytest.mark.parametrize(
    "stamp",
    [
        "15.05.2019 18.05 -", "15.5.2019 klo 18.05 -", "15/05/2019 à 18h05 -",
        "[15.05.19, 18.05.00]",
        "15.05.19, 6:05 nachm. -", "15/5/19 6:05 p. m. -", "2019/5/15 下午6:05 -",
        "2019. 5. 15. 오후 6:05 -", "١٥/٥/٢٠١٩، ٦:٠٥ م -", "[15/05/2019, 18:05 CST]",  # noqa: RUF001
    ],
)  # fmt: skip
def test_a_stamp_in_any_language(stamp):
    game, _ = read(f"{stamp} {WON}")
    assert str(game.posted) == "2019-05-15 18:05:00"


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_a_zipped_export_is_read_without_its_attachments():
    assert read(zipped({"_chat.txt": WON, "list.txt": "x", "a.jpg": bytes(21_000_000)}))[1] == [
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: zipped({"a.jpg": "x"}), "holds no chat"),
        (lambda: zipped({"_chat.txt": bytes(21_000_000)}), "20 MB"),
        (lambda: "x" * 21_000_000, "20 MB"),
        (lambda: WON + "\n4" * 600_000, "500,000 lines"),
        (lambda: WON + ("\n" + "2, " * 300) * 200, "one comment is 100,000"),
    ],
)
def test_what_is_refused_whole(content, cause):
    with pytest.raises(ledger.MalformedError, match=cause):
        reviewed(content())


@pytest.mark.parametrize(
    "thread",
    [
        "Green: 5/13, Red beat Blue, 3",
        "Green: 5/13, Blue, Win, 3, none (posting for Red)",
        "Green: Red wrote: 5/13, Blue, Win, 3",
        "Green — 5/16/2019 10:00 AM\n↪ Forwarded\n5/13, Blue, Win, 3",
        "Green — 5/16/2019 10:00 AM\nThis is Red's result\n5/13, Blue, Win, 3",
        "Red: 5/13, Blue, Win, 3 (for Green)",
        "Red: 5/13, Blue, Win, 3, 2 or 11",
        "Red: 5/13, Blue, Win, 3, none, well it was a draw really",
        "Red: 5/13, Blue, Win, 3, ~~2, 3",
        "Red: 5/13, Blue, Win, 3. Blue was a mercenary for Green",
        "Red: 5/13, Blue, Win, 3, he was hired by Green",
        "Red: 5/13, Red (hired by Green), Blue, Win, 3",
        "Red: 5/13, Blue, Win, 3, 2 and 11 from Blue",
        "Red: 5/13 Corner Games Blue W 3 2 3 4",
        "Red: Dave 5/13, Blue, Win, 3",
        "Green: Red won: 5/13, Blue, Win, 3",
        "Red: 5/13, almost beat Blue, 3",
        "Red: 5/13, Blue victory, 3",
        "Red: 5/13, Blue, Win (for him), 3",
        "Red: 5/13, Blue, Win (he won), 3",
        "Red: 5/13, Blue, Win (Blue won), 3",
        "Red: 5/13, Blue, Win, 3, none, he won",
        "Red: 5/13, Blue (oops, loss), Win, 3",
        "Red: 5/13, Blue, Win, 3, 2, 3 (11)",
        "Red: 5/13, Blue, Win, 3, 2 (and 11)",
        "Red: 5/13, Blue, Win, 3, 2 (11 too)",
        "Red: 5/13, Blue, Win, 3, 2 (practice)",
        "Red: 5/13, Blue, Win, 3, 2 (friendly)",
        "Red: 5/13, Blue, Win, 3, 2, 3 (scratch 3)",
        f"{WON}\nRed: sorry it was Green not Blue",
        f"{WON}\nRed: actually drop the last one",
        f"{WON}\nRed: nvm",
        f"{WON}\nRed: wrong chat sorry",
        f"{FORM},Territories earned\n,Red,5/13/2019,Blue,Win,3,11,2",
        "Red: beat Blue last night",
        "Red: 11 is mine",
        "Red: I'll have eleven",
        "Red: Blue thrashed me",
        "Green: Red says 5/13, Blue, Win, 3",
        "Green: 5/13, Blue, Win, 3, none (Red's result)",
        "Green: Copied from the other group:\n5/13, Blue, Win, 3",
        "Green: Example: 5/13, Blue, Win, 3",
        "Red: 5/13, Blue (standing in for Green), Win, 3",
        "Red: 5/13, Blue, Win (actually a draw), 3",
        "Red: 5/13, Blue, Win, 3, 2, 3 (no wait, 11)",
        "Red: 5/13, Blue, Win, 3, 2, 3 (11 if 3 is gone)",
        "Red: 5/13, Blue, Win, 3, 2, 3 ❌ 11",
        "Red: 5/13, Blue, Win, 3, 2, T11",
        "Red: 5/13, Blue, Win, 3, Territories: the port",
        f"{WON}\nRed: forget that last one",
        f"{WON}\nRed: Correction: 5/13, Blue, Draw, 3, 2",
        "Red: 5/13, Blue, Win, 3, capital: somewhere",
        "Red: 5/13, Blue, Win, 3, 2, 3... See more",
        f"[19/05/2019, 23:05 Pacific] {WON}",
        f"{FORM}\nSun May 19 23:20:04 HST 2019,Red,5/13/2019,Blue,Win,3,2",
        f"{FORM}\n2019/05/19 11:20 PM Hawaii Standard Time,Red,5/13/2019,Blue,Win,3,2",
        f"{FORM}\n,Red,5/13/2019,Blue,Win,3,two and three",
        f"{WON}\nEdit: the opponent was Green",
        f"{WON}\nBlue: gg\nRed: scratch that",
        f"{WON}\nRed: 2 instead of 3",
        f"[15/05/2019, 21:05 NZST] {WON}",
        f"15/5/2562 18:05 - {WON}",
        f"{FORM}\n2019/05/21 10:20:04 AM AST,Red,5/13/2019,Blue,Win,3,2",
        f"{FORM}\n,Red,5/13/2019,Blue,Win,3,#N/A",
        f"{FORM},Comments\n,Red,5/13/2019,Blue,Win,3,2,I was hired by Green",
        f"{FORM},Week\n,Red,5/13/2019,Blue,Win,3,2,2",
    ],
)
def test_what_is_not_understood_is_a_decision_until_it_is_dismissed(thread):
    review = reviewed(thread)
    (decision,) = review.decisions
    assert review.events == ()
    grown = reviewed(f"{thread}\n\n")
    assert [each.key for each in grown.decisions] == [decision.key]
    for suggestion in decision.suggestions:
        left = reviewed(thread, after(suggestion.events)).decisions
        assert decision.key not in [each.key for each in left]
    assert left == ()


@pytest.mark.parametrize(
    "later",
    [
        "Edited to add: 11",
        "Red: that was against Green",
        "Red: it was the 14th",
        "Red: I was playing for Green",
        "Blue: that was just a practice game",
        "Blue: that game never happened",
        "Blue: we agreed that one doesn't count",
        "Red: forgot to say I was a merc",
    ],
)
def test_a_later_word_on_a_game_is_not_chatter(later):
    (decision,) = reviewed(f"{WON}\n{later}").decisions
    assert decision.messages[-1].line == 2


def test_no_line_between_two_marks_of_striking_is_stored():
    lines = "~~5/13, Blue, Win, 3\n5/14, Green, Win, 3\n5/15, Gold, Win, 3~~"
    assert reviewed(f"Red\n{lines}").events == ()


@pytest.mark.parametrize(
    "heading",
    [
        "How many territories",
        "Opponent's territories",
        "Territories your opponent took",
        "Loser's territories",
        "Backup territory",
        "Casualty roll",
    ],
)
def test_a_forms_columns_that_are_not_the_authors_claim_or_roll_are_named(heading):
    sheet = f"{FORM},{heading}\n,Red,5/13/2019,Blue,Win,4,~~11~~ 2,3"
    game, claimed = read(sheet)
    assert (game.roll, claimed) == (4, [2])
    assert reviewed(sheet).remarks == (f'thread: passed over "{heading}".',)


def test_a_forms_numbered_columns_are_one_list():
    headings = "Name,Date,Opponent,Result,Roll,Territory 1,2nd territory,Territory 3 (if any)"
    assert read(f"{headings}\nRed,5/13/2019,Blue,Win,3,2,3,11")[1] == [2, 3, 11]


@pytest.mark.parametrize(
    ("sheet", "lacking"),
    [
        ("Date,Name,Opponent,Opponent's result\n5/13/2019,Red,Blue,Win", "Result"),
        ("Timestamp,Your name,Opponent,Who won?\n5/13/2019 9:00,Red,Blue,Red", "Result"),
        ("Date,Winner,Venue,Roll\n5/13/2019,Red,Club,3", "Name, Opponent or Result"),
    ],
)
def test_a_form_that_lacks_a_column_is_told_which(sheet, lacking):
    with pytest.raises(ledger.MalformedError, match=f"no column {lacking}\\."):
        reviewed(sheet)


@pytest.mark.parametrize("told", ["Blue wins", "Blue won", "Blue, he won", "Blue victory"])
def test_a_result_that_is_told_of_the_opponent_is_a_decision(told):
    review = reviewed(f"Red: 5/13, {told}, 2")
    (decision,) = review.decisions
    assert (review.events, "author's own win" in decision.problem) == ((), True)


@pytest.mark.parametrize(("words", "day"), [("Tuesday", 14), ("yesterday", 15)])
def test_a_post_with_no_date_is_offered_its_weeks_days_up_to_its_stamp(words, day):
    thread = f"16/05/2019, 21:05 - Red: {words}, Blue, Win, 3"
    assert len(reviewed(thread).decisions[0].suggestions) == 4 + 1
    (game,) = after(answered(thread, f"If it was played on 2019-05-{day}")).campaign.games
    assert game.report.date.day == day


@pytest.mark.parametrize(
    "thread",
    [
        "Red: 5/13, Blue, Win, 3, Territories: {}",
        "Red: 5/13, Blue, Win, 3, {}",
        FORM + '\n,Red,5/13/2019,Blue,Win,3,"{}"',
    ],
)
@pytest.mark.parametrize("word", ["Dave", "Blue", "the port", "Great Wood", "thanks Dave"])
def test_a_word_in_a_list_that_is_no_territory_is_a_decision(thread, word):
    thread = thread.format(f"2, 3, {word}")
    review = reviewed(thread)
    assert (review.events, word in review.decisions[0].problem) == ((), True)
    assert land(after(answered(thread, "To read it without")))["Red"] == [1, 2, 3]


@pytest.mark.parametrize("listed", ["2,\nDave", "\n2\nDave", "2\nDave\n3"])
def test_such_a_word_on_a_line_of_its_own_is_one_too(listed):
    review = reviewed(f"Red: 5/13, Blue, Win, 3, Territories: {listed}")
    assert (review.events, "Dave" in review.decisions[0].problem) == ((), True)


@pytest.mark.parametrize("ending", [" please", ". Good game, thanks @Blue!", " (my Tiger blew up)"])
def test_courtesy_and_a_remark_in_brackets_are_no_such_words(ending):
    for thread in (WON + ending, f'{FORM}\n,Red,5/13/2019,Blue,Win,3,"2, 3{ending}"'):
        assert read(thread)[1] == [2, 3]


@pytest.mark.parametrize("post", [f"{WON}, what fun", "Red: 5/13 Blue W 3 2 3"])
def test_a_stored_post_is_not_asked_about_again_but_its_follow_up_is(post):
    events = [replace(event, note=f"Posted by {post}") for event in reviewed(WON).events]
    again = reviewed(post, club := after(events))
    assert (again.events, again.decisions) == ((), ())
    (decision,) = reviewed(f"{post}\nRed: 11 instead of 3", club).decisions
    assert decision.messages[-1].line == 2


def test_a_deleted_post_whose_game_is_stored_is_a_decision():
    sent, deleted = "15/05/2019, 21:05 - Red:", "This message was deleted"
    club = after(reviewed(f"{sent} 13/5, Blue, Win, 3, Territories: 2").events)
    assert reviewed(f"15/05/2019, 21:06 - Red: {deleted}", club).decisions == ()
    thread = f"{sent} {deleted}\n15/05/2019, 21:10 - Red: 13/5, Blue, Draw, 3, Territories: 11"
    club = after(answered(thread, "To strike the game out", club), club)
    assert [game.report.result for game in club.campaign.games] == ["draw"]
    assert (land(club)["Red"], reviewed(thread, club).decisions) == ([1, 11], ())


def test_praise_and_plans_are_chatter():
    chat = "\nGreen: Congrats on the win, Red!\nBlue: See you at 7\nRed: I have 2 tanks to paint"
    assert read(WON + chat)[1] == [2, 3]
    assert read(f"{WON}\nRed: that was close, not gonna lie")[1] == [2, 3]
    assert read(f"Date, opponent, result, roll\n15/05/2019, 21:05 - {WON}")[1] == [2, 3]
    assert read(f"{WON}\nRed: Sorry Blue, can't make it tonight")[1] == [2, 3]


def test_a_forms_columns_for_the_other_parts():
    sheet = f'{FORM},Sponsor,Points,Army\n,Red,5/13/2019,Blue,Win,3,42,Green,"1,000",US'
    game, claimed = read(sheet)
    assert (game.hired_by, game.points, claimed) == ("Green", 1000, [42])
    assert reviewed(sheet).remarks == ('thread: passed over "Army".',)


def test_a_row_for_a_closed_week_is_late():
    club = replayed(sample("opening.yaml"), "- WeekClosed: {week: 1}")
    review = reviewed("Timestamp,Name,Week,Opponent,Result\n5/20/2019 9:20:04,Red,1,Blue,Win", club)
    assert (review.events, review.decisions[0].rules) == ((), ("game.late",))


GREEN = "\nGreen: 5/14, Gold, Win, 3, Territories: 31, 21"


@pytest.mark.parametrize(
    ("waiting", "answer"),
    [
        ("Red: 5/13, Bleu, Win, 2, 11, 21", "If it is Blue"),
        ("Red: 5/13, Blue, Win, 2, 11, 21\nBlue: 5/13, Red, Win, 2", "If Red is right"),
        ("Red: Blue, Win, 2, 11, 21", "If it was played on 2019-05-13"),
        ("Red: 5/13, Blue, Loss, 2, 11, 21", "If 2 was their half"),
        ("Red: 5/13, Blue, Win, 2, 11, 2\nRed: *21", "If it is instead of 2"),
    ],
)
def test_a_post_that_waits_keeps_its_turn(waiting, answer):
    thread = waiting + GREEN
    assert land(after(reviewed(thread).events))["Green"] == [31, 41]
    held = land(after(answered(thread, answer)))
    assert (held["Red"], held["Green"]) == ([1, 11, 21], [31, 41])


def test_the_land_of_a_dismissed_post_goes_to_the_next():
    stored = after(answered("Red: 5/13, Bleu, Win, 2, 11, 21" + GREEN, "To pass it over"))
    assert land(stored)["Green"] == [21, 31, 41]


def test_a_follow_up_takes_its_own_turn():
    review = reviewed(f"Red: 5/13, Blue, Win, 3, 11, 2{GREEN}\nRed: 21 instead of 2")
    assert land(after(review.events)).items() >= {"Red": [1, 11], "Green": [21, 31, 41]}.items()


@pytest.mark.parametrize(
    ("later", "answer", "games", "holds"),
    [
        (WON.replace("2, 3", "2, 11"), "To give up 3", 1, [1, 2, 11]),
        (WON.replace("2, 3", "11, 12"), "To give up 2 and 3", 1, [1, 11, 12]),
        (WON.replace("2, 3", "11, 12"), "If it is another game", 2, [1, 2, 3, 11, 12]),
        (WON.replace("Blue", "Gold"), "If Red is right", 1, [1, 2, 3]),
        ("Red: 11 instead of 3", "If it changes their claim", 1, [1, 2, 11]),
        ("Red: I'll take 11", "If it claims 11", 1, [1, 2, 3, 11]),
        (WON.replace(" 5/13", " ~~5/13") + "~~", "To strike the game out", 0, [1]),
        (f"{WON}\nRed: scratch that", "If it withdraws", 0, [1]),
    ],
)
def test_a_post_that_changes_between_two_pastes(later, answer, games, holds):
    club = after(reviewed(WON).events)
    assert reviewed(later, club).events == ()
    club = after(answered(later, answer, club), club)
    assert (len(club.campaign.games), land(club)["Red"]) == (games, holds)
    assert reviewed(later, club).decisions == ()


@pytest.mark.parametrize("later", ["5/14, Blue, Win, 3", "5/13, Gold, Win, 3"])
def test_a_post_with_no_land_that_changes_in_a_thread_is_no_second_game(later):
    club = after(reviewed(f"Red: 5/13, Blue, Win, 3{GREEN}").events)
    review = reviewed(f"Red: {later}{GREEN}", club)
    assert (review.events, len(review.decisions)) == ((), 1)


@pytest.mark.parametrize(
    "later", ["5/14, Blue, Win, 3", "5/13, Gold, Win, 3", "5/13, Gold, Loss, 4, Territories: 11"]
)
def test_a_post_pasted_alone_with_a_new_date_or_opponent_is_a_decision(later):
    club, thread = after(reviewed("Red: 5/13, Blue, Win, 3").events), f"Red: {later}"
    assert reviewed(thread, club).events == ()
    for answer, games in {"If Red is right": 1, "If it is another game": 2}.items():
        settled = after(answered(thread, answer, club), club)
        assert (len(settled.campaign.games), reviewed(thread, settled).decisions) == (games, ())


@pytest.mark.parametrize(
    ("later", "is_new"),
    [("5/14, Blue, Win, 4", False), ("5/14, Blue, Loss, 3", False), ("5/14, Gold, Win, 3", True)],
)
def test_a_post_pasted_alone_is_plainly_new_only_against_another_player(later, is_new):
    review = reviewed(f"Red: {later}", after(reviewed("Red: 5/13, Blue, Win, 3").events))
    assert (len(review.events), len(review.decisions)) == (is_new, not is_new)


def test_a_post_of_another_day_is_not_taken_for_a_game_that_was_ruled_on():
    ruling = ledger.EventAmended(target="g1", set={"roll": 4}, reason="The photo")
    club = after([*reviewed("Red: 5/13, Blue, Win, 3").events, ruling])
    review = reviewed("Red: 5/14, Blue, Win, 3, Territories: 11", club)
    assert (review.events, len(review.decisions)) == ((), 1)


@pytest.mark.parametrize(("day", "is_new"), [("5/24", False), ("5/25", True)])
def test_a_rematch_in_the_next_weeks_thread_is_plainly_new_after_six_days(day, is_new):
    club = after([*reviewed("Red: 5/18, Blue, Win, 3").events, WeekClosed(week=1)])
    club = after(reviewed(thread := "Green: 5/20, Gold, Win, 3", club).events, club)
    review = reviewed(f"{thread}\nRed: {day}, Blue, Win, 3", club)
    assert (len(review.events), len(review.decisions)) == (is_new, not is_new)


HIRED = "Red: 5/13, Blue, Win, 3, as a mercenary for Green, 42\n"


@pytest.mark.parametrize("other", ["Blue: 5/13, Red, Loss, 3, 9", "Blue: 5/13, Green, Loss, 3, 9"])
@pytest.mark.parametrize("order", ["together", "first", "last"])
def test_a_mercenarys_game_is_paid_once(other, order):
    club = after(reviewed({"together": "", "first": HIRED, "last": other}[order]).events)
    club = after(answered(HIRED + other, "If it is that game", club), club)
    assert [(player.balance("lp"), len(player.land)) for player in club.campaign.players] == [
        (250, 1), (150, 2), (0, 2), (0, 1),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("thread", "answer"),
    [
        (f"{WON.replace('Blue', 'Bleu')}\n{WON}", "If it is Blue"),
        ("Gold: Posting for Red: 5/13, Blue, W, 3\nRed: May 13, Blue, won, 3", "If it is Red's"),
    ],
)
def test_a_post_that_was_sent_again_is_one_game_once_it_is_settled(thread, answer):
    assert len(after(answered(thread, answer)).campaign.games) == 1


def test_a_renamed_player_keeps_their_posts_and_may_post_an_earlier_game():
    thread = "Red: 5/15, Blue, Win, 3, 2"
    club = after([*reviewed(thread).events, ledger.PlayerRenamed(player="Red", name="Crimson")])
    review = reviewed(f"{thread}\nCrimson: 5/13, Gold, Win, 3, 11", club)
    club = after(review.events, club)
    assert (review.decisions, len(club.campaign.games), land(club)["Crimson"]) == (
        (),
        2,
        [1, 2, 11],
    )


def test_voiding_a_dismissal_asks_again():
    (decision,) = reviewed("Red: beat Blue").decisions
    void = ledger.EventVoided(target=len(opening().history) + 1, reason="Too quick")
    club = after([*decision.suggestions[-1].events, void])
    assert reviewed("Red: beat Blue", club).decisions == (decision,)


@pytest.mark.parametrize(
    "later",
    [
        "Green: nice\nBlue: thats wrong, it was the other way round",
        "Blue: we never played",
        "Blue: gg\nBlue: wrong result though",
        "Blue\nscratch that",
    ],
)
@pytest.mark.parametrize("is_stored", [False, True])
def test_an_opponents_denial_holds_the_post(later, is_stored):
    thread, club = f"{WON}\n{later}", after(reviewed(WON).events if is_stored else [])
    review = reviewed(thread, club)
    (decision,) = review.decisions
    assert (review.events, decision.quotes[0]) == ((), WON)
    for answer, games in {"If it withdraws": 0, "To pass over": 1}.items():
        settled = after(answered(thread, answer, club), club)
        assert (len(settled.campaign.games), reviewed(thread, settled).decisions) == (games, ())


def test_a_denial_is_of_the_nearest_post_and_may_be_retyped_as_the_opponents_own():
    thread = f"Blue: 5/13, Gold, Win, 3\n{WON}\nBlue: other way round"
    review = reviewed(thread)
    assert [event.opponent for event in review.events] == ["Gold"]
    club = after(review.decisions[0].retyped("5/13, Red, Win, 3").events)
    (dispute,) = reviewed(thread, club).decisions
    assert dispute.suggestions[1].sentence.startswith("If Blue is right")


@pytest.mark.parametrize("later", ["11 instead of 9", "that was on the 14th"])
def test_an_opponent_never_changes_the_post(later):
    review = reviewed(f"{WON}\nBlue: {later}")
    assert (review.events, len(review.decisions)) == (reviewed(WON).events, 1)
