"""Writing to a ledger as its players and its organiser do, each through their own link."""

import datetime as dt
import re

import ledger
from ledger import Draft, Person
from tests.support import table

TODAY = dt.datetime.now(dt.UTC).date()


class Table:
    def __init__(self, path, text):
        opening = path.with_suffix(".yaml")
        opening.write_text(
            re.sub(r"start: [\d-]+", f"start: {TODAY}, options: {{zone: UTC}}", text), "utf-8"
        )
        self.book = ledger.Ledger.open(path, create=True)
        self.book.import_files(opening)

    def person(self, name):
        if name is None or name == "Umpire":
            return name and Person.organiser(name)
        return Person.player(self.book.replay(), name)

    def submit(self, name, *entered, key=None, is_form=False, shown_at=None, roll=False, **answers):
        how = {"key": key, "is_form": is_form, "shown_at": shown_at, "roll": roll}
        return self.book.submit(*entered, by=self.person(name), answers=answers, **how)

    def store(self, name, *entered, **how):
        outcome = self.submit(name, *entered, **how)
        assert isinstance(outcome, ledger.Stored), outcome
        return outcome

    def asked(self, name, *entered, **how):
        """The name of the question that it ends in, with nothing stored."""
        known, outcome = len(self.book), self.submit(name, *entered, **how)
        assert isinstance(outcome, ledger.Question), outcome
        assert len(self.book) == known
        return outcome.name

    def forbids(self, name, *entered, **how):
        outcome = self.submit(name, *entered, **how)
        return isinstance(getattr(outcome, "error", None), ledger.ForbiddenError)

    def rows(self, name, *columns, **where):
        found = table(self.book.replay(), name, **where)
        return [tuple(row[column] for column in columns) for row in found]

    @property
    def games(self):
        return len(self.book.replay().campaign.games)

    @property
    def last(self):
        return self.book.history.events[-1]

    @property
    def to_confirm(self):
        return self.rows("due", "player", "game", event="GameConfirmed")


def draft(event, /, **fields):
    return Draft(event, fields)


def game(player="Red", opponent="Blue", result="win", **more):
    return draft("GamePlayed", player=player, opponent=opponent, result=result, **more)
