"""What a player's score is made of."""

from typing import Any

from ledger import Replay
from ledger.rulebook import Player, count
from ledger.rulebook.english import account_in_words
from projections.kit.phrases import heading
from projections.report.progress import Progress
from projections.tables.territory import by_worth, land_of

_TIMES = "\N{MULTIPLICATION SIGN}"


def score_parts(replay: Replay[Any], player: Player, progress: Progress) -> list[str]:
    """The terms of the sum, such as `3 territories x 1` and `4 glory x 2`."""
    campaign = replay.campaign
    own = progress.now.scores.get(player.name, 0) - campaign.club_score(player)
    land = by_worth(replay, (each for each in land_of(replay) if each.owner is player))
    parts = [
        f"{count(len(held), 'territory', 'territories')} {_TIMES} {worth}"
        for worth, held in land.items()
        if worth
    ]
    rest = own - sum(worth * len(held) for worth, held in land.items())
    currency = replay.ruleset.currency
    if rest and currency and rest == player.balance(currency):
        parts.append(f"{rest:g} {account_in_words(currency)}")
    elif rest:
        parts = [f"{own:g} for {heading(progress.own_measure or 'play').lower()}"]
    for name, worth in campaign.options.accounts.items():
        if worth and player.balance(name):
            parts.append(f"{player.balance(name)} {account_in_words(name)} {_TIMES} {worth}")
    return parts if len(parts) > 1 else []
