"""A post's claim: the part that is legal at its turn, and the decision on the rest."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import EventAmended, EventVoided, Finding, Suggestion
from ledger.rulebook import Result, game_called, listing, name_key, say
from ledger.rulebook.messages import joined
from rules.bolt_action.aggregates import Battle, BoltAction, Side
from rules.bolt_action.claims import Share
from rules.bolt_action.due import open_claims
from rules.bolt_action.events import GamePlayed, TerritoryClaimed
from rules.bolt_action.posts.decisions import (
    ABOUT_LAND,
    SETTLES,
    Decision,
    dismissal,
    rules_of,
    waive,
)
from rules.bolt_action.posts.follow_ups import swap_in
from rules.bolt_action.posts.post import Comment, Post, die_of
from rules.bolt_action.posts.stored import Stored, StoredGame, claimant_of, is_from_a_post
from rules.bolt_action.weeks import GAME_LATE
from rules.territory.claims import ADJACENT, DEFEATED


class Claim:
    def __init__(self, post: Post, game: GamePlayed, stored: Stored, known: StoredGame | None):
        claims = known.claims_of(post.player) if known else []
        had = known.land_of(post.player) if known else set()
        event = TerritoryClaimed(
            game=game.id,
            player=claimant_of(post.player, game),
            territories=tuple(name for name in post.land if name_key(name) not in had),
            posted=None if GAME_LATE.id in game.waive else post.messages[-1].posted,
        )
        self.post, self.key = post, f"{post.messages[-1].key}{ABOUT_LAND}"
        is_late = post.date < stored.campaign.week.first_day
        self.event = stored.with_first_names(event) if is_late else event
        """All that the post lists, and that the ledger has never had."""
        by_hand = len(post.messages) == 1 and any(claim.by_organiser for claim in claims)
        self.is_settled = by_hand or self.key in stored.settled
        self.kept = [name for claim in claims if claim.stands for name in claim.current.territories]
        """What its side has with this game so far."""
        self.new_turns: set[int] = set()
        """Those that no earlier paste has judged."""
        self.waits_for: dict[str, Comment] = {}
        """Land that an earlier message may mean, which waits for a decision."""

    @property
    def rest(self) -> TerritoryClaimed:
        land = tuple(name for name in self.event.territories if name not in self.kept)
        return replace(self.event, territories=land, note=f"{SETTLES}{self.key}")

    def legal(self, names: list[str], message: Comment, campaign: BoltAction) -> TerritoryClaimed:
        """As much of this land as the map allows. The rules may still refuse it whole."""
        land = filter(None, map(campaign.territories.get, names))
        part = Share(campaign, *self.side(campaign)).legal_part(list(land))
        return replace(
            self.event,
            territories=tuple(territory.name for territory in part),
            posted=self.event.posted and message.posted,
            note=message.note(self.post.player),
        )

    def side(self, campaign: BoltAction) -> tuple[Battle, Side]:
        battle = campaign.games[self.event.game]
        return battle, battle.side_claimed_by(campaign.player(self.event.player))

    def may_be_half(self, campaign: BoltAction) -> bool:
        """Whether a loser claims too much for the roll, which may be only their half of it."""
        battle, side = self.side(campaign)
        is_their_roll = die_of(self.post.report) == battle.roll == battle.report.roll
        wanted = len(self.post.land)
        return side.result is Result.LOSS and is_their_roll and side.share < wanted <= battle.roll

    def decision(self, campaign: BoltAction, findings: list[Finding]) -> Decision:
        """On the rest, as things stand once every post has had its turn."""
        rest, kept = self.rest, self.kept
        others = Share(campaign, *self.side(campaign)).open_land()
        still_open = [land.name for land in others if land.name not in rest.territories]
        causes = [finding.message for finding in findings]
        for name, message in self.waits_for.items():
            causes.append(
                f"Line {message.line} comes first, waits for a decision, and may take {name}."
            )
        problem = (
            f"{rest.player}{f' keeps {listing(kept)}, and' if kept else ''} does not get "
            f"{listing(rest.territories)}. "
            + (joined(" ", causes) or "It was not open when this post had its turn.")
        )
        # These findings end by saying what is open.
        is_told = others and any(f.rule in (ADJACENT.id, DEFEATED.id) for f in findings)
        if still_open and not is_told:
            problem += f" {rest.player} could take {listing(still_open, 'or')}."
        elif findings and not still_open:
            problem += say(
                " No more land is open to {} with {}.", rest.player, game_called(rest.game)
            )
        leave = Suggestion.of(
            "To leave it at that" if kept else "To turn it down", dismissal(self.key)
        )
        suggestions = (*self._suggestions(campaign, findings, still_open), leave)
        return Decision(self.post.messages, problem, suggestions, rules_of(findings), self.key)

    def _suggestions(
        self, campaign: BoltAction, findings: list[Finding], still_open: list[str]
    ) -> Iterator[Suggestion]:
        rest = self.rest
        if self.may_be_half(campaign):
            whole = {"roll": 2 * (die := die_of(self.post.report))}
            roll = EventAmended(target=rest.game, set=whole, reason="The loser posted their half")
            yield Suggestion.of(f"If {die} was their half of the roll", roll, rest)
        if not findings:
            yield Suggestion.of("To give it now", rest)
        for name in still_open[: 3 * bool(findings)]:
            yield Suggestion.of(
                f"To give {name} instead", replace(rest, territories=(name,), posted=None)
            )
        repairs = (finding.repair.changes for finding in findings if finding.repair)
        if before := next((repair["before"] for repair in repairs if "before" in repair), None):
            yield Suggestion.of("If it was posted in time", replace(rest, before=before))
        yield from waive(rest, findings)


def given_up(post: Post, among: list[Post], game: StoredGame, stored: Stored) -> Decision | None:
    """The decision on stored land that its author's posts of a game, since changed, do not list."""
    own = (each for each in among if each.player == post.player)
    listed = {name_key(name) for each in own for name in each.land}
    key = f"{post.messages[-1].key}-old{ABOUT_LAND}"
    if post.game or post.player not in game.authors or key in stored.settled:
        return None
    gone: list[str] = []
    corrections: list[EventAmended | EventVoided] = []
    for claim in () if game.keeps(*post.notes) else game.claims_of(post.player):
        held = claim.current.territories
        lost = [t for t in held if t in claim.recorded.territories and name_key(t) not in listed]
        if lost and claim.stands and is_from_a_post(claim.recorded):
            gone += lost
            kept, reason = [t for t in held if t not in lost], f"{post.player} changed the post"
            corrections.append(
                EventAmended(target=claim.position, set={"territories": kept}, reason=reason)
                if kept
                else EventVoided(target=claim.position, reason=reason)
            )
    if not gone:
        return None
    problem = say(
        "{} gave {}, which the post no longer lists.", game_called(game.current.id), listing(gone)
    )
    suggestions = (
        Suggestion.of(f"To give up {listing(gone)}, and read it afresh", *corrections),
        Suggestion.of(f"To keep {listing(gone)}", dismissal(key)),
    )
    return Decision(post.messages, problem, suggestions, key=key)


def for_loose_land(decision: Decision, stored: Stored, now: BoltAction) -> Iterator[Suggestion]:
    """Land that comes with no post may change its author's stored claim, or be a new one."""
    (message,) = decision.messages
    player, text = stored.players.named(message.author) or "", message.text[:1000]
    note, (old, new) = f"{SETTLES}{decision.key}: {text}", swap_in(text, stored.land) or ((), ())
    for game in stored.by_author.get(player, ()) if old else ():
        for claim in game.claims_of(player):
            if claim.stands and set(old) <= set(held := claim.current.territories):
                land = {"territories": [*(name for name in held if name not in old), *new]}
                purpose = say("If it changes their claim with {}", game_called(game.current.id))
                event = EventAmended(target=claim.position, set=land, reason=text, note=note)
                yield Suggestion.of(purpose, event)
    for battle, side, _ in open_claims(now) if message.land and not old else ():
        if side.claimant.name == player:
            claimed = TerritoryClaimed(game=battle.name, player=player, territories=message.land)
            purpose = say("If it claims {} with {}", listing(message.land), battle)
            yield Suggestion.of(purpose, replace(claimed, note=note))
