"""Story Actions, and the free ones that a game earns."""

from collections.abc import Iterable

from ledger.rulebook import Effect, HasSubject, Posting, Ruling, Section, count, listing, say
from ledger.rulebook.english import ordinal
from ledger.rulebook.messages import at_terminal
from rules.fallout_factions.aggregates import Battle, Crew, Fallout, FreeAction, Member
from rules.fallout_factions.boston import CAPS, PARTS, RECUPERATE, XP, same_title
from rules.fallout_factions.crews import ChangeModel, changes_of, model_of
from rules.fallout_factions.events import StoryActionTaken
from rules.fallout_factions.steps import between_games

rules = Section("The Story Phase")

STORY_FREE = rules.refusal(
    "story.free", "A free action that the crew (for Recuperate, that model) does not have."
)
STORY_ACTIONS = rules.warning(
    "story.actions", "More Story Actions since a crew's last game than it has, free ones aside."
)
STORY_ABSENT = rules.warning(
    "story.absent", "A Recuperate for an Absent model that does not say `absent`.", serious=True
)
STORY_ACTION = rules.effect(
    "story.action", "A Story Action changes accounts and its model as it was reported."
)
STORY_LAPSED = rules.effect("story.lapsed", "Free actions lapse when the crew's next game starts.")
rules.point(STORY_FREE, at="free")
rules.point(STORY_ACTIONS, at="action")
rules.point(STORY_ABSENT, at="absent")


class Grant(Effect):
    game: Battle
    crew: Crew
    free: list[FreeAction]

    def apply(self, campaign: Fallout) -> None:
        self.crew.free_actions += self.free
        self.game.granted += [(self.crew, action) for action in self.free]

    def subjects(self) -> Iterable[HasSubject]:
        models = dict.fromkeys(action.model for action in self.free if action.model)
        return [self.game, self.crew, self.crew.free_actions_subject, *models]

    def describe(self) -> str:
        return f"{self.crew} gets {free_in_words(self.free)}"


class Lapse(Effect):
    crew: Crew
    free: list[FreeAction]
    is_forced: bool = False
    """By the opponent's entry, so that the crew may want to ask for them."""

    def apply(self, campaign: Fallout) -> None:
        self.crew.lapsed += self.free if self.is_forced else []
        self.crew.free_actions = []

    def subjects(self) -> Iterable[HasSubject]:
        return [self.crew, self.crew.free_actions_subject]

    def describe(self) -> str:
        return f"{self.crew} loses, unused, {free_in_words(self.free)}"


class Act(Effect):
    crew: Crew
    action: str
    model: Member | None
    uses: FreeAction | None
    counts: bool
    """Towards the limit between games."""
    makes_up: FreeAction | None = None
    """One that had lapsed, and that the organiser allows."""

    def apply(self, campaign: Fallout) -> None:
        self.crew.story_actions += self.counts
        if self.uses:
            self.crew.free_actions.remove(self.uses)
        elif self.makes_up:
            self.crew.lapsed.remove(self.makes_up)

    def subjects(self) -> Iterable[HasSubject]:
        free = self.crew.free_actions_subject if self.uses else None
        return [thing for thing in (self.crew, self.model, free) if thing]

    def describe(self) -> str:
        return f"{self.crew} takes the {'free ' if self.uses else ''}Story Action {self.action}"


def free_in_words(free: list[FreeAction]) -> str:
    return f"{count(len(free), 'free Story Action')} ({listing(free)})"


@rules.on(StoryActionTaken)
def act(campaign: Fallout, event: StoryActionTaken) -> Ruling:
    crew = between_games(campaign, event.player)
    model = model_of(crew, event.model) if event.model else None
    action = f"{event.action} for {model}" if model else event.action
    earned = _among(crew.free_actions, event.action, model) if event.free else None
    if event.free and not earned:
        has = f"{crew} has {free_in_words(crew.free_actions)}." if crew.free_actions else _NONE
        message = f"{crew} has no free {action}. {has}"
        yield STORY_FREE(message, crew.free_actions_subject, repair={"free": None})
    if not event.free and crew.story_actions >= (limit := campaign.options.story_actions):
        yield STORY_ACTIONS(
            f"This is {crew}'s {ordinal(crew.story_actions + 1)} Story Action since the last game, "
            f"free ones aside, and a crew takes {limit}.",
            crew,
        )
    if model and model.absent and event.absent is None and same_title(event.action, RECUPERATE):
        remedy = at_terminal("give absent=no", "say that it is no longer Absent")
        yield STORY_ABSENT(say("{} stays Absent. If it is back, {}.", model.subject, remedy), model)
    late = _among(crew.lapsed, event.action, model) if event.free else None
    yield Act(STORY_ACTION, crew, action, model, earned, counts=not event.free, makes_up=late)
    if model and (changes := changes_of(event)):
        yield ChangeModel(STORY_ACTION, crew, model, changes)
    scouting = {location.scouting: amount for location, amount in event.scouting.items()}
    for account, amount in {CAPS: event.caps, PARTS: event.parts, XP: event.xp, **scouting}.items():
        yield Posting(STORY_ACTION, crew, account, amount, action, model)


_NONE = "A game earns free actions, and they lapse when the crew's next game starts."


def _among(earned: list[FreeAction], action: str, model: Member | None) -> FreeAction | None:
    for free in earned:
        if free.model in (None, model) and any(same_title(action, name) for name in free.actions):
            return free
    return None
