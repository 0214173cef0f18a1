"""Turns: the missions that are flipped, and the order in which players pick them."""

from collections.abc import Iterable, Iterator

from ledger.rulebook import Effect, HasSubject, Objection, Ruling, Section, count, listing, say
from ledger.rulebook.campaign import PLAYER_UNKNOWN
from ledger.rulebook.messages import to_change_it
from ledger.rulebook.players import Leave
from rules.malifaux.aggregates import Malifaux, Mission, Syndicate, Turn
from rules.malifaux.events import MissionPicked, PickOrderChosen, Picks, TurnStarted

SEATS = 2

rules = Section("Turns")

MISSIONS = rules.warning(
    "turn.missions", "Not one mission for each two players, rounded up.", serious=True
)
CHOOSER = rules.refusal(
    "pick.chooser",
    "An order chosen before any turn, twice, or by anyone but a player present with the fewest.",
)
ORDER = rules.refusal("pick.order", "A pick before the order is chosen, or ahead of one's place.")
REPEAT = rules.refusal("pick.repeat", "A second pick, or one by an absent player.", waivable=False)
FULL = rules.refusal("pick.seats", "A pick of a mission where two sit already.", waivable=False)
MISSION_UNKNOWN = rules.refusal(
    "mission.unknown",
    "No such mission this turn, or a game in a turn with no mission given or picked by both.",
    waivable=False,
)
TURN_STARTED = rules.effect("turn.started", "A turn opens, and the picking order's counts are set.")
ORDER_CHOSEN = rules.effect("pick.chosen", "First: fewer pick before more. Last: the reverse.")
PICKED = rules.effect("pick.made", "A player sits at a mission. Left alone there, they have a bye.")
WITHDRAWN = rules.effect("pick.withdrawn", "A player who leaves is absent, and frees their seat.")
rules.point(MISSIONS, at="missions")
rules.point(CHOOSER, ORDER, REPEAT, at="player")
rules.point(FULL, MISSION_UNKNOWN, at="mission")
rules.trim(PLAYER_UNKNOWN, of="absent")


class StartTurn(Effect):
    turn: Turn

    def apply(self, campaign: Malifaux) -> None:
        campaign.turns.append(self.turn)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.turn, *self.turn.missions]

    def describe(self) -> str:
        starts = f"{self.turn} starts with {count(len(self.turn.missions), 'mission')}"
        choosers = listing(self.turn.smallest, "or", most=4)
        return f"{starts}, and {choosers} chooses the picking order" if choosers else starts


class ChooseOrder(Effect):
    turn: Turn
    chooser: Syndicate
    picks: Picks

    def apply(self, campaign: Malifaux) -> None:
        turn = self.turn
        turn.chooser, turn.chooser_picks = self.chooser, self.picks
        turn.waiting = dict.fromkeys(sorted(turn.waiting, key=turn.place))

    def subjects(self) -> Iterable[HasSubject]:
        return [self.turn, self.chooser]

    def describe(self) -> str:
        size = "smaller" if self.picks is Picks.FIRST else "larger"
        return (
            f"{self.chooser} picks {self.picks} in {self.turn}, and {size} syndicates pick sooner"
        )


class Sit(Effect):
    turn: Turn
    player: Syndicate
    mission: Mission

    def apply(self, campaign: Malifaux) -> None:
        del self.turn.waiting[self.player]
        self.turn.picks[self.player] = self.mission
        self.mission.seated.append(self.player)

    def subjects(self) -> Iterable[HasSubject]:
        return [self.turn, self.mission, self.player]

    def describe(self) -> str:
        first = self.mission.seated[0]
        against = "" if first is self.player else f", against {first}"
        return f"{self.player} sits at {self.mission}{against}"


class Withdraw(Effect):
    turn: Turn
    player: Syndicate
    mission: Mission | None

    def apply(self, campaign: Malifaux) -> None:
        del self.turn.present[self.player]
        if self.mission:
            del self.turn.picks[self.player]
            self.mission.seated.remove(self.player)
        else:
            del self.turn.waiting[self.player]

    def subjects(self) -> Iterable[HasSubject]:
        return [thing for thing in (self.turn, self.mission, self.player) if thing]

    def describe(self) -> str:
        if self.mission:
            return f"{self.player} frees a seat at {self.mission}"
        return f"{self.player} is absent from {self.turn}"


