"""A member of the club at their phone. All that they send and are shown is checked."""

from tests.campaign_web.season import checks
from tests.campaign_web.visiting import Visitor

ORGANISER = "Umpire"


class Member(Visitor):
    def __init__(self, season, name):
        super().__init__(season.club.app.test_client())
        self.season, self.name, self.at_stake = season, name, set()
        self.token = name and season.club.token(name)
        if name:
            self.client.post(f"/join/{self.token}")

    def read(self, text):
        checks.secrets_are_kept(self.name, text, self.season.secrets)

    def open(self, address):
        page = super().open(address)
        assert page.status == 200, page.text
        self.read(page.response.text)
        return page

    def post(self, address, data, **how):
        before = self.season.now
        page = super().post(address, data, **how)
        self._check(page.response, before)
        checks.receipt_is_true(page, before, self.season.now)
        return page

    def bot(self, *events, **answers):
        before, signed = self.season.now, {"Authorization": f"Bearer {self.token}"}
        reply = self.client.post("/api/events", json=events, query_string=answers, headers=signed)
        self._check(reply, before)
        is_stored = len(self.season.now.history) > len(before.history)
        checks.require(reply.status_code == 201 or not is_stored, checks.UntrueError, reply.text)
        return reply

    def _check(self, response, before):
        assert response.status_code < 500, response.text
        self.read(response.text)
        after, authors = self.season.now, self.season.authors
        new = range(len(before.history) + 1, len(after.history) + 1)
        if new and self.name != ORGANISER:
            checks.nothing_was_taken(self.name, before, after, authors, self.at_stake)
        authors |= dict.fromkeys(new, self.name)

    def answer(self, page, battle):
        """Answers each question about this battle truthfully, and gives the page that follows."""
        promised = ""
        while buttons := page.html.select('.note.warn button[name^="_answer."]'):
            question = buttons[0]["name"].removeprefix("_answer.")
            value = self._truth(question, buttons, battle)
            words = next(each.text for each in buttons if each["value"] == value)
            self.season.occurred[f"{question}: {value}"] += 1
            # A form that takes another's place does so whatever is asked next.
            promised = promised if "in its place" in promised else words
            before, page = self.season.now, page.send(words)
            is_asked_more = page.html.select('button[name^="_answer."], button[name="store"]')
            if not (is_asked_more or "Not in the ledger yet" in page.text):
                checks.answer_was_kept(promised, before, self.season.now)
        return page

    def _truth(self, question, buttons, battle):
        match question:
            case "duplicate" if "waits for the organiser" in buttons[0].parent.text:
                # The desk is cleared after each battle, so a request can only be for this one.
                return "same"
            case "duplicate":
                # Two players have at most one battle a day.
                for link, button in zip(buttons[0].parent.select("a"), buttons, strict=False):
                    day = f"{battle.day:%A} {battle.day.day} {battle.day:%B}"
                    if day in self.open(link["href"]).html.select_one("main .note").text:
                        return button["value"]
                return "another"
            case "turn":
                return next(b["value"] for b in buttons if f"turn {battle.round}" in b.text)
            case "resent" | "opponent" | "seen":
                return buttons[0]["value"]
        raise AssertionError(f"Nothing in a season calls for this: {buttons[0].parent.text}")
