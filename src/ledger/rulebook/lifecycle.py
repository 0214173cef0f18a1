"""The rules of every campaign about its start, options, corrections and end."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from ledger.rulebook.campaign import PLAYER_DUPLICATE, Campaign
from ledger.rulebook.english import listing
from ledger.rulebook.events import CampaignStarted, OptionChanged, PlayerLeft, PlayerRenamed
from ledger.rulebook.messages import at_terminal, say
from ledger.rulebook.option_items import OF_THE_CLUB, as_stored, club_change_in_words
from ledger.rulebook.options import option_called, value_in_words
from ledger.rulebook.outcomes import Effect, Rule, Ruling
from ledger.rulebook.players import Leave, Player, Rename
from ledger.rulebook.section import Section
from ledger.rulebook.subjects import HasSubject, Subject

rules = Section("The campaign and its timeline")

STARTED = rules.refusal("campaign.started", "A second CampaignStarted.", waivable=False)
CAMPAIGN_ENDED = rules.refusal("campaign.ended", "Anything after the campaign's end.")
ID_DUPLICATE = rules.refusal(
    "id.duplicate", "An id that an earlier event has, unless that one is void.", waivable=False
)
CORRECTION_TARGET = rules.refusal(
    "correction.target",
    "A REF that is no earlier event of the right kind, or a correction that cannot be made.",
    waivable=False,
)
OPTION_SET = rules.effect("option.set", "A house rule replaces a printed figure.")
PLAYER_LEFT = rules.effect("player.left", "A player drops out, and gives up any land.")
PLAYER_RENAMED = rules.effect("player.renamed", "A player takes another name, or more aliases.")
rules.point(ID_DUPLICATE, at="id")
rules.point(CORRECTION_TARGET, at=["target", "dispute", "ruling", "before"])

THE_END = Subject("campaign", "winner")


class SetOption(Effect):
    option: str
    value: Any
    was: Any

    def apply(self, campaign: Any) -> None:
        options = {**msgspec.to_builtins(campaign.options), self.option: self.value}
        campaign.options = msgspec.convert(options, type(campaign.options))

    def subjects(self) -> Iterable[HasSubject]:
        return [Subject("option", self.option)]

    def describe(self) -> str:
        if self.option in OF_THE_CLUB:
            return club_change_in_words(self.option, self.was, self.value)
        words = value_in_words(self.option, self.value)
        if isinstance(self.value, bool):
            words = at_terminal(words, "on" if self.value else "off")
        return say("option {} is {}", option_called(self.option), words)


class End(Effect):
    """Ends the campaign, or names its winners anew."""

    winners: tuple[Player, ...] = ()
    grounds: str = ""
    """What follows `wins the campaign with`."""
    outright: bool = False
    """Whether they win whatever the score, so that the club's currencies have no say."""

    @classmethod
    def by_score(cls, rule: Rule, scores: Mapping[Any, float]) -> "End":
        """Of the players who have not left, those with the highest score win."""
        remaining = {player: score for player, score in scores.items() if not player.left}
        best = max(remaining.values(), default=0)
        winners = tuple(player for player, score in remaining.items() if score == best)
        return cls(rule, winners, f"a score of {best}")

    def apply(self, campaign: Any) -> None:
        campaign.ended_at = campaign.ended_at or campaign.position
        campaign.winners, campaign.won_outright = self.winners, self.outright

    def subjects(self) -> Iterable[HasSubject]:
        return [THE_END, *self.winners]

    def describe(self) -> str:
        if not self.winners:
            return "the campaign ends"
        wins = "wins" if len(self.winners) == 1 else "share"
        return f"{listing(self.winners)} {wins} the campaign with {self.grounds}"


@rules.on(CampaignStarted)
def start(campaign: Campaign[Any, Any, Any], event: CampaignStarted) -> Ruling:
    if campaign.position != 1:
        raise STARTED(f"{campaign.name} has started already. A ledger holds one campaign.")
    for option, value in event.options.items():
        yield SetOption(OPTION_SET, option, value, as_stored(campaign.options)[option])


@rules.on(OptionChanged)
def change_option(campaign: Campaign[Any, Any, Any], event: OptionChanged) -> Ruling:
    yield SetOption(
        OPTION_SET, event.option, event.value, as_stored(campaign.options)[event.option]
    )


@rules.on(PlayerLeft)
def leave(campaign: Campaign[Any, Any, Any], event: PlayerLeft) -> Ruling:
    yield Leave(PLAYER_LEFT, campaign.player(event.player))


@rules.on(PlayerRenamed)
def rename(campaign: Campaign[Any, Any, Any], event: PlayerRenamed) -> Ruling:
    player = campaign.player(event.player)
    for name in filter(None, (event.name, *event.aliases)):
        for holder in (campaign.players.get(name), *campaign.alias_index.having_alias(name)):
            if holder not in (None, player):
                raise PLAYER_DUPLICATE(f"{name} already means {holder}.", holder, value=name)
    yield Rename(PLAYER_RENAMED, player, player.name, event.name or player.name, event.aliases)
