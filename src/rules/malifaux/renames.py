"""Renaming a model of the pool, and with it all its namesakes."""

from dataclasses import dataclass

from ledger.rulebook import Ruling, Section, Subject, name_key
from ledger.rulebook.members import RenameMember
from ledger.rulebook.names import did_you_mean
from rules.malifaux.aggregates import Malifaux, PoolModel, Syndicate
from rules.malifaux.events import ModelRenamed

rules = Section("Renaming a model")

UNKNOWN = rules.refusal("model.unknown", "Renaming a model that the pool lacks.", waivable=False)
DUPLICATE = rules.refusal("model.duplicate", "A new name that another model has.", waivable=False)
RENAMED = rules.effect("model.renamed", "A model and its namesakes take another name.")
rules.point(UNKNOWN, at="model")
rules.point(DUPLICATE, at="name")


@dataclass(eq=False, slots=True)
class Namesakes:
    """A crew cannot tell them apart, so they are renamed as one."""

    owner: Syndicate
    first: PoolModel

    @property
    def subject(self) -> Subject:
        return self.first.subject

    @property
    def name(self) -> str:
        return self.first.name

    @name.setter
    def name(self, new: str) -> None:
        if name_key(self.owner.leader or "") == name_key(self.name):
            self.owner.leader = new
        for model in self.owner.pool.called(self.name):
            model.name = new


@rules.on(ModelRenamed)
def rename(campaign: Malifaux, event: ModelRenamed) -> Ruling:
    player = campaign.player(event.player)
    pool, copies = player.pool, player.pool.called(player.present_name(event.model))
    if not copies:
        hint = did_you_mean(event.model, map(str, pool.models))
        message = f"{player}'s pool has no {event.model}.{hint}"
        raise UNKNOWN.missing(message, Subject("model", event.model, player.name))
    old = copies[0].name
    if name_key(event.name) != name_key(old) and player.has_a(event.name):
        raise DUPLICATE(f"{player} has a model called {event.name} already.", pool)
    yield RenameMember(RENAMED, player, Namesakes(player, copies[0]), old, event.name)
