"""Every kind of event, from a stranger, the wrong player and the right one."""

import datetime as dt

import pytest
from werkzeug.datastructures import MultiDict

import ledger
from tests.campaign_web.specimens import ORGANISERS_ALONE, specimens

GAMES = ("bolt-action", "custom", "fallout-factions", "malifaux")


def as_form(value, name=""):
    """The controls that a form would have for these fields."""
    if isinstance(value, dict):
        pairs = value.items()
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        pairs = enumerate(value)
    elif isinstance(value, list):
        return [(f"{name}[]", str(item)) for item in value]
    else:
        return [(name, str(value))]
    return [pair for key, item in pairs for pair in as_form(item, f"{name}.{key}".lstrip("."))]


def by_form(club, name, event):
    visitor, fields = club.visitor(name), {**event}
    form = MultiDict([*as_form(fields), ("_key", visitor.key() if name else "none")])
    address = f"/record/{form.pop('event')}"
    if event["event"] == "GameConfirmed":
        if name and name != event["player"]:
            # Its form has no such control: a confirmation is always the visitor's own.
            address = f"/record/GameConfirmed?game={event['game']}&player={event['player']}"
        elif name:
            address = f"/game?game={event['game']}"
    return visitor.client.post(address, data=form).status_code


def by_api(club, name, event):
    return club.bot(name, [event]).status_code


@pytest.mark.slow
@pytest.mark.parametrize("send", [by_form, by_api])
@pytest.mark.parametrize("game", GAMES)
def test_each_event_is_only_its_own_players_to_write(game, send, mid_play, serving):
    club = serving(mid_play(game))
    right, wrong, events = specimens(club)
    assert set(events) == {kind.__name__ for kind in club.book.ruleset.event_types}
    for name, event in events.items():
        known = len(club.book)
        assert (name, send(club, None, event)) == (name, 401)
        assert (name, send(club, wrong, event)) == (name, 403)
        assert len(club.book) == known
        if name in ORGANISERS_ALONE:
            assert (name, send(club, right, event), len(club.book)) == (name, 403, known)
        # Out of its place in a game, the rules may refuse it. They are asked only of its owner.
        status = send(club, "Umpire" if name in ORGANISERS_ALONE else right, event)
        assert status in (200, 201, 303, 409, 422), name
        if len(club.book) > known:
            assert club.last.by == ("Umpire" if name in ORGANISERS_ALONE else right)
            club.book.void(known + 1, "To try the next")


SPEND = {"event": "LogisticsSpent", "player": "Baker", "amount": 5}


@pytest.mark.parametrize(
    "extra",
    [{"date": "2020-01-01"}, {"before": 9}, {"waive": ["balance.funds"], "note": "Mine"},
     {"ruling": 3}, {"by": "Umpire"}],
    ids=lambda extra: next(iter(extra)),
)  # fmt: skip
def test_a_player_sets_nothing_that_is_set_for_them(bolt, extra):
    known = len(bolt.book)
    assert by_api(bolt, "Baker", SPEND | extra) == 403
    by_form(bolt, "Baker", SPEND | extra)
    assert not any(type(e).__name__ == SPEND["event"] for e in bolt.book.history.events[known:])


def test_a_hidden_field_or_an_address_cannot_reach_another_s_roster(bolt):
    wolfpack, known = bolt.visitor("Wolfpack"), len(bolt.book)
    form = {"_key": wolfpack.key(), "unit": "Captain"}
    assert wolfpack.post("/record/UnitDisbanded?player=Baker", form).status == 403
    assert wolfpack.post("/record/UnitDisbanded", {**form, "player": "Baker Company"}).status == 403
    report = {**form, "unit.0.unit": "Captain", "unit.0.player": "Baker"}
    assert not wolfpack.post("/record/ExperienceEarned?game=g4", report).is_saved
    assert len(bolt.book) == known


def test_all_or_none_of_a_list_is_stored(bolt):
    known = len(bolt.book)
    assert bolt.bot("Baker", [SPEND, {**SPEND, "player": "Volga"}]).status_code == 403
    assert bolt.bot("Baker", [SPEND, {**SPEND, "amount": 9999}]).status_code == 422
    assert len(bolt.book) == known


@pytest.mark.parametrize("page", ["/desk", "/desk/links", "/desk/backup.db", "/play/thread"])
def test_the_desk_is_the_organisers(bolt, page):
    statuses = [
        bolt.visitor(name).client.get(page).status_code for name in (None, "Baker", "Umpire")
    ]
    assert statuses == [401, 403, 200]


def test_a_player_takes_back_only_a_new_entry_of_their_own(bolt, monkeypatch):
    def voids(name):
        return by_api(bolt, name, {"event": "EventVoided", "target": spent, "reason": "A slip"})

    spent = bolt.bot("Baker", [SPEND]).json["position"]
    assert voids("Wolfpack") == 403
    with monkeypatch.context() as patch:
        patch.setattr("ledger.write.take_backs.TIME_TO_UNDO", dt.timedelta(0))
        assert voids("Baker") == 403
    assert voids("Baker") == 201


def test_a_game_cannot_be_taken_back_once_it_is_confirmed_or_built_on(bolt):
    game = {
        "event": "GamePlayed",
        "player": "Volga",
        "opponent": "Baker",
        "result": "win",
        "roll": 4,
        "rematch": True,
    }
    for answer in ({"event": "GameConfirmed"}, {"event": "TerritoryClaimed", "territories": [3]}):
        saved, volga = bolt.bot("Volga", [game]).json["position"], bolt.visitor("Volga")
        answer |= {"game": bolt.last.id, "player": "Baker"}
        assert bolt.bot("Baker", [answer]).status_code == 201
        assert volga.post(f"/entries/{saved}/undo", {"_key": volga.key()}).status == 403
        assert bolt.book.replay().status(saved) is ledger.Status.APPLIED
