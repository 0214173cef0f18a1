"""A Bolt Action season: weeks, land, sponsors, and a chat that the organiser pastes."""

import datetime as dt
import re

from tests.campaign_web.season import checks
from tests.campaign_web.season.season import MONDAY, PLAYERS, Season

_RIFLES = {"name": "Rifles", "kind": "squad", "quality": "regular", "cost": 50, "men": 5}


class BoltAction(Season):
    days = (1, 3)
    ways = (*Season.ways, "report_late", "post_in_the_chat", "report_and_post", "hire_a_sponsor")
    expected = (*Season.expected, "duplicate: same", "claim", "consent refused", "decision")
    likely = (*Season.likely, "taken: anyway", "owed land", "a week late")

    def opening(self, weeks):
        self.thread = []
        start = {"name": "Season", "rules": "bolt-action", "start": str(MONDAY)}
        yield {"event": "CampaignStarted", **start, "options": {"weeks": weeks + 1, "zone": "UTC"}}
        yield {
            "event": "MapDrawn",
            "grid": "hex",
            "columns": 4,
            "rows": 4,
            "features": {"port": [6]},
        }
        for player, capital in zip(PLAYERS, (1, 4, 13, 16), strict=True):
            yield {"event": "PlayerJoined", "player": player, "capital": capital}
            company = {"units": [_RIFLES | {"max_men": 10}], "waive": ["company.hq"], "note": "Few"}
            yield {"event": "CompanyFormed", "player": player, **company}

    def facts(self, table):
        return {"roll": self.dice.randint(2, 6)}

    def begin_week(self, week):
        if week > 1:
            page = self.umpire.open("/desk").tap("Close the week").send()
            assert (page if page.is_saved else page.send("That is right")).is_saved
            self.happened("WeekClosed", week=week - 1, date=None)

    def follow_up(self, battle):
        if self.sometimes("land", 0.5):
            self.claim(battle, self.dice.sample(battle.sides, 2))

    def make_mischief(self, battle):
        super().make_mischief(battle)
        rogue = battle.winner
        self.trespass(rogue, "ModelsReplaced", player=rogue.name, unit="Rifles", men=1, cost=0)

    def hire_a_sponsor(self, battle):
        """The first who is named never agreed to it. The second did."""
        member = battle.player
        unwilling, sponsor = (each for each in self.players if each not in battle.sides)
        (entry,) = self.entries(battle, member)
        self.trespass(member, entry.pop("event"), **entry, hired_by=unwilling.name, rematch=True)
        self.truth[-1]["hired_by"] = sponsor.name
        self.report(battle, member, hired_by=sponsor.name)
        assert sponsor.answer(sponsor.open("/mine").send("I agree"), battle).is_saved

    def post_in_the_chat(self, battle):
        """Both sides post, and the second has the day wrong."""
        self._post(battle, battle.player, battle.day)
        self._post(battle, battle.opponent, battle.day - dt.timedelta(1))

    def report_and_post(self, battle):
        assert self.report(battle, battle.player).is_saved
        self._post(battle, self.dice.choice(battle.sides), battle.day - dt.timedelta(1))

    def _post(self, battle, member, day):
        told = battle.told_by(member)
        parts = f"{day}, {told['opponent']}, {told['result']}, {told['roll']}"
        self.thread.append(f"{member.name}: {parts}")
        page = self.umpire.open("/play/thread").send("Read it", thread="\n".join(self.thread))
        while buttons := [each.text for each in page.html.select("button[name='_answer.thread']")]:
            words, before = buttons[0], self.now
            if not words.startswith("Store"):
                doubt = page.html.select_one(".note:has(button[name='_answer.thread'])").text
                days = re.findall(r"day (\d+ [A-Z][a-z]+)", doubt)
                ways = dict(zip(days, buttons, strict=False))
                words = ways.get(f"{battle.day.day} {battle.day:%B}", "If it is another game")
                self.occurred["decision"] += 1
            page = page.send(words)
            assert page.is_saved, page.text
            checks.answer_was_kept(words, before, self.now)

    def grants(self, battle, offer):
        """The land that a late game is owed is taken now, as the ruling's page says."""
        player, land = re.search(r": (\w+) claims (.*?) after that game", offer).groups()
        claim = {"game": battle.id, "player": player, "territories": re.findall(r"\d+", land)}
        self.happened("TerritoryClaimed", **claim, waive=["claim.expired"], note="Owed")
        self.occurred["owed land"] += 1
        return True
