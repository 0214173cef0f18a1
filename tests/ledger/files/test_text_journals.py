"""YAML and JSON, as people type and save them."""

import json

import pytest

import ledger
from tests.ledger.files.saving import TEXT_SAVINGS, each_of, problems, read, sample

MEANING = read(sample("thread-meaning.yaml")).events
JSON_LINES = "".join(ledger.journal_text(MEANING, "jsonl"))
OBJECTS = [json.loads(line) for line in JSON_LINES.splitlines()]
CLAIM = read("- TerritoryClaimed: {game: g1, player: Red, territories: [2, 3, 7, 8]}").events
GAME = "- GamePlayed: {{id: g, player: Red, opponent: Blue, result: win, {}}}\n"


@each_of(TEXT_SAVINGS)
@pytest.mark.parametrize("text", [sample("thread-meaning.yaml"), JSON_LINES], ids=["yaml", "json"])
def test_any_saving_gives_the_same_events(text, save):
    assert read(save(text), rules=None).events == MEANING


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(OBJECTS),
        json.dumps(OBJECTS, indent="\t"),
        "\n".join(json.dumps(each, indent=2) for each in OBJECTS),
        "// Week 1\n" + JSON_LINES.replace("}\n", "},\n"),
        "\n".join(json.dumps({k.upper(): v for k, v in x.items()} | {"by": None}) for x in OBJECTS),
    ],
)
def test_other_shapes_of_json(text):
    assert read(text).events == MEANING


@pytest.mark.parametrize(
    "text",
    [
        "- territory claimed: {Game: g1, PLAYER: Red, territories: 2, 3, 7-8}",
        "- TerritoryClaimed:\n\tgame: g1\n\tplayer:\tRed\n\tterritories: 2, 3, 7-8",
        "-\tTerritoryClaimed:\n\t\tgame: g1\n\t\tplayer: Red\n\t\tterritories:\n\t\t\t- 2 3 7 8",
        "- TerritoryClaimed:\n  game: g1\n  player: Red\n  territories: 2 3 7 8",
        "---\n- {event: territory_claimed, game: g1, player: Red, territories: '2;3;7;8'}\n---\n",
        "- TerritoryClaimed: {<<: {game: g0, player: Red}, game: g1, territories: [2, 3, 7, 8]}",
    ],
)
def test_other_shapes_of_yaml(text):
    assert read(text).events == CLAIM


def test_an_alias_may_repeat_a_whole_entry():
    assert len(read("- &a {event: LogisticsSpent, player: Red, amount: 5}\n- *a").events) == 2


@pytest.mark.parametrize("text", ["no", "010", "1:30", "3.0", "2019-05-13"])
def test_text_stays_text(text):
    assert read(GAME.format(f"venue: {text}")).events[0].venue == text


def test_all_mistakes_are_listed_at_once_with_lines_and_spellings():
    found = problems(
        "- GamePlayd: {id: g1}\n"
        "- WeekClosed: {week: 1\n"
        "- WeekClosed: {week: 1, week: 2}\n"
        "- LogisticsSpent:\n    player: Red\n    amuont: 5\n"
        "- TerritoryClaimed:\n    game: g1\n    player: Red\n    territories: 31, #21\n"
        "- WeekClosed: {week: \x07}\n"
    )
    expected = [
        ("1", "Did you mean GamePlayed?"),
        ("2", "not valid YAML"),
        ("3", 'Duplicate key "week"'),
        ("6", "Did you mean amount?"),
        ("4", "amount is missing"),
        ("10", "takes #21 for a comment"),
        ("11", "control character"),
    ]
    assert len(found) == len(expected)
    for problem, (line, words) in zip(found, expected, strict=True):
        assert problem.startswith(f"{line}: ")
        assert words in problem


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"event": "WeekClosed", "week": 1, "week": 2}', 'Duplicate key "week"'),
        ('{"event": "WeekClosed", "week": 1, "week": 2, "note": "\\u003a"}', "Duplicate key"),
        ('{"event":"EventAmended","target":1,"reason":"a: b","set":{"x":1,"x":2}}', "Duplicate"),
        ('{"event": "WeekClosed", "week": 1, "Week": 2}', "given twice"),
        ('{"event": "WeekClosed", "week": 1', "not valid JSON"),
        ('{"event": "WeekClosed", "week": NaN}', "whole number"),
        ('{"event": "WeekClosed", "week": 1, "note": "\\ud800"}', "not text"),
        ('{"week": 1}', "not one event"),
    ],
)
def test_a_bad_json_line_is_named_by_its_number(line, cause):
    good = '{"event": "WeekClosed", "week": 1}\n'
    (problem,) = problems(f"{good}\n{line}\n{good}")
    assert problem.startswith("3: ")
    assert cause in problem


def test_an_array_that_is_cut_short_is_not_taken_for_a_whole_one():
    assert "cut short" in problems(json.dumps(OBJECTS, indent=1)[:-1])[0]


def test_a_doubtful_date_follows_the_others_in_its_file_or_asks():
    doubtful = GAME.format("date: 5/6/2019")
    assert "--dates" in problems(doubtful)[0]
    assert str(read(doubtful, dates="dmy").events[0].date) == "2019-06-05"
    journal = read(doubtful + GAME.format("date: 5/13/2019"))
    assert str(journal.events[0].date) == "2019-05-06"
    assert "month first" in journal.remarks[0]
    both = GAME.format("date: 5/13/2019") + GAME.format("date: 13/5/2019")
    assert "--dates" in problems(doubtful + both)[0]


def test_the_order_of_dates_reaches_an_amendment():
    amendment = "- EventAmended: {target: g, reason: Typo, set: {date: 5/6/2019}}"
    assert read(amendment, dates="dmy").events[0].set == {"date": "2019-06-05"}
    assert "--dates" in problems(amendment)[0]


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000"])
@pytest.mark.parametrize(
    "text",
    [
        "- TerritoryClaimed: {game: g1, player: 'Red', territories: [2, '3', 7, 8] } # Won",
        "- TerritoryClaimed: \n    game: g1\n    player : Red\n    territories: \n      - 2 3 7 8",
    ],
)
def test_a_web_pages_spaces_are_spaces(text, space):
    assert read(text.replace(" ", space)).events == CLAIM


def test_a_no_break_space_in_a_text_is_kept():
    for note in ("a,\u00a0b", "a [b]\u00a0c", "'a, b:\u00a0c'", '"{a:\u00a0b}"'):
        (event,) = read(f"- WeekClosed:\n    week:\u00a01\n    note: {note}").events
        assert event.note == note.strip("'\"")
