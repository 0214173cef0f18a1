"""A player's first page speaks to them, and tells them what has happened."""

import datetime as dt

import pytest
import time_machine

import ledger
from projections import addressed


@pytest.mark.parametrize(
    ("told", "said"),
    [
        (
            "Red beats Blue; Red may claim 6 and Blue may claim 3.",
            "You beat Blue; you may claim 6 and Blue may claim 3.",
        ),
        ("Blue loses to Red, and the roll is 4", "Blue loses to you, and the roll is 4"),
        ("Blue takes 14 from Red.", "Blue takes 14 from you."),
        (
            "Red has yet to confirm. Red's Doc is wiped out.",
            "You have yet to confirm. Your Doc is wiped out.",
        ),
        ("14 is Red's capital.", "14 is your capital."),
        ("Red and Blue start a game", "You and Blue start a game"),
        ("Red (Reputation 199) meets Blue (264).", "You (Reputation 199) meet Blue (264)."),
        ("Red carries on, and has 2 left", "You carry on, and have 2 left"),
        ("Red passes, and Red chooses", "You pass, and you choose"),
        ("Red buys 1 man for Red Devils", "You buy 1 man for Red Devils"),
        ("Red's Red's Raiders gains 1 man", "Your Red's Raiders gains 1 man"),
        ("Blue pays 10 LP for Red paint", "Blue pays 10 LP for Red paint"),
        ("Blue and Red have yet to play", "Blue and you have yet to play"),
        ("Red must put 1 forward, and names none.", "You must put 1 forward, and name none."),
        ("Blue or Red has to choose", "Blue or you have to choose"),
        ("Blue, Red or Gold may pick", "Blue, you or Gold may pick"),
        ("Red, Blue or Gold may pick", "You, Blue or Gold may pick"),
        ("Reds beats Fred", "Reds beats Fred"),
        ("A ruling: “Red loses to Blue”", "A ruling: “Red loses to Blue”"),
    ],
)
def test_a_sentence_is_turned_to_its_reader(told, said):
    assert addressed(told, "Red") == said


def test_it_speaks_to_its_player_and_lists_their_games(bolt):
    page = bolt.visitor("Baker").open("/mine")

    assert "You have 4 territories still to claim from" in page.text
    assert "You beat Wolfpack" in page.text
    assert "Baker" not in page.html.select_one("[data-follow]").text
    assert "Your force of 21" in page.text
    assert page.visitor.client.get(page.html.img["src"]).mimetype == "image/svg+xml"


def test_a_player_who_loses_land_is_told_until_they_have_read_it(bolt):
    sokol, owners = bolt.visitor("Sokol"), bolt.book.replay().campaign.snapshot()
    land = next(
        t for t, owner in owners.owners.items() if owner == "Sokol" and t not in owners.seats
    )
    assert "Since you last looked" not in sokol.open("/mine").text

    bolt.bot(
        "Umpire",
        [
            {
                "event": "TerritoryAssigned",
                "territories": [land],
                "player": "Baker",
                "reason": "A raid",
            }
        ],
    )

    assert f"{land} from you" in sokol.open("/mine").text
    assert "Since you last looked" not in sokol.open("/mine").send("I have read these").text


def test_a_dispute_of_their_game_and_its_ruling_are_news(bolt):
    bolt.visitor("Baker").open("/game?game=g4").tap("dispute").send(
        "Send", new__roll="6", reason="Six"
    )
    assert "Baker disputes your game" in bolt.visitor("Wolfpack").open("/mine").text

    bolt.visitor("Umpire").open("/desk").tap("Baker: Six").send("Grant it", reason="Photo")
    assert "Upheld: “Photo”" in bolt.visitor("Baker").open("/mine").text


def test_a_question_is_answered_and_not_turned_down(bolt):
    bolt.visitor("Baker").open("/record/DisputeRaised").send(reason="May I use proxies?")
    desk = bolt.visitor("Umpire").open("/desk")
    assert "A question, sent on" in desk.text

    desk.tap("proxies").send("Answer, and close it", reason="Yes")

    assert "Answered: “Yes”" in (page := bolt.visitor("Baker").open("/mine")).text
    assert "Turned down" not in page.text


def test_a_save_says_what_came_of_it_and_leads_on(bolt):
    page = bolt.visitor("Baker").open("/record/LogisticsSpent").send(amount="7", note="Paint")

    assert page.html.select_one(".note.good > ul").text.strip() == "You pay 7 LP: Paint."
    assert page.tap("Next: Claim land").address.startswith("/record/TerritoryClaimed?")


def test_a_take_back_that_is_too_late_says_why_and_leads_to_a_dispute(bolt):
    page = bolt.visitor("Baker").open("/record/LogisticsSpent").send(amount="7")

    with time_machine.travel(dt.datetime.now() + dt.timedelta(minutes=20)):
        late = page.send("Take it back")

    assert "only your own entries of the last 15 minutes" in late.text
    assert late.tap("Dispute it instead").send("Send", void="true", reason="A slip").is_saved


@pytest.mark.parametrize(
    "asked",
    [
        {"target": "g4", "set": {"roll": 44}},
        {
            "events": [
                {
                    "event": "GamePlayed",
                    "id": "g9",
                    "player": "Baker",
                    "opponent": "Sokol",
                    "result": "win",
                    "roll": 44,
                }
            ]
        },
    ],
)
def test_nobody_can_ask_for_a_roll_that_no_die_shows(bolt, asked):
    outcome = bolt.book.submit(ledger.DisputeRaised(player="Baker", reason="Really", **asked))
    assert "cannot show 44" in outcome.error.message


def test_the_menu_has_a_few_verbs_and_folds_away_what_cannot_be_made(mid_play, serving):
    page = serving(mid_play("fallout-factions")).visitor("Tower Mob").open("/record")
    folded = page.html.details.extract().text

    assert [each.text for each in page.html.select("h2")] == ["Play", "Muster", "Put right"]
    assert "Test the explosives" in folded
    assert "Test the explosives" not in page.text
