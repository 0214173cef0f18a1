"""The organiser's page of house rules."""

import datetime as dt
import re

import pytest

import ledger
from tests.support import JARGON, row, table

PAGE = "/house-rules"


def options(club):
    return club.book.replay().campaign.options


@pytest.mark.parametrize("game", ["bolt-action", "custom", "fallout-factions", "malifaux"])
def test_it_has_every_option_and_switch_in_plain_words_and_stores_nothing_untouched(
    mid_play, serving, game
):
    club = serving(mid_play(game))
    ruleset, length = ledger.rule_set(game), len(club.book)
    page = club.visitor("Umpire").open("/desk").tap("House rules")
    named = {each["name"].partition(".")[0] for each in page.html.select("#form [name]")}
    assert set(ruleset.options.__struct_fields__) - named == {"rules_off"}
    assert set(page.options("on[]")) == {rule.id for rule in ruleset.rules if rule.waivable}
    for menu in page.html.select("select"):
        menu.extract()
    assert not re.search(r"[`{\[]|\w_\w|[a-z]\.[a-z]|[a-z][A-Z]", page.text)
    assert set(ruleset.options.headings.values()) <= {s.title for s in ruleset.sections}
    assert "nothing to save" in club.visitor("Umpire").open(PAGE).send().text
    assert len(club.book) == length


def test_a_number_and_a_switch_hold_from_now_on_and_players_can_read_them(bolt):
    page, before = bolt.visitor("Umpire").open(PAGE), table(bolt.book.replay(), "standings")
    on = [rule for rule in page.options("on[]") if rule != "claim.adjacent"]
    saved = page.send(lp_win="300", on=on)
    assert (options(bolt).lp_win, options(bolt).rules_off) == (300, ("claim.adjacent",))
    assert table(bolt.book.replay(), "standings") == before
    player = bolt.visitor("Baker")
    for read in player.open(PAGE), player.open("/index.html"):
        assert "Logistics Points for a win: 300, instead of 250." in read.text
        assert "The club allows this: claiming land that does not join up" in read.text
    for told in saved, player.open("/pages/rulings.html"):
        assert "“Logistics Points for a win” becomes 300" in told.text
        assert not re.search("lp_win|claim.adjacent", told.text)
        assert not JARGON.search(saved.text)
    assert player.post(PAGE, {"_key": player.key(), "lp_win": "900"}).status == 403


def test_a_currency_and_its_reward_are_added_in_one_save(bolt):
    typed = {"accounts__0__name": "glory", "accounts__0__value": "2", "rewards__0__amount": "1"}
    page = bolt.visitor("Umpire").open(PAGE).send(**typed, rewards__0__account="+")
    assert options(bolt).accounts == {"glory": 2}
    assert [each.in_words() for each in options(bolt).rewards] == ["1 glory for a win"]
    assert "A reward pays glory. Add that currency" in page.send(accounts__0__name="").text
    page.send(accounts__0__name="", rewards__0__amount="")
    assert (options(bolt).accounts, options(bolt).rewards) == ({}, ())


def test_from_the_start_is_a_ruling_that_replaces_an_earlier_change(bolt):
    umpire, wins = bolt.visitor("Umpire"), row(bolt.book.replay(), "standings", player="Baker")
    page = umpire.open(PAGE).send(lp_win="260").send(lp_win="300", **{"from": "start"})
    assert options(bolt).lp_win == 260
    assert f"LP {wins['lp']} → {wins['lp'] + 50 * wins['wins']}" in page.text
    assert "lp_win" not in page.text
    page.send("Store")
    assert (options(bolt).lp_win, bolt.book.replay().event(1).options["lp_win"]) == (300, 300)


def test_another_organisers_change_meanwhile_is_kept(bolt):
    page = bolt.visitor("Umpire").open(PAGE)
    bolt.book.append(ledger.OptionChanged(option="lp_loss", value=100))
    page.send(lp_win="300")
    assert (options(bolt).lp_win, options(bolt).lp_loss) == (300, 100)


@pytest.mark.parametrize("typed", ["", "many", "-1"])
def test_a_bad_number_comes_back_marked_with_all_that_was_typed(bolt, typed):
    page = bolt.visitor("Umpire").open(PAGE).send(lp_win=typed, lp_draw="7", accounts__0__name="x")
    assert page.html.select_one("[aria-invalid]")["name"] == "lp_win"
    assert (page.options("lp_draw"), page.options("accounts.0.name")) == (["7"], ["x"])
    assert options(bolt).lp_draw == 200


def test_every_other_way_to_the_options_leads_here(bolt):
    umpire = bolt.visitor("Umpire")
    assert umpire.open("/record").tap("Change a house rule").address == PAGE
    start = umpire.open("/entries/1")
    assert not start.html.select('[name^="new.options"]')
    assert start.tap("Change the house rules").address == PAGE


@pytest.fixture
def league(serving, tmp_path):
    """Red has beaten Blue, for 3 points and 1 glory, and was given 2 glory more."""
    club = serving(tmp_path / "league.db")
    club.visitor("Umpire").open("/").send("Start it", rules="custom", name="L", weeks="none")
    club.bot("Umpire", [{"event": "PlayerJoined", "player": name} for name in ("Red", "Blue")])
    add_currency(club, "glory", 2)
    win = {"event": "GamePlayed", "player": "Red", "opponent": "Blue", "result": "win"}
    prize = {"player": "Red", "account": "glory", "amount": 2, "reason": "Painted"}
    club.bot("Umpire", [win, {"event": "BalanceAdjusted", **prize}])
    assert red(club) == (9, {"glory": 3})
    return club


