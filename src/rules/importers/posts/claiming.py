"""A post's claim: the part that is legal at its turn, and the decision on the rest."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from ledger import Finding
from ledger.rulebook import Result, listing, name_key
from rules.bolt_action.aggregates import Battle, BoltAction, Side
from rules.bolt_action.claims import ALLOWANCE, legal_part, open_to
from rules.bolt_action.events import GamePlayed, TerritoryClaimed
from rules.bolt_action.weeks import GAME_LATE
from rules.importers.posts.decisions import Choice, Decision, amend, rules_of, waive
from rules.importers.posts.post import Post
from rules.importers.posts.stored import StoredGame


@dataclass(eq=False)
class Claim:
    post: Post
    event: TerritoryClaimed
    """All that the post lists, and that the ledger has never had."""
    has_turn: bool
    """No earlier paste has judged it."""
    is_settled: bool = False
    """The organiser has recorded or corrected a claim of this side."""
    was_judged: bool = False
    kept: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    position: int | None = None
    """Where `kept`, or else `earlier`, is in the ledger."""

    @classmethod
    def of(
        cls, post: Post, game: GamePlayed, stored: StoredGame | None, *, has_turn: bool
    ) -> "Claim":
        is_first = name_key(game.player) == name_key(post.player)
        claimant = (game.hired_by if is_first else game.opponent_hired_by) or post.player
        had = stored.land_of(claimant) if stored else set()
        event = TerritoryClaimed(
            game=game.id,
            player=claimant,
            territories=tuple(
                territory for territory in post.territories if name_key(territory) not in had
            ),
            posted=None if GAME_LATE.id in game.waive else post.posted,
            note=post.note,
        )
        claim = cls(post, event, has_turn)
        for earlier in stored.claims_of(claimant) if stored else ():
            claim.is_settled |= earlier.by_organiser
            if earlier.stands:
                claim.position, claim.earlier = earlier.position, earlier.current.territories
        return claim

    @property
    def rest(self) -> TerritoryClaimed:
        land = tuple(
            territory for territory in self.event.territories if territory not in self.kept
        )
        return replace(self.event, territories=land, note=None)

    def legal(self, campaign: BoltAction, spoken_for: Container[str]) -> TerritoryClaimed:
        """As much as the land allows. The rules may still refuse it whole."""
        known = (campaign.territories.get(name) for name in self.event.territories)
        land = [territory for territory in known if territory and territory.name not in spoken_for]
        part = legal_part(campaign.options, *self.side(campaign), land)
        return replace(self.event, territories=tuple(territory.name for territory in part))

    def side(self, campaign: BoltAction) -> tuple[Battle, Side]:
        battle = campaign.games[self.event.game]
        return battle, battle.side_claimed_by(campaign.players[self.event.player])


@dataclass(frozen=True)
class Rest:
    """What could not be kept of a claim, as things stand once every post has had its turn."""

    claim: Claim
    findings: list[Finding]
    still_open: list[str]
    may_be_half: bool
    """A loser claims too much for the roll, which may be only their half of it."""

    @classmethod
    def of(cls, claim: Claim, campaign: BoltAction, findings: list[Finding]) -> "Rest":
        battle, side = claim.side(campaign)
        still_open = [territory.name for territory in open_to(campaign.options, battle, side)]
        may_be_half = (
            side.result is Result.LOSS
            and claim.post.die == battle.roll == battle.report.roll
            and len(claim.post.territories) <= battle.roll
            and any(finding.rule == ALLOWANCE.id for finding in findings)
        )
        return cls(claim, findings, still_open, may_be_half)

    def decision(self) -> Decision:
        claim, findings = self.claim, self.findings
        rest, kept = claim.rest, claim.kept or claim.earlier
        keeps = f" keeps {listing(kept)}, and" if kept else ""
        # Some findings end by saying what is open, which is to be said once.
        could_take = f" {rest.player} could take "
        causes = " ".join(finding.message.partition(could_take)[0] for finding in findings)
        problem = (
            f"{rest.player}{keeps} does not get {listing(rest.territories)}. "
            f"{causes or 'It was not open when this post had its turn.'}"
        )
        if self.still_open:
            problem += f"{could_take}{listing(self.still_open, 'or')}."
        else:
            problem += f" No more land is open to {rest.player} with {rest.game}."
        return Decision((claim.post.message,), problem, (*self._choices(),), rules_of(findings))

    def _choices(self) -> Iterator[Choice]:
        claim, findings, rest = self.claim, self.findings, self.claim.rest
        if not findings:
            yield Choice.of("To give it now", rest)
        elif instead := self.still_open[:1]:
            other = replace(rest, territories=tuple(instead), posted=None)
            yield Choice.of(f"To give {instead[0]} instead", other)
        repairs = (finding.repair.changes for finding in findings if finding.repair)
        if before := next((repair["before"] for repair in repairs if "before" in repair), None):
            yield Choice.of("If it was posted in time", replace(rest, before=before))
        if self.may_be_half:
            die = claim.post.die
            purpose = f"If {die} was their half of the roll (then paste again)"
            yield amend(purpose, rest.game, {"roll": 2 * die}, "The loser posted their half")
        yield from waive(rest, findings)
        if claim.position:
            kept = {"territories": claim.kept or claim.earlier}
            yield amend("To leave it at that", claim.position, kept, "The rest is not allowed")
        elif findings:
            yield Choice.of("To turn it down", rest, turned_down=True)
