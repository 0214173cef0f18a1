"""Whatever is sent gets a page or a JSON error, and people's text stays text."""

import io
import random
import re

import pytest
from werkzeug.datastructures import MultiDict

import ledger

GAMES = ("bolt-action", "custom", "fallout-factions", "malifaux")
ODD = [
    "", " ", "0", "-1", "1", "2", "g1", "g4", "Baker", "true", "9" * 5000, "1e999", "٣", "²",
    "\x00", "a,b", "[", "{}", "[[1]]", '{"a": 1}', "[" * 3000, "*a", "!!python/none x",
    "@army.yaml", "0001-01-01", "9999-12-31", "2026-02-30", "week:0", "week:99", "<b>",
    "x" * 20_000, "\u202e",
]  # fmt: skip
ODD_JSON = [*ODD, None, True, -1, 10**30, 1.5, [], {}, [[]], [None], {"": {}}, [{"event": 1}]]
ROUNDS = 6


def addresses(club):
    names = [kind.__name__ for kind in club.book.ruleset.event_types]
    replay = club.book.replay()
    player, game = next(iter(replay.campaign.players)), [*replay.campaign.games, "g1"][-2:][0]
    return [
        *(f"/record/{name}?player={player}&game={game}" for name in names),
        *(f"/entries/{at}" for at in (1, 2, 3, len(club.book), 0, 10**30)),
        f"/game?game={game}", "/entries/2/undo", "/desk/disputes/1", "/desk/ruling",
        "/play/thread", "/play/result", "/upload", "/start", "/start/map", "/start/map/save",
        "/start/map/picture", "/results", "/desk/next-season", "/desk/links",
    ]  # fmt: skip


def spoilt(page, dice):
    """The page's own controls, some with odd values, and some under odd names."""
    controls = page.html.select("main :is(input, select, textarea, button)[name]")
    form = MultiDict(
        {each["name"]: each.get("value") or "1" for each in controls if dice.random() < 0.7}
    )
    names = [
        *form,
        "player",
        "game",
        "events",
        "answer",
        "new",
        "unit",
        "take",
        "drawn",
        "_waive",
        "_ask",
    ]
    for name in dice.sample(names, 2):
        form[name + dice.choice(["", "", "", "[]", ".0", ".a.b", ".0.$key"])] = dice.choice(ODD)
    return form


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_no_form_breaks_on_odd_values(game, mid_play, serving):
    club, dice = serving(mid_play(game)), random.Random(1)
    statuses, player = set(), next(iter(club.book.replay().campaign.players)).name
    visitors = [club.visitor(player), club.visitor("Umpire")]
    for address in addresses(club):
        visitor = dice.choice(visitors)
        page = visitor.open(address)
        for _ in range(ROUNDS):
            form = spoilt(page, dice)
            form["_key"] = visitor.key()
            statuses.add(visitor.client.post(address, data=form).status_code)
    assert {303, 400, 403} <= statuses <= {200, 302, 303, 307, 400, 401, 403, 404, 405, 422, 429}
    assert ledger.verify(club.location)


@pytest.mark.parametrize("game", GAMES)
def test_no_event_of_odd_values_breaks_the_api(game, mid_play, serving):
    club, dice = serving(mid_play(game)), random.Random(1)
    client, token = club.app.test_client(), {"Authorization": f"Bearer {club.token('Umpire')}"}
    for kind in [*club.book.ruleset.event_types] * ROUNDS:
        fields = (f.name for f in ledger.fields_of(kind) if f.required or dice.random() < 0.1)
        event = {"event": kind.__name__, **{name: dice.choice(ODD_JSON) for name in fields}}
        answer = client.post("/api/events", json=[event], headers=token)
        assert answer.status_code == 201 or (answer.status_code < 500 and answer.json["error"])


@pytest.mark.parametrize(
    "body",
    [b"", b"{}", b"[]", b"[1]", b"[{}]", b"\xff", b"[" * 9999, b'[{"event": "\\ud800"}]'],
    ids=range(8),
)
def test_a_body_that_is_no_list_of_events_gets_a_json_error(bolt, body):
    token = {"Authorization": f"Bearer {bolt.token('Baker')}"}
    answer = bolt.app.test_client().post("/api/events", data=body, headers=token)
    assert (answer.status_code, bool(answer.json["error"])) == (400, True)


@pytest.mark.slow
def test_no_address_breaks_on_an_odd_query(bolt):
    client = bolt.visitor("Baker").client
    asked = [
        ("/mine", "saved"), ("/game", "game"), ("/find", "player"), ("/find", "ruling"),
        ("/api/tables/map", "until"), ("/api/tables/map", "known_at"),
        ("/record/TerritoryClaimed?game=g4", "take"), ("/record/ExperienceEarned", "game"),
        ("/record/RecruitRolled", "using[]"), ("/record/GamePlayed", "roll.a"),
    ]  # fmt: skip
    for address, name in asked:
        path, _, query = address.partition("?")
        for value in ODD:
            values = {**dict(re.findall("(.+)=(.+)", query)), name: value}
            assert client.get(path, query_string=values).status_code < 500
    for path in (
        "/join/²",
        "/pages/..%2f..%2fcli.py",
        "/static/../app.py",
        "/api/tables/x",
        "/api/x",
    ):
        assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01", b"PK\x03\x04", b"<roster", b"- a: [", b"a,b\n1,2"]
)
def test_a_file_that_is_no_roster_says_so(bolt, content):
    baker = bolt.visitor("Baker")
    page = baker.post("/upload", {"_key": baker.key(), "file": (io.BytesIO(content), "army.rosz")})
    assert (page.status, "Nothing was saved" in page.text) == (400, True)


def test_an_upload_past_its_limit_is_refused(bolt):
    baker = bolt.visitor("Baker")
    page = baker.post(
        "/upload", {"_key": baker.key(), "file": (io.BytesIO(bytes(21 * 10**6)), "a")}
    )
    assert (page.status, "20 MB" in page.text) == (413, True)


@pytest.mark.parametrize(
    "name", ['<script>alert("x")</script>', "=1+1", '" onfocus="x', "{{ 7*7 }}", "a/b?c#d&e"]
)
def test_a_name_stays_text_on_every_page(bolt, name):
    umpire = bolt.visitor("Umpire")
    assert umpire.open("/record/PlayerJoined").send(player=name, capital="60").is_saved
    player = bolt.visitor(name)
    saved = player.open("/record/GamePlayed").send(
        opponent="Baker", result="win", roll="3", note=name
    )
    disputed = (
        player.open("/game?game=g5").tap("That is wrong").send("Send", void="true", reason=name)
    )
    pages = [
        saved, disputed, disputed.tap("Claim land"), disputed.tap("Your statement"),
        bolt.visitor("Baker").open("/record/GamePlayed"), umpire.open("/index.html"),
        umpire.open("/desk").tap(f"{name}: {name}"),
        umpire.open("/desk/links").send("A new link for"),
    ]  # fmt: skip
    for page in pages:
        assert name in page.text
        assert not page.html.select("[onfocus]")
        assert not [script for script in page.html.select("script") if "alert" in script.text]
    assert name in [row["player"] for row in umpire.client.get("/api/tables/standings").json]
