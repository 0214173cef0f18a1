"""What the club's chat is told, once, and whatever its service does."""

import datetime as dt
import re
import threading
import time

import pytest
import time_machine

import ledger
import projections
from campaign_web.chores import chats
from ledger.hosting import Backups, Channels, local_time, restore
from rules.bolt_action import TerritoryAssigned, WeekClosed
from tests.campaign_web.chats import SERVICES, Chat, Discord, Ntfy, Slack

PAGE = "/desk/upkeep"
GAME = {"event": "GamePlayed", "player": "Volga", "opponent": "Maple", "result": "win", "roll": 4}


@pytest.fixture
def chat(monkeypatch):
    """Starts a stand-in. The real services are unknown meanwhile, so none can be sent to."""
    started = []
    monkeypatch.setattr(chats, "SERVICES", [])

    def start(kind=Discord):
        started.append(made := kind())
        chats.SERVICES.extend([made.as_service()] if kind.name else [])
        return made

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def clock(bolt):
    """Held before the hour of the reminder."""
    morning = local_time(bolt.book.replay()).replace(hour=1)
    with time_machine.travel(morning.timestamp(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def discord(bolt, chat, clock):
    Channels(bolt.book).add((made := chat()).address)
    return made


def tell(club):
    club.app.extensions["chores"].tell_the_club()


def dispute(club, reason):
    raised = {"event": "DisputeRaised", "player": "Baker", "target": "g4", "reason": reason}
    assert club.bot("Baker", [raised]).status_code == 201


def test_the_desk_takes_a_known_service_tests_it_and_removes_it(bolt, chat, clock):
    known, unknown, page = chat(), chat(Chat), bolt.visitor("Umpire").open(PAGE)
    assert page.send("Tell this chat", address=unknown.address).status == 400
    tested = page.send("Tell this chat", address=known.address).send("Send a test")
    assert ("The test was sent" in tested.text, "secret-hook" in tested.response.text) == (
        True,
        False,
    )
    tell(bolt)
    assert known.heard == ["This chat will hear the news of The Autumn Offensive."]
    tested.send("Remove")
    bolt.bot("Volga", [GAME])
    tell(bolt)
    assert (known.requests, unknown.requests, bolt.visitor("Baker").open(PAGE).status) == (
        1,
        0,
        403,
    )


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://discord.com/api/webhooks/1/a-B_c", "Discord"),
        ("https://hooks.slack.com/services/T0/B0/x", "Slack"),
        ("https://ntfy.sh/our-club", "ntfy"),
        ("https://ntfy.sh.club.test/our-club", None),
        ("https://ntfy.sh@club.test/our-club", None),
        ("http://ntfy.sh/our-club", None),
    ],
)
def test_a_service_is_known_by_its_whole_address(address, name):
    """Only the patterns are tried. Nothing is sent."""
    assert [s.name for s in SERVICES if re.fullmatch(s.address, address)] == [name] * bool(name)


def test_an_address_in_a_ledger_from_elsewhere_is_not_sent_to(bolt, chat, clock):
    Channels(bolt.book).add((unknown := chat(Chat)).address)
    bolt.bot("Volga", [GAME])
    tell(bolt)
    assert unknown.requests == 0


def test_one_write_is_one_notice_and_only_news_is_told(bolt, discord):
    bolt.bot("Baker", [{"event": "LogisticsSpent", "player": "Baker", "amount": 1}])
    bolt.bot("Volga", [GAME, GAME | {"opponent": "Sokol"}])
    bolt.book.append(TerritoryAssigned(player="Baker", territories=("6",), reason="A duel"))
    dispute(bolt, "It was a draw")
    bolt.book.append(ledger.RulingMade(dispute=len(bolt.book), reason="It stands"))
    tell(bolt)
    games, capture, complaint, ruling = discord.heard
    assert ("Volga beats Maple" in games, "Volga beats Sokol" in games) == (True, True)
    assert "Maple has yet to confirm" in games
    assert (capture, ruling) == ("Baker takes 6 from Wolfpack.", "A ruling: It stands")
    assert "It was a draw" in complaint


def test_a_reminder_comes_once_on_the_last_day_and_the_bulletin_at_the_close(bolt, discord, clock):
    now = local_time(bolt.book.replay())
    clock.move_to((now.replace(hour=10) + dt.timedelta(6 - now.weekday())).timestamp())
    tell(bolt), tell(bolt)
    bolt.book.append(WeekClosed(week=2))
    tell(bolt)
    reminder, bulletin = discord.heard
    assert reminder.startswith(
        "Today is the last day for these:\nBaker has 4 territories still to claim"
    )
    assert bulletin.startswith("The Autumn Offensive: Week 2")


