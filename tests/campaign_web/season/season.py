"""A club's season in any game: the battles that happen, and the ways in which they are told."""

import datetime as dt
import json
import random
import re
from collections import Counter
from dataclasses import dataclass, field

import time_machine

import ledger
import projections
from rules.territory import ClaimReopened
from tests.campaign_web.season import checks
from tests.campaign_web.season.members import ORGANISER, Member
from tests.campaign_web.visiting import Club

MONDAY = dt.date(2027, 1, 4)
PLAYERS = ("Red", "Blue", "Green", "Gold")


@dataclass
class Battle:
    id: str
    round: int
    day: dt.date
    player: Member
    """Who tells of it first."""
    opponent: Member
    winner: Member
    facts: dict = field(default_factory=dict)

    @property
    def sides(self):
        return self.player, self.opponent

    def other(self, member):
        return self.opponent if member is self.player else self.player

    def told_by(self, member, *, wrongly=False):
        result = "win" if (member is self.winner) != wrongly else "loss"
        return {"opponent": self.other(member).name, "result": result, **self.facts}


def _offers(form, name, value):
    control = form.html.find(attrs={"name": name})
    return control and (control.get("type") != "radio" or value in form.options(name))


class Season:
    """A game's own season gives its `opening`, and what is done before and after a battle."""

    days = (1,)
    """The days of the week on which the club meets, from Monday as 0."""
    ways = (
        "both_report",
        "send_twice",
        "put_right",
        "take_back",
        "dispute",
        "lose_sign_in",
        "use_a_bot",
    )
    expected = ("resent: replace", "resent: add", "ruling", "trespass", "tap", "forgotten")
    """What must occur in any run, besides each of the `ways`."""
    likely = ("duplicate: another",)
    """What most long runs come upon."""

    def __init__(self, folder, seed):
        self.folder, self.dice = folder, random.Random(seed)
        self.truth, self.late, self.deck = [], [], []
        self.secrets, self.authors, self.occurred = {}, {}, Counter()

    def run(self, weeks):
        with time_machine.travel(dt.datetime.combine(MONDAY, dt.time(12), dt.UTC)) as self.clock:
            self.truth += self.opening(weeks)
            self.club = Club(self.folder / "club.db")
            with self.club.book:
                self.club.book.import_files(self._journal("opening.json"))
                self.players = [Member(self, name) for name in PLAYERS]
                self.umpire, self.stranger = Member(self, ORGANISER), Member(self, None)
                self.begin_week(1)
                for week in range(1, weeks + 1):
                    self._play_week(week, is_last=week == weeks)
        missing = {*self.ways, *self.expected} - set(+self.occurred)
        assert not missing, f"These never happened: {missing}"

    @property
    def now(self):
        return self.club.book.replay()

    @property
    def today(self):
        return dt.datetime.now(dt.UTC).date()

    def happened(self, event, /, **fields):
        """Adds a line to the clean journal."""
        self.truth.append({"event": event, "date": str(self.today), **fields})

    def sometimes(self, what, chance=0.25):
        """Always the first time, so that even a short season has it."""
        happens = not self.occurred[what] or self.dice.random() < chance
        self.occurred[what] += happens
        return happens

    def _journal(self, name):
        (self.folder / name).write_text(json.dumps(self.truth), "utf-8")
        return self.folder / name

    def _wait_until(self, week, day):
        self.clock.shift(MONDAY + dt.timedelta(weeks=week - 1, days=day) - self.today)

    def _play_week(self, week, is_last):
        battles = []
        for day in self.days:
            self._wait_until(week, day)
            one, two, three, four = self.dice.sample(self.players, 4)
            for table, pair in enumerate([(one, two), (three, four)], 1):
                name, winner = f"w{week}d{day}t{table}", self.dice.choice(pair)
                battles.append(Battle(name, week, self.today, *pair, winner, self.facts(table)))
                self._play(battles[-1])
        self._wait_until(week, 5)
        self._catch_up(until=week - 1)
        self.forget(battles[0])
        self._tap_what_is_offered()
        self._wait_until(week + 1, 0)
        self.begin_week(week + 1)
        # Otherwise they are remembered only after the next week's battles.
        if is_last or (self.late and not self.sometimes("a week late", 0.5)):
            self._catch_up(until=week)
        if not self.late:
            clean = ledger.replay(self._journal("truth.json"))
            checks.same_tables(self.now, clean, projections.tables(clean))

    def _tap_what_is_offered(self):
        """Someone opens a thing on their list, and confirms it if it is a game that asks."""
        for member in self.dice.sample(self.players, len(self.players)):
            if links := member.open("/mine").html.select("h2:-soup-contains('To do') + ul a"):
                page = member.open(self.dice.choice(links)["href"])
                if "That is right: confirm" in page.text:
                    assert page.send("That is right").is_saved
                self.occurred["tap"] += 1
                return

    def _catch_up(self, until):
        while self.late and self.late[0].round <= until:
            self.report_at_last(self.late.pop(0))

    def _play(self, battle):
        # Dealt and not drawn, so that even a short season has every way.
        self.deck = self.deck or self.dice.sample(self.ways, len(self.ways))
        way = self.deck.pop()
        self.occurred[way] += 1
        self.fight(battle, way)
        getattr(self, way)(battle)
        if battle not in self.late:
            if self.sometimes("mischief"):
                self.make_mischief(battle)
            self.follow_up(battle)
            self.clock.shift(dt.timedelta(minutes=20))

    def begin_week(self, week):
        pass

    def entries(self, battle, member):
        """The battle as this side's bot would send it."""
        return [{"event": "GamePlayed", "player": member.name, **battle.told_by(member)}]

    def fight(self, battle, way):
        (entry,) = self.entries(battle, battle.player)
        self.happened(entry.pop("event"), id=battle.id, rematch=True, **entry)

    def form_for(self, battle, member):
        return "/record/GamePlayed"

    def typed(self, battle, member, *, wrongly=False):
        return battle.told_by(member, wrongly=wrongly)

    def report(self, battle, member, form=None, *, wrongly=False, **more):
        """With the `form` of an earlier report, it is as if they had gone Back."""
        typed = self.typed(battle, member, wrongly=wrongly) | more
        form = form or member.open(self.form_for(battle, member))
        # Nobody can pick what the form does not offer.
        typed = {name: value for name, value in typed.items() if _offers(form, name, str(value))}
        return member.answer(form.send(**typed), battle)

    def game(self, battle):
        """The ledger's id of a battle that has just been told."""
        rows = projections.rows(self.now, "games")
        pair = battle.player.name, battle.opponent.name
        return [row.game for row in rows if (row.player, row.opponent) == pair][-1]

    def both_report(self, battle):
        assert self.report(battle, battle.player).is_saved
        if self.sometimes("confirmed first", 0.5):
            game = battle.opponent.open(f"/game?game={self.game(battle)}")
            assert game.send("That is right").is_saved
        self.report(battle, battle.opponent)

    def send_twice(self, battle):
        form = battle.player.open(self.form_for(battle, battle.player))
        assert all(self.report(battle, battle.player, form).is_saved for _ in range(2))
        self.report(battle, battle.player)

    def put_right(self, battle):
        form = battle.player.open(self.form_for(battle, battle.player))
        assert self.report(battle, battle.player, form, wrongly=True).is_saved
        assert self.report(battle, battle.player, form).is_saved

    def take_back(self, battle):
        form = battle.player.open(self.form_for(battle, battle.player))
        page = self.report(battle, battle.player, form).send("Take it back")
        assert (page if page.is_saved else page.send("Take back")).is_saved
        assert self.report(battle, battle.player, form).is_saved

    def dispute(self, battle):
        assert self.report(battle, battle.player, wrongly=True).is_saved
        self.object_to(battle)
        assert "disputes your game" in battle.player.open("/mine").text
        self.rule(battle)

    def object_to(self, battle):
        assert self.report(battle, battle.opponent).is_saved

    def lose_sign_in(self, battle):
        member = battle.player
        form = member.open(self.form_for(battle, member))
        member.client.delete_cookie("campaign")
        kept = self.report(battle, member, form)
        member.sign_in(member.token)
        assert member.answer(kept.send("Send it again"), battle).is_saved

    def use_a_bot(self, battle):
        """It has no key, and sends the result again when the first reply is lost."""
        entries = self.entries(battle, battle.player)
        assert (
            battle.player.bot(*entries, duplicate="another", opponent="anyway").status_code == 201
        )
        battle.player.bot(*entries)

    def forget(self, battle):
        """Days later, and perhaps after a rematch, the other side reports it all over again."""
        if battle not in self.late and self.sometimes("forgotten", 0.7):
            self.report(battle, battle.opponent)

    def report_late(self, battle):
        self.late.append(battle)

    def report_at_last(self, battle):
        assert self.report(battle, battle.player, **self.dated(battle)).is_saved
        self.report(battle, battle.opponent, **self.dated(battle))
        self.rule(battle)

    def dated(self, battle):
        return {"date": str(battle.day)}

    def rule(self, battle):
        """The organiser clears the desk, where all is about this battle."""
        for link in self.umpire.open("/desk").html.select('a[href^="/desk/disputes/"]'):
            page = self.umpire.answer(self.umpire.open(link["href"]), battle)
            if page.html.select("button[name=store]"):
                self._grant(battle, page)
            else:
                assert page.send("Turn it down", reason="It is in already").is_saved

    def _grant(self, battle, page):
        preview, before = self.dice.choice(page.html.select(".outcomes .note")), self.now
        changed = False
        for tick in preview.select("input[type=checkbox]"):
            if self.grants(battle, tick.parent.small.text) != tick.has_attr("checked"):
                changed = True
                if tick.attrs.pop("checked", None) is None:
                    tick["checked"] = ""
        policy = preview.select_one("[name=policy]")["value"]
        page = page.send("Grant it", policy=policy, reason="I saw it")
        if changed and not page.is_saved:
            preview = page.html.select_one(f".outcomes .note:has([value={policy}])")
            page = page.send("Grant it")
        assert page.is_saved, page.text
        checks.preview_was_stored(preview, before, self.now)
        self.occurred["ruling"] += 1
        for event in self.now.history.events[len(before.history) :]:
            if isinstance(event, ClaimReopened):
                self.happened(
                    "ClaimReopened", game=battle.id, player=event.player, amount=event.amount
                )

    def grants(self, battle, offer):
        """Whether the organiser ticks something that a ruling says is owed."""
        return False

    def claim(self, battle, members):
        """Each taps what the map offers, the same land if they can, before either has saved."""
        address = f"/record/TerritoryClaimed?game={self.game(battle)}"
        maps = {
            member: member.open(address).html.select(".options a[data-tap]") for member in members
        }
        wanted = Counter(link["data-tap"] for links in maps.values() for link in links)
        for member, links in maps.items():
            if links:
                link = max(self.dice.sample(links, len(links)), key=lambda a: wanted[a["data-tap"]])
                self._take(battle, member, link["data-tap"], member.open(link["href"]), link.text)

    def _take(self, battle, member, land, page, label):
        member.at_stake = {(owner, land) for owner in re.findall(r"([A-Z]\w+)'s", label)}
        if f"{land} is no longer open to you" in page.text:
            member.at_stake = set()
            return
        page = page.send(f"Claim {land}")
        if taken := re.search(r"Since the map was shown, (\w+) has taken", page.text):
            member.at_stake = {(taken[1], land)}
            self.occurred["taken: anyway"] += 1
            page = page.send("Capture it")
        member.at_stake = set()
        if page.is_saved:
            self.happened(
                "TerritoryClaimed", game=battle.id, player=member.name, territories=[land]
            )
            self.occurred["claim"] += 1

    def trespass(self, member, event, /, **fields):
        """A player tries what is not theirs to do. It is forbidden, or waits and is turned down."""
        known, reply = len(self.club.book), member.bot({"event": event, **fields})
        checks.require(len(self.club.book) == known, checks.TakenError, member.name, event, fields)
        assert reply.status_code in (202, 403), reply.text
        for name in reply.json.get("waits_for", ()):
            self.players[PLAYERS.index(name)].open("/mine").send("Turn it down")
            self.occurred["consent refused"] += 1
        self.occurred["trespass"] += 1

    def make_mischief(self, battle):
        """A player tries to take back another's entry, and to take a name."""
        rogue, victim = battle.opponent, battle.player.name
        others = (at for at, author in self.authors.items() if author != rogue.name)
        latest = max(filter(self.now.stands, others))
        self.trespass(rogue, "EventVoided", target=latest, reason="Taken back")
        for alias in (ORGANISER, f"{victim}."):
            self.trespass(rogue, "PlayerRenamed", player=rogue.name, aliases=[alias])