def missions_for(campaign: Malifaux, players: int) -> int:
    return -(-players // campaign.options.players_per_mission)


@rules.on(TurnStarted)
def start(campaign: Malifaux, event: TurnStarted) -> Ruling:
    absent = {campaign.player(name) for name in event.absent}
    present = {player: len(player.land) for player in campaign.remaining if player not in absent}
    number = len(campaign.turns) + 1
    missions = tuple(Mission(number, at, flips) for at, flips in enumerate(event.missions, 1))
    due = missions_for(campaign, len(present))
    if len(missions) != due:
        yield MISSIONS(
            f"Turn {number} has {count(len(missions), 'mission')}, but with "
            f"{count(len(present), 'player')} present it should have {due}. "
            "Change its missions, or list who is absent."
        )
    turn = Turn(number, campaign.position, missions, present, dict.fromkeys(present))
    yield StartTurn(TURN_STARTED, turn)


@rules.on(PickOrderChosen)
def choose_order(campaign: Malifaux, event: PickOrderChosen) -> Ruling:
    player, turn = campaign.player(event.player), campaign.turn
    if turn is None:
        yield CHOOSER(
            say("No turn has started, so there is no order to choose. Record {}.", TurnStarted)
        )
        return
    if turn.chooser:
        yield CHOOSER(f"{turn.chooser} chose to pick {turn.chooser_picks} in {turn} already.", turn)
    elif player not in turn.present:
        yield CHOOSER(f"{player} is absent from the picking in {turn}.", turn)
    elif player not in (smallest := turn.smallest):
        yield CHOOSER(
            f"{player} had {count(turn.present[player], 'section')} when {turn} started. "
            f"The choice is for {listing(smallest, 'or')}, with {turn.present[smallest[0]]}.",
            *(rival.land_subject for rival in (player, *smallest)),
        )
    yield ChooseOrder(ORDER_CHOSEN, turn, player, event.picks)


@rules.on(MissionPicked)
def pick(campaign: Malifaux, event: MissionPicked) -> Ruling:
    player = campaign.player(event.player)
    if campaign.turn:
        yield from _picker_objections(campaign.turn, player)
    turn, mission = mission_numbered(campaign, event.mission)
    if len(mission.seated) >= SEATS:
        free = [other.number for other in turn.missions if len(other.seated) < SEATS]
        remedy = f"There is a seat at mission {listing(free, 'or')}." if free else "All are full."
        yield FULL(f"{listing(mission.seated)} sit at {mission} already. {remedy}", mission)
    yield Sit(PICKED, turn, player, mission)


def _picker_objections(turn: Turn, player: Syndicate) -> Iterator[Objection]:
    if picked := turn.picks.get(player):
        yield REPEAT(f"{player} has picked {picked} already." + to_change_it(), picked)
    elif player not in turn.present:
        yield REPEAT(f"{player} is absent from the picking in {turn}, but may still play.", turn)
    elif turn.chooser is None:
        yield ORDER(
            say(
                "Nobody picks in {} until {} has chosen to go first or last. Record {}.",
                turn,
                listing(turn.smallest, "or"),
                PickOrderChosen,
            ),
            turn,
        )
    elif ahead := turn.ahead_of(player):
        yield ORDER(
            f"{listing(ahead)} must pick before {player} in {turn}, "
            f"since {turn.chooser} chose to pick {turn.chooser_picks}.",
            turn,
            *(rival.land_subject for rival in (player, *ahead)),
        )


def mission_numbered(
    campaign: Malifaux, number: int, belongs_before: int | None = None
) -> tuple[Turn, Mission]:
    turn = campaign.turn
    if turn is None:
        raise MISSION_UNKNOWN(f"No turn has started, so there is no mission {number}.")
    mission = turn.mission(number)
    if mission is None:
        message = f"There is no mission {number}: {turn} has {len(turn.missions)}."
        raise MISSION_UNKNOWN(message, turn, belongs_before=belongs_before)
    return turn, mission


@rules.after(Leave)
def withdraw(campaign: Malifaux, leaving: Leave) -> Ruling:
    player, turn = campaign.players[leaving.player.name], campaign.turn
    if turn and player in turn.present:
        yield Withdraw(WITHDRAWN, turn, player, turn.picks.get(player))