def test_the_club_hears_whose_pick_it_is(mid_play, serving, chat):
    club, ntfy = serving(mid_play("malifaux")), chat(Ntfy)
    Channels(club.book).add(ntfy.address)
    row = projections.due(club.book.replay())[0]
    fields = {name: values[0] for name, values in row.choices.items()} | row.entries[0]
    club.book.submit(ledger.Draft(row.event, fields))
    tell(club)
    (turn,) = ntfy.heard
    assert turn == projections.due(club.book.replay())[0].what


@pytest.mark.parametrize("kind", [Discord, Slack, Ntfy])
def test_users_text_stays_text_and_a_long_notice_fits(bolt, chat, clock, kind):
    Channels(bolt.book).add((service := chat(kind)).address)
    words = "@everyone <!channel> <@1> [a](https://club.test) club.test " + "🎲&" * 200
    bolt.book.append(
        *(ledger.DisputeRaised(player="Baker", reason=f"{n} {words}") for n in range(15))
    )
    tell(bolt)
    (heard,) = service.heard
    assert not re.search(r"@\w|://|club\.test", heard)
    assert heard.endswith("…")
    assert kind is Ntfy or not re.search(r"(?<!\\)<", heard)


def test_slack_is_told_one_a_second(bolt, chat, clock):
    Channels(bolt.book).add((slack := chat(Slack)).address)
    dispute(bolt, "One"), dispute(bolt, "Two")
    for heard in (1, 2):
        tell(bolt)
        assert len(slack.heard) == slack.requests == heard
        clock.shift(1.01)


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        ((429, {}, '{"retry_after": 40.5}'), 40),
        ((429, {"Retry-After": "20"}, ""), 19),
        ((503, {}, ""), 1),
        ((302, {"Location": "/elsewhere"}, ""), 1),
    ],
)
def test_notices_wait_as_long_as_is_asked_and_the_desk_says_so(
    bolt, discord, clock, answer, seconds
):
    discord.answers.append(answer)
    dispute(bolt, "One"), dispute(bolt, "Two")
    tell(bolt)
    clock.shift(seconds)
    tell(bolt)
    assert discord.requests == 1
    assert "Its notices wait" in bolt.visitor("Umpire").open("/desk").text
    clock.shift(2)
    tell(bolt)
    assert [("One" in each, "Two" in each) for each in discord.heard] == [(1, 0), (0, 1)]
    assert "Its notices wait" not in bolt.visitor("Umpire").open("/desk").text


def test_a_webhook_that_was_deleted_is_left_alone(bolt, discord, clock):
    discord.answers.append((404, {}, ""))
    dispute(bolt, "One")
    tell(bolt)
    clock.shift(3000)
    tell(bolt)
    assert (discord.requests, "Give it a new one" in bolt.visitor("Umpire").open("/desk").text) == (
        1,
        True,
    )


def test_a_slow_service_holds_up_no_write_and_a_second_server_repeats_nothing(
    bolt, discord, serving
):
    other = serving(bolt.location)
    dispute(bolt, "One")
    discord.is_open.clear()
    (sending := threading.Thread(target=tell, args=[bolt])).start()
    while not discord.requests and sending.is_alive():
        time.sleep(0.01)
    dispute(bolt, "Two")
    tell(other)
    assert (discord.requests, discord.heard) == (1, [])
    discord.is_open.set()
    sending.join()
    tell(other), tell(serving(bolt.location))
    assert len(discord.heard) == 2


def test_a_restored_ledger_does_not_tell_its_past_again(bolt, discord):
    older = Backups(bolt.book).make()
    dispute(bolt, "One")
    tell(bolt)
    newer = restore(older, bolt.location).kept_as
    tell(bolt)
    restore(newer, bolt.location)
    tell(bolt)
    dispute(bolt, "Two")
    tell(bolt)
    assert ["Two" in each for each in discord.heard] == [False, True]


def test_any_other_address_gets_json_from_when_it_was_given(bolt, serving, chat, clock):
    other = chat(Chat)
    club = serving(bolt.location, notify=[other.address])
    tell(club)
    club.bot("Volga", [GAME])
    tell(club)
    (heard,) = other.heard
    assert (heard["position"], heard["text"].splitlines()[0]) == (51, "Volga beats Maple")
    assert b"secret-hook" not in club.location.read_bytes()
