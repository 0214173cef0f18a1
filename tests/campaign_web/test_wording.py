"""No page, and no answer to a bot, speaks the terminal's language."""

import io
import re
from urllib.parse import urljoin

import pytest

import ledger
import projections
from ledger.rulebook import GameOpening, say
from tests.simulations import simulated
from tests.support import BOARD, JARGON, replayed

GAME = "- GamePlayed: {id: g1, player: Red, opponent: Blue, result: win, roll: 2}"


def jargon_on_the_pages(visitor, start):
    """Follows every link, to one page of each kind and a few entries."""
    waiting, kinds, found = [start], {}, set()
    while waiting:
        page = visitor.open(waiting.pop())
        found |= {page.text[max(m.start() - 60, 0) : m.end()] for m in JARGON.finditer(page.text)}
        for link in page.html.select("a[href]"):
            address = urljoin(page.address, link["href"]).partition("#")[0]
            kind = re.sub(r"\d+|\?.*", "", address)
            seen = kinds.setdefault(kind, set())
            if (
                address not in seen
                and len(seen) < 2
                and not re.search(r"\.(db|png|txt|svg)$", kind)
            ):
                seen.add(address)
                waiting.append(address)
    assert len(kinds) > 15
    return found


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bolt-action", "fallout-factions", "malifaux"])
def test_no_page_of_a_campaign_with_rulings_has_any(game, tmp_path, serving):
    events, correction = simulated(game.replace("-", "_"), seed=1)
    club = serving(tmp_path / "club.db")
    club.book.append(*events)
    first = next(event for event in events if isinstance(event, GameOpening))
    club.book.append(
        ledger.DisputeRaised(player=first.player, target=first.id, void=True, reason="No")
    )
    club.book.append(correction, settle="stand")
    club.book.void(first.id, "Never played", settle="leave")
    for name in (first.player, "Umpire"):
        assert jargon_on_the_pages(club.visitor(name), "/") == set()


@pytest.mark.parametrize("game", ["bolt-action", "fallout-factions", "malifaux"])
def test_no_sentence_of_a_demo_has_any(game, demos):
    replay = ledger.replay(demos / game / "mid-play.db")
    wording, entries = (
        projections.Wording(replay),
        [projections.entry(replay, at) for at in replay.positions],
    )
    told = [text for entry in entries for text in (entry.summary, *entry.effects)]
    told += [row.what for row in projections.due.with_references(replay)]
    assert [text for text in map(wording, told) if JARGON.search(text)] == []


def test_a_game_is_called_what_its_reader_would_call_it():
    replay = replayed(BOARD, GAME)
    message = say("{} is over. See {}.", *[replay.campaign.games["g1"]] * 2)
    assert message == "g1 is over. See g1."
    worded = [
        projections.Wording(replay, **how)(message).partition(" is")[0]
        for how in ({}, {"reader": "Red"}, {"reader": "Blue"}, {"here": "g1"})
    ]
    games = ["The game between Red and Blue", "Your game against Blue", "Your game against Red"]
    assert worded == [*games, "This game"]


def test_a_name_that_looks_like_jargon_is_left_alone():
    odd = BOARD.replace("Red", "'g1 {0} event 3'")
    replay = replayed(odd, GAME.replace("Red", "'g1 {0} event 3'"))
    what = projections.due.with_references(replay)[0].what
    assert projections.Wording(replay, "Blue")(what).startswith(
        "g1 {0} event 3 has 2 territories still to claim from your game, by Sunday 19"
    )


def test_a_refusal_links_the_game_that_it_is_about(bolt):
    form = bolt.visitor("Baker").open("/record/TerritoryClaimed?game=g4")
    address, data = form.address, {"_key": form.visitor.key(), "territories": "1, 2, 3, 4, 5, 6, 7"}
    link = form.visitor.post(address, data).html.select_one(".error a[href^='/game']")
    assert (link.text, link["href"]) == ("your game against Wolfpack", "/game?game=g4")


@pytest.mark.parametrize(
    "event",
    [
        {"event": "LogisticsSpent", "player": "Baker", "amount": 1, "date": "5/6/2019"},
        {"event": "TerritoryClaimed", "game": "g4", "player": "Baker", "territories": "1-20"},
        {"event": "EventAmended", "target": "g1", "set": {"result": "draw"}, "reason": "Photo"},
    ],
    ids=lambda event: event["event"],
)
def test_a_bot_is_told_of_no_option_or_id(bolt, event):
    answer = bolt.bot("Umpire", [event])
    said = [answer.json["error"], *(each["message"] for each in answer.json.get("findings", ()))]
    assert answer.status_code in (400, 409, 422)
    assert not re.search(r"--\w|\bg\d|event \d", " ".join(said))


@pytest.mark.parametrize("content", [b"\0\1\2", b"\xff\xfe\0", b"a,b\n1,2\n", b"1,2,3\n2,1\n3,1\n"])
def test_a_file_that_cannot_be_read_gets_advice_that_suits_a_page(bolt, content):
    baker = bolt.visitor("Baker")
    page = baker.post("/upload", {"_key": baker.key(), "file": (io.BytesIO(content), "list")})
    assert (page.status, JARGON.findall(page.text)) == (400, [])
