"""The events that the games of a thread would add, each at its post's place, or their decisions."""

from dataclasses import dataclass

from msgspec.structs import replace

from ledger import Suggestion
from rules.bolt_action.events import GamePlayed
from rules.bolt_action.posts import reports
from rules.bolt_action.posts.decisions import Decision
from rules.bolt_action.posts.meetings import Meeting, result_for
from rules.bolt_action.posts.post import Post, Request
from rules.bolt_action.posts.posted_claims import Claim, given_up
from rules.bolt_action.posts.stored import Stored, StoredGame, pair_and_day
from rules.bolt_action.posts.trial import Entry, Turn


@dataclass(frozen=True)
class Silence:
    """A side that has not posted its game."""

    player: str
    game: str
    opponent: str


class Plan:
    def __init__(self, stored: Stored, meetings: list[Meeting]) -> None:
        self._stored, self._options = stored, stored.campaign.options
        self.decisions: list[Decision] = []
        self.waiting: list[Request] = []
        self.silent: list[Silence] = []
        self.new: dict[str, Meeting] = {}
        """By the id that its game is given."""
        self.spare_ids = stored.free_ids()
        self._steps: list[tuple[int, Entry | Turn]] = []
        new = (m for m in meetings if not m.stored and reports.agree(self._options, m.posts))
        games = {meeting: reports.new_game(meeting.posts, "") for meeting in new}
        alike = self._alike_but_for_a_sponsor(games)
        # The games that will be stored are named first, so that their ids have no gaps.
        named = {meeting: self._add_new(meeting) for meeting in games if meeting not in alike}
        for meeting in (meeting for meeting in meetings if meeting not in named):
            posts = meeting.posts
            if other := alike.get(meeting):
                if hired := other.current if isinstance(other, StoredGame) else named.get(other):
                    self._ask_if_another(reports.hired_twice(posts, games[meeting], hired), posts)
            elif meeting.stored is None:
                self._ask(reports.dispute(posts, self.spare_ids), posts)
            elif meeting.stored.stands:
                self._add_to_stored(meeting, meeting.stored)

    @property
    def steps(self) -> list[Entry | Turn]:
        return [step for _, step in sorted(self._steps, key=lambda step: step[0])]

    def _alike_but_for_a_sponsor(
        self, new: dict[Meeting, GamePlayed]
    ) -> dict[Meeting, Meeting | StoredGame]:
        """A post that names the sponsor for their mercenary would pay the other side twice."""
        stored = {game: game.current for game in self._stored.games.values() if game.stands}
        games: dict[Meeting | StoredGame, GamePlayed] = {**stored, **new}  # type: ignore[dict-item]
        plain = {
            pair_and_day(game.player, game.opponent, game.date): source
            for source, game in games.items()
            if game.date and not (game.hired_by or game.opponent_hired_by)
        }
        alike: dict[Meeting, Meeting | StoredGame] = {}
        for source, game in games.items():
            for other in filter(None, map(plain.get, reports.stand_ins(game))):
                if result_for(games[other].player, game) is games[other].result:
                    if isinstance(other, Meeting):
                        alike[other] = source
                    elif isinstance(source, Meeting):
                        alike[source] = other
        return alike

    def _ask(self, decision: Decision, posts: list[Post]) -> None:
        self.decisions.append(decision)
        self.waiting += (request for post in posts for request in post.requests)

    def _ask_if_another(self, decision: Decision, posts: list[Post]) -> None:
        game = reports.as_another(reports.new_game(posts, ""), next(self.spare_ids))
        self._ask(decision.offering(Suggestion.of("If it is another game", game)), posts)

    def _add_new(self, meeting: Meeting) -> GamePlayed:
        game = reports.new_game(meeting.posts, next(self.spare_ids))
        self.new[game.id] = meeting
        goes_back = meeting.posts[0].date < self._stored.campaign.latest_date
        event = self._stored.with_first_names(game) if goes_back else game
        self._steps.append((meeting.posts[0].turn, Entry(event, meeting)))
        for post in meeting.posts:
            self._add_claim(post, game, None)
        if len(meeting.posts) == 1:
            self.silent.append(Silence(game.opponent, game.id, game.player))
        return game

    def _add_to_stored(self, meeting: Meeting, game: StoredGame) -> None:
        posts = []
        for post in meeting.posts:
            if reports.contradicts(self._options, post, meeting):
                self._ask_if_another(reports.contradiction(post, game), [post])
            elif decision := given_up(post, meeting.posts, game, self._stored):
                self._ask_if_another(decision, [post])
            else:
                posts.append(post)
        current = game.current
        additions = (reports.additions(self._options, post, game) for post in posts)
        if amendment := next(filter(None, additions), None):
            self._steps.append((posts[0].turn, Entry(amendment, meeting)))
            current = replace(current, **amendment.set)
        for post in posts:
            self._add_claim(post, current, game, anew=bool(amendment))
        first = meeting.posts[0]
        has_spoken = first.opponent in (*game.authors, game.recorded.by) or game.claims_of(
            first.opponent
        )
        if len(meeting.posts) == 1 and not (has_spoken or first.game):
            self.silent.append(Silence(first.opponent, current.id, first.player))

    def _add_claim(
        self, post: Post, game: GamePlayed, known: StoredGame | None, *, anew: bool = True
    ) -> None:
        claim = Claim.of(post, game, self._stored, known)
        for request, note in zip(post.requests, post.notes, strict=True):
            if not set(request.territories).isdisjoint(claim.event.territories):
                is_new = anew or not (known and known.keeps(note))
                self._steps.append((request.turn, Turn(claim, request, is_new)))
