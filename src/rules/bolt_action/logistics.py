"""Logistics Points: what games and ports pay, and plain spending."""

from ledger.rulebook import CloseWeek, Posting, Result, Ruling, Section, count
from ledger.rulebook.english import ordinal
from rules.bolt_action.aggregates import LP, Battle, BoltAction, Commander, Feature, Side
from rules.bolt_action.events import LogisticsSpent

rules = Section("Logistics Points")

LP_GAME = rules.effect("lp.game", "A game pays whoever played it, and a mercenary always.")
LP_WEEKLY_LIMIT = rules.effect("lp.weekly-limit", "A game past the week's LP slots pays nothing.")
LP_PORTS = rules.effect("lp.ports", "Ports and airbases pay at the week's close, up to a limit.")
LP_SPENT = rules.effect("lp.spent", "Spending by a player who keeps their roster elsewhere.")


def earnings(campaign: BoltAction, player: Commander, result: Result, *, hired: bool) -> int:
    options = campaign.options
    if not hired and not _has_slot(campaign, player):
        return 0
    if result is Result.DRAW:
        return options.lp_draw
    return options.lp_win if result is Result.WIN else options.lp_loss


def pay(campaign: BoltAction, battle: Battle, side: Side) -> Posting:
    player = side.player
    why = f"{side.result} against {battle.against(side).player}"
    if side.hired:
        why += f", hired by {side.claimant}"
    elif not _has_slot(campaign, player):
        limit = campaign.options.games_per_week
        why += f", but after the {ordinal(limit)} game of a week nothing is paid"
        return Posting(LP_WEEKLY_LIMIT, player, LP, 0, why, battle, kept_at_zero=True)
    return Posting(LP_GAME, player, LP, side.lp, why, battle)


def _has_slot(campaign: BoltAction, player: Commander) -> bool:
    return campaign.week.lp_slots[player] < campaign.options.games_per_week


class PaperSpending(Posting):
    player: Commander

    def apply(self, campaign: BoltAction) -> None:
        Posting.apply(self, campaign)
        self.player.has_paper_roster = True


@rules.on(LogisticsSpent)
def spend(campaign: BoltAction, event: LogisticsSpent) -> Ruling:
    player = campaign.player(event.player)
    yield PaperSpending(LP_SPENT, player, LP, -event.amount, event.note or "spent")


@rules.after(CloseWeek)
def pay_ports(campaign: BoltAction, closing: CloseWeek) -> Ruling:
    options = campaign.options
    for player in campaign.players:
        held = {kind: player.features[kind] for kind in (Feature.PORT, Feature.AIRBASE)}
        if due := sum(held.values()) * options.lp_port:
            why = " and ".join(count(number, kind) for kind, number in held.items() if number)
            why += f" held at the close of week {closing.week.number}"
            if due > options.lp_port_limit:
                why += f", {options.lp_port_limit} at most"
            yield Posting(LP_PORTS, player, LP, min(due, options.lp_port_limit), why)
