"""A season of Fallout: Factions: games told whole or step by step, Chems, captives and income."""

from urllib.parse import urlencode

from tests.campaign_web.season.season import MONDAY, PLAYERS, Season
from tests.campaign_web.season.secret_choices import ENDINGS, choose_in_secret

_MODELS = [
    {"name": "Boss", "role": "champion", "rating": 90, "natural_leader": True},
    {"name": "Doc", "role": "champion", "rating": 60},
    {"name": "Scout", "role": "grunt", "rating": 30},
]


class FalloutFactions(Season):
    days = (1, 3)
    ways = (*Season.ways, *["play_step_by_step"] * len(ENDINGS), "kidnap")
    expected = (*Season.expected, *ENDINGS, "duplicate: same", "consent refused", "income")
    likely = (*Season.likely, "duplicate: second", "income on a new form")

    def opening(self, weeks):
        start = {"name": "Season", "rules": "fallout-factions", "start": str(MONDAY)}
        yield {"event": "CampaignStarted", **start, "options": {"zone": "UTC"}}
        for player in PLAYERS:
            crew = {"games_played": 1, "caps": 100, "home_turf": "Goodneighbor", "models": _MODELS}
            yield {"event": "PlayerJoined", "player": player, **crew}

    def facts(self, table):
        return {"location": "Goodneighbor", "scenario": "Skirmish"}

    def _start(self, battle, member):
        return {"player": member.name, "opponent": battle.other(member).name, **battle.facts}

    def entries(self, battle, member):
        ending = {"event": "GameEnded", "winner": battle.winner.name}
        return [{"event": "GameStarted", **self._start(battle, member)}, ending]

    def typed(self, battle, member, *, wrongly=False):
        winner = battle.other(battle.winner) if wrongly else battle.winner
        return {"winner": winner.name}

    def form_for(self, battle, member):
        defends = "no" if member is battle.player else "yes"
        return "/play/result?" + urlencode(self._start(battle, member) | {"defends": defends})

    def fight(self, battle, way):
        if way == "kidnap":
            battle.facts["scenario"] = "Kidnap"
        start = self._start(battle, battle.player)
        self.happened("GameStarted", id=battle.id, rematch=True, **start)
        if way not in ("kidnap", "play_step_by_step"):
            self.happened("GameEnded", game=battle.id, winner=battle.winner.name)

    def forget(self, battle):
        # `typed` gives only a winner.
        if battle.facts["scenario"] == "Skirmish":
            super().forget(battle)

    def _begin(self, battle):
        form = battle.player.open("/record/GameStarted")
        page = form.send(opponent=battle.opponent.name, **battle.facts)
        page = battle.player.answer(page, battle)
        if not page.is_saved:
            assert f"it waits for {battle.opponent.name}" in page.text
            assert battle.opponent.open("/mine").send("I agree").is_saved
        return self.game(battle)

    def _step(self, battle, member, event, **typed):
        page = member.open(f"/record/{event}?game={self.game(battle)}")
        button = "End the game" if event == "GameEnded" else "Save"
        return member.answer(page.send(button, **typed), battle)

    def play_step_by_step(self, battle):
        def buy(member, word):
            chems = {"rolls": [6], "legends": [{"name": word, "cost": 1}]}
            self.happened("ChemsPurchased", game=battle.id, player=member.name, **chems)
            legend = {"legends__0__name": word, "legends__0__cost": "1"}
            return self._step(battle, member, "ChemsPurchased", rolls__0="6", **legend)

        theirs = {"game": self._begin(battle), "player": battle.opponent.name}
        self.trespass(battle.player, "ChemsPurchased", **theirs, rolls=[1])
        choose_in_secret(self, battle, buy)
        assert self._step(battle, battle.player, "GameEnded", winner=battle.winner.name).is_saved
        self.happened("GameEnded", game=battle.id, winner=battle.winner.name)
        if self.sometimes("told again"):
            self.report(battle, battle.opponent)

    def kidnap(self, battle):
        game, (attacker, defender) = self._begin(battle), battle.sides
        figures = {"kidnapped": ["Doc"], "bodies_home": "0", "champions_out": "0"}
        assert self._step(battle, attacker, "GameEnded", **figures).is_saved
        self.happened("GameEnded", game=battle.id, kidnapped=["Doc"])
        self.trespass(defender, "CaptiveResolved", game=game, model="Doc", choice="interrogate")
        attacker.at_stake = {(defender.name, "caps")}
        assert self._step(
            battle, attacker, "CaptiveResolved", model="Doc", choice="ransom"
        ).is_saved
        attacker.at_stake = set()
        self.happened("CaptiveResolved", game=battle.id, model="Doc", choice="ransom")

    def make_mischief(self, battle):
        """A game is begun against a crew that has yet to collect its income."""
        super().make_mischief(battle)
        rogue = battle.other(battle.winner)
        self.trespass(rogue, "GameStarted", player=rogue.name, opponent=battle.winner.name)

    def follow_up(self, battle):
        """The winner's income is mistyped, and put right by going Back or on a new form."""
        if not self.sometimes("income"):
            return
        member, caps = battle.winner, self.dice.randint(5, 30)
        address = f"/record/IncomeCollected?game={self.game(battle)}"
        form = member.open(address)
        assert form.send(caps=caps + 1).is_saved
        form = member.open(address) if self.sometimes("income on a new form", 0.5) else form
        assert member.answer(form.send(caps=caps), battle).is_saved
        self.happened("IncomeCollected", game=battle.id, player=member.name, caps=caps)
