"""Choosing in secret before a battle, while everyone else looks for the choice."""

import ledger
import projections
from campaign_web.chores.news import next_notice
from ledger.hosting import Channel

ENDINGS = ("both choose", "one has none", "play begins")


def choose_in_secret(season, battle, choose):
    """`choose(member, word)` sends a choice that has this word in it, and adds it to the truth."""
    first, second = season.dice.sample(battle.sides, 2)
    word, known = f"Canary {battle.id}", len(season.truth)
    regretted = f"Finch {battle.id}"
    season.secrets |= dict.fromkeys([word, regretted], first.name)
    choose(first, regretted)
    second.open("/api/events")
    del season.truth[known:]
    choose(first, word)
    ending = ENDINGS[season.occurred["sealed"] % len(ENDINGS)]
    is_first = not season.occurred["sealed"]
    season.occurred.update(["sealed", ending])
    if season.sometimes("search"):
        for reader in (second, season.umpire, season.stranger):
            for text in _all_shown_to(reader, first):
                reader.read(text)
    del season.secrets[word]
    if ending == "both choose":
        assert choose(second, f"Linnet {battle.id}").is_saved
    elif ending == "one has none":
        assert second.open("/mine").send("I have none").is_saved
    if is_first:
        assert any(word in text for text in _all_shown_to(second, first)), "The search is blind."


def _all_shown_to(reader, chooser):
    """Pages, errors, tables, downloads, and the notices that a chat would be sent."""
    now = reader.season.now
    addresses = [f"/find?player={chooser.name}", f"/entries/{len(now.history)}", "/", "/index.html"]
    addresses += [f"/game?game={row.game}" for row in projections.rows(now, "games")[-1:]]
    addresses += [f"/record/{now.ruleset.secret.event.__name__}?player={chooser.name}"]
    addresses += ["/bulletin.txt", "/api/events"]
    addresses += [f"/api/tables/{name}" for name in projections.tables(now)]
    for address in addresses:
        yield reader.client.get(address, follow_redirects=True).text
    if reader is reader.season.umpire:
        backup = reader.season.folder / "backup.db"
        backup.write_bytes(reader.client.get("/desk/backup.db").data)
        yield backup.read_text("latin-1") + repr(ledger.replay(backup).history.events)
        channel = Channel(address="", position=len(now.history) - 3)
        while told := next_notice(now, channel):
            notice, channel = told
            yield repr(notice)
