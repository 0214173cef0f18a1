"""A league: wins pay coins, coins buy prizes, and a player may challenge only nearby rungs."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from ledger import Replay
from ledger import rulebook as rb
from projections import Projection, Row, ranked, table_of


class PlayerJoined(rb.Joining, frozen=True, kw_only=True):
    """A player starts with no wins and no coins."""


class MatchPlayed(rb.GameOpening, frozen=True, kw_only=True):
    """A match, with its result for `player`."""

    result: rb.Result


class PrizeBought(rb.Event, frozen=True, kw_only=True):
    """A player spends coins."""

    player: rb.PlayerName
    prize: rb.Name
    price: rb.Count


class LeagueOptions(rb.Options, frozen=True, kw_only=True):
    purse: Annotated[rb.Count, rb.about("The coins for a win.")] = 10
    reach: Annotated[rb.Count, rb.about("How many wins apart two opponents may be.")] = 2


class League(rb.Campaign[LeagueOptions, rb.Player, rb.Game]):
    """The players, their accounts and their results are all that a league needs."""


def wins(player: rb.Player) -> int:
    return player.results[rb.Result.WIN]


class Score(rb.Effect):
    match: rb.Game
    player: rb.Player
    result: rb.Result

    def apply(self, campaign: League) -> None:
        campaign.games[self.match.name] = self.match
        self.player.results[self.result] += 1

    def subjects(self) -> Iterable[rb.HasSubject]:
        return [self.match, self.player]

    def describe(self) -> str:
        return f"{self.player} has a {self.result} in {self.match}"


rules = rb.Section("The ladder")
REACH = rules.refusal("ladder.reach", "A match between players too far apart.")
SCORED = rules.effect("ladder.result", "A match counts for both players.")
PURSE = rules.effect("coins.purse", "A win pays the purse.")
PRIZE = rules.effect("coins.prize", "A prize costs its price.")


@rules.on(PlayerJoined)
def join(league: League, event: PlayerJoined) -> rb.Ruling:
    league.require_newcomer(event)
    yield rb.Join(rb.PLAYER_JOINED, rb.Player(event.player, event.aliases))


@rules.on(MatchPlayed)
def play(league: League, event: MatchPlayed) -> rb.Ruling:
    one, other = league.player(event.player), league.player(event.opponent)
    rb.require_different(one, other)
    if (gap := abs(wins(one) - wins(other))) > league.options.reach:
        yield REACH(f"{one} and {other} are {gap} wins apart, which is too far.", one, other)
    match = rb.Game(event.id)
    for player, result in ((one, event.result), (other, event.result.opposite)):
        yield Score(SCORED, match, player, result)
        if result is rb.Result.WIN:
            yield rb.Posting(PURSE, player, "coins", league.options.purse, f"won {match}", match)


@rules.on(PrizeBought)
def buy(league: League, event: PrizeBought) -> rb.Ruling:
    yield rb.Posting(PRIZE, league.player(event.player), "coins", -event.price, event.prize)


RULES = rb.RuleSet(
    name="league",
    title="League",
    campaign=League,
    options=LeagueOptions,
    events=(PlayerJoined, MatchPlayed, PrizeBought),
    sections=(rules,),
    currency="coins",
)


class Rung(Row, frozen=True):
    rank: int
    player: str
    wins: int
    coins: int


@table_of(Rung, key=("player",), compared=True)
def standings(replay: Replay[League]) -> Iterator[Rung]:
    """The ladder, by wins."""
    for rank, player in ranked(replay.campaign.players, wins):
        yield Rung(rank, player.name, wins(player), player.balance("coins"))


PROJECTION = Projection(tables=(standings,))