def add_currency(club, name, worth):
    at, reward = len(options(club).accounts), f"rewards__{len(options(club).rewards)}__"
    typed = {f"accounts__{at}__name": name, f"accounts__{at}__value": str(worth)}
    typed |= {reward + "amount": "1", reward + "account": "+"}
    return club.visitor("Umpire").open(PAGE).send(**typed)


def red(club):
    line = row(club.book.replay(), "standings", player="Red")
    return line["score"], line["accounts"]


def without(page, rule):
    return [each for each in page.options("on[]") if each != rule]


def test_two_tabs_change_only_what_each_touched(league):
    one, other = (league.visitor("Umpire").open(PAGE) for _ in range(2))
    saved = one.send(rewards__0__amount="4", on=without(one, "balance.funds"))
    assert "the rule “A debit that leaves" in saved.text
    assert "The club pays 4 points for a win (was 3)" in saved.text
    add_currency(league, "fame", 1)
    other.send(rewards__1__amount="2", on=without(other, "campaign.ended"))
    assert [reward.amount for reward in options(league).rewards] == [4, 2, 1, 1]
    assert options(league).rules_off == ("balance.funds", "campaign.ended")
    assert options(league).accounts == {"glory": 2, "fame": 1}


@pytest.mark.parametrize("repointed", [{}, {"rewards__2__account": "+"}])
def test_a_currency_that_is_renamed_keeps_its_balances(league, repointed):
    page = league.visitor("Umpire").open(PAGE).send(accounts__0__name="renown", **repointed)
    assert "the currency renown takes the place of glory" in page.text
    page.send("Store")
    assert red(league) == (9, {"renown": 3})
    assert options(league).rewards[2].account == "renown"
    assert not league.book.replay().findings


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"accounts__0__value": "1"}, "Red from 9 to 6"),
        ({"accounts__0__name": "", "rewards__2__amount": ""}, "Red has 3"),
    ],
)
def test_what_a_change_takes_away_is_said_first(league, typed, told):
    page = league.visitor("Umpire").open(PAGE).send(**typed)
    assert told in page.text
    assert red(league) == (9, {"glory": 3})


def test_only_what_was_touched_is_backdated(league):
    add_currency(league, "fame", 5)
    page = league.visitor("Umpire").open(PAGE).send(rewards__0__amount="4", **{"from": "start"})
    assert "From the start, the club pays 4 points for a win (was 3)" in page.text
    page.send("Store")
    assert red(league) == (10, {"glory": 3, "fame": 0})
    assert [reward.amount for reward in options(league).rewards] == [4, 1, 1, 1]
    assert not league.book.replay().findings


def test_a_backdated_reward_takes_its_currency_with_it(league):
    add_currency(league, "fame", 5)
    page = league.visitor("Umpire").open(PAGE).send(rewards__3__amount="2", **{"from": "start"})
    page.send("Store")
    assert red(league) == (19, {"glory": 3, "fame": 2})
    assert not league.book.replay().findings


def test_a_bad_amount_is_told_by_its_row(league):
    page = league.visitor("Umpire").open(PAGE).send(rewards__2__amount="lots")
    assert "The amount in row 3: " in page.text


def test_a_league_has_no_map_and_no_weeks(league):
    umpire, player = league.visitor("Umpire"), league.visitor("Red")
    pages = [umpire.open(address) for address in (PAGE, "/desk", "/record", "/index.html")]
    for page in (*pages, player.open("/mine"), player.open(PAGE)):
        words = page.text.replace(
            "Played in weeks. Without them, a game may have any date, and no claim lapses.", ""
        )
        found = re.findall(
            r"(?i).{0,30}\b(?:territor|claim|land\b|map pic|week \d|each week|the week).{0,30}",
            words,
        )
        assert not found, page.address


def test_a_features_score_is_picked_from_the_maps_features(mid_play, serving):
    page = serving(mid_play("custom")).visitor("Umpire").open(PAGE)
    assert "town" in [each["value"] for each in page.html.select('[name$="score.0.name"] option')]


def test_a_clock_that_would_close_weeks_at_once_is_asked_about(serving, tmp_path):
    club, start = serving(tmp_path / "late.db"), str(dt.date.today() - dt.timedelta(days=30))
    umpire = club.visitor("Umpire")
    umpire.open("/").send("Start it", rules="custom", name="L", start=start, weeks="hand")
    assert "so it closes at once" in umpire.open(PAGE).send(auto_close="true").text
    assert len(club.book) == 1


def test_a_rename_that_another_change_has_overtaken_is_not_stored(league):
    renaming = league.visitor("Umpire").open(PAGE).send(accounts__0__name="renown")
    assert league.visitor("Umpire").open(PAGE).send(rewards__0__amount="4").is_saved
    known = len(league.book)

    assert "Make your change again" in renaming.send("Store").text
    assert len(league.book) == known


def test_a_page_from_before_a_rename_says_so(league):
    stale = league.visitor("Umpire").open(PAGE)
    league.visitor("Umpire").open(PAGE).send(accounts__0__name="renown").send("Store")

    assert "glory has been renamed or removed" in stale.send(rewards__2__amount="6").text
