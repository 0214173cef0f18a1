"""A Malifaux season: a turn each week, with crews hired in secret."""

from tests.campaign_web.season.season import MONDAY, PLAYERS, Season
from tests.campaign_web.season.secret_choices import ENDINGS, choose_in_secret


class Malifaux(Season):
    ways = (*Season.ways, "report_late")
    expected = (*Season.expected, *ENDINGS, "claim", "turn: last")
    likely = ("a week late",)

    def opening(self, weeks):
        start = {"name": "Season", "rules": "malifaux", "start": str(MONDAY)}
        yield {"event": "CampaignStarted", **start, "options": {"months": weeks, "zone": "UTC"}}
        yield {
            "event": "MapDrawn",
            "grid": "hex",
            "columns": 4,
            "rows": 3,
            "features": {"mine": [6]},
        }
        for player, base in zip(PLAYERS, (1, 4, 9, 12), strict=True):
            yield {"event": "PlayerJoined", "player": player, "base": base}

    def facts(self, table):
        return {"mission": table}

    def begin_week(self, week):
        missions = [{"loot": self.dice.randint(1, 13)} for _ in range(2)]
        turn = {"event": "TurnStarted", "missions": missions, "date": str(self.today)}
        assert self.umpire.bot(turn).status_code == 201
        self.happened("TurnStarted", missions=missions)

    def fight(self, battle, way):
        def hire(member, word):
            opponent = battle.other(member).name
            self.happened("CrewHired", player=member.name, opponent=opponent, models=[word])
            return member.open(f"/record/CrewHired?opponent={opponent}").send(models=word)

        if not self.occurred[ENDINGS[-1]] or self.dice.random() < 0.3:
            rogue, victim = (side.name for side in battle.sides)
            self.trespass(battle.player, "CrewHired", player=victim, opponent=rogue, models=["Rat"])
            choose_in_secret(self, battle, hire)
        super().fight(battle, way)

    def object_to(self, battle):
        """The false winner has taken land. A second game is refused, so the first is disputed."""
        known = len(self.truth)
        self.claim(battle, [battle.other(battle.winner)])
        del self.truth[known:]
        entry = battle.opponent.open(f"/game?game={self.game(battle)}").tap("That is wrong")
        result = battle.told_by(battle.player)["result"]
        assert entry.send("Send to the organiser", new__result=result, reason="No").is_saved

    def dated(self, battle):
        return {}

    def follow_up(self, battle):
        self.claim(battle, [battle.winner])
