"""A known week, in any style, is read as that week or with a decision, and never as another."""

import random
from dataclasses import dataclass, replace

import pytest

from tests.rules.bolt_action.posts.pasting import after, land, reviewed

ROUTES = {
    "Red": [2, 3, 4, 12],
    "Blue": [9, 8, 7, 19],
    "Green": [42, 43, 44, 32],
    "Gold": [49, 48, 47, 39],
}
"""The land that each player takes, in order."""
SPARE = {"Red": 11, "Blue": 20, "Green": 31, "Gold": 40}
CAPITALS = {"Red": 1, "Blue": 10, "Green": 41, "Gold": 50}
NAMES = {"Red": ["Red Leader", "red"], "Blue": ["Big Blue", "BLUE"]}
WORDS = {
    "win": ["Win", "W", "won", "Victory!"],
    "draw": ["Draw", "tie"],
    "loss": ["Loss", "L", "lost"],
}
OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
ASIDES = ["", "", "", " (nice)", " (2nd try)", " (lost 2 tanks, 3 squads)", " [phew]", " 🎲"]
ENDINGS = [
    "",
    "",
    ". Great game!",
    ", Total LP: 250",
    ", thanks all",
    ". Lost 2 tanks",
    " (edited)",
]
LATER_LAND = ["taking {}", "Territories: {}"] * 3 + ["{}", "{} please"]
CHATTER = [
    "Well played", "Anyone free on Thursday at 7?", "Nice win!", "I have 2 tanks to paint",
    "Who won on 5/12?", "https://example.org/photos/12", "gg",
]  # fmt: skip


@dataclass(frozen=True)
class Side:
    day: int
    player: str
    opponent: str
    result: str
    roll: int
    land: tuple
    sponsor: str | None = None
    points: int | None = None


def a_week(dice):
    """Each game as its two sides. Nobody plays or sponsors more than three."""
    routes, games = {player: list(route) for player, route in ROUTES.items()}, []
    for day in sorted(dice.sample(range(13, 19), 3)):
        one, other, third, _ = dice.sample(list(ROUTES), 4)
        result, roll = dice.choice(list(WORDS)), dice.randint(2, 6)
        sponsor, points = dice.choice([None, None, third]), dice.choice([None, 800])
        sides = []
        for player, opponent, outcome, hirer in (
            (one, other, result, sponsor),
            (other, one, OPPOSITE[result], None),
        ):
            route = routes[hirer or player]
            most = dice.randint(0, min(len(route), roll if outcome == "win" else roll // 2))
            taken = tuple(route.pop(0) for _ in range(most))
            sides.append(Side(day, player, opponent, outcome, roll, taken, hirer, points))
        games.append(sides)
    return games


def listed(dice, territories):
    joiner, mark = dice.choice([", ", " ", " and ", ", ", " & "]), dice.choice(["", "", "#"])
    return joiner.join(f"{mark}{territory}" for territory in territories) or "none"


def parts(dice, side, territories=None):
    pick = dice.choice
    label = pick(["Territories: ", "Territories: ", "", "taking "]) if side.land else ""
    return list(filter(None, [
        pick([f"5/{side.day}/19", f"May {side.day}", f"{side.day}/5", f"2019-05-{side.day}"]),
        pick(["", "Corner Games", "the garage", "The Draw"]),
        pick([side.opponent, *NAMES.get(side.opponent, ())]) + pick(ASIDES[:6]),
        pick(WORDS[side.result]) + pick(ASIDES),
        pick(["{}", "rolled a {}", "Roll: {}"]).format(side.roll) + pick(ASIDES),
        side.sponsor and pick(["as a mercenary for {}", "hired by {}"]).format(side.sponsor),
        side.points and f"{side.points} points",
        label + listed(dice, side.land) + pick(ASIDES) if territories is None else territories,
    ]))  # fmt: skip


def messages(dice, side):
    """What one side sends, in one of the ways that people put themselves right."""
    pick, spare = dice.choice, SPARE[side.sponsor or side.player]

    def post(side=side, territories=None):
        return ", ".join(parts(dice, side, territories))

    ways = [[post() + pick(ENDINGS)], [post() + pick(ENDINGS)], ["\n".join(parts(dice, side))]]
    other = replace(side, result=pick([word for word in WORDS if word != side.result]))
    ways.append([f"~~{post(other)}~~\n{post()}"])
    ways.append([post(other), pick(["EDIT: it was a {}", "oops, I meant {}"]).format(side.result)])
    ways.append([post(replace(side, roll=side.roll + 1)) + f"\nEdit: the roll was {side.roll}"])
    if side.land:
        *first, last = side.land
        wrong, right = post(replace(side, land=(*first, spare))), listed(dice, side.land)
        swap = pick(
            [
                "{1} instead of {0}",
                "make that {1}, not {0}",
                "swap {0} for {1}",
                "*{1}",
                "sorry, {1}",
            ]
        )
        ways += [
            [wrong, swap.format(spare, last)],
            [wrong + pick(["\nEDIT: ", " Edit: "]) + swap.format(spare, last)],
            [post(territories=f"Territories: ~~{spare}~~ {right}")],
            [post(territories=""), pick(LATER_LAND).format(right)],
            [post(territories="") + "\nTerritories:\n" + "\n".join(map(str, side.land))],
        ]  # fmt: skip
    return pick(ways)


STYLES = {
    "Facebook": "{name}\n{text}\nLike · Reply · 2d",
    "Facebook, newer": "Top fan\n{name}\n{text}\n2d\nLike\nReply\n3",
    "Discord": "{name} — 05/{day}/2019 9:{minute} PM\n{text}",
    "WhatsApp, iPhone": "[{day}/05/2019, 21:{minute}:00] {name}: {text}",
    "WhatsApp, Finnish": "{day}.5.2019 klo 21.{minute} - {name}: {text}",
    "typed": "{name}: {text}",
}


def written(dice, games, style):
    """The thread, as one text for each message."""
    sent = []
    for sides in games:
        for side in sides[: dice.choice([1, 2]) if not sides[1].land else 2]:
            for text in messages(dice, side):
                sent.append((side.day, side.player, text))
                if dice.random() < 0.3:
                    sent.append(
                        (side.day, dice.choice([*ROUTES, "A Visitor"]), dice.choice(CHATTER))
                    )
    return [
        style.format(
            day=day, minute=10 + number, text=text, name=dice.choice([name, *NAMES.get(name, ())])
        )
        for number, (day, name, text) in enumerate(sent)
    ]


def meant(games):
    held = {player: [capital] for player, capital in CAPITALS.items()}
    for side in (side for sides in games for side in sides):
        held[side.sponsor or side.player] += side.land
    sides = {
        (s.day, s.player, s.sponsor or s.player, s.result, s.roll, s.points)
        for game in games
        for s in game
    }
    return len(games), sides, {player: sorted(territories) for player, territories in held.items()}


def stored(replay):
    games = list(replay.campaign.games)
    sides = {
        (
            game.report.date.day,
            side.player.name,
            side.claimant.name,
            side.result,
            game.roll,
            game.report.points,
        )
        for game in games
        for side in game.sides
    }
    return len(games), sides, land(replay)


def weeks(style, count):
    for seed in range(count):
        dice = random.Random(f"{style} {seed}")
        games = a_week(dice)
        yield dice, games, written(dice, games, STYLES[style])


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_reading_gives_the_week_or_a_decision(style):
    clear = 0
    for dice, games, thread in weeks(style, 25):
        replay = None
        for cut in dice.choice([[None], [dice.randrange(len(thread)), None]]):
            review = reviewed("\n".join(thread[:cut]), replay)
            replay = after(review.events, replay)
        assert reviewed("\n".join(thread), replay).events == (), "\n".join(thread)
        if not review.decisions:
            clear += 1
            assert stored(replay) == meant(games), "\n".join(thread)
    assert clear > 8, "a reader that asks about everything would pass"


@pytest.mark.parametrize("style", STYLES)
def test_any_answers_come_to_an_end_and_pay_no_game_twice(style):
    for dice, games, thread in weeks(style, 5):
        text, replay, asked = "\n".join(thread), None, set()
        while True:
            review = reviewed(text, replay)
            replay = after(review.events, replay)
            if not review.decisions:
                break
            decision = review.decisions[0]
            assert decision.key not in asked, text
            asked.add(decision.key)
            answer = dice.choice(
                [
                    s
                    for s in decision.suggestions
                    if "another" not in s.sentence and "two games" not in s.sentence
                ]
            )
            known, replay = len(replay.history), after(answer.events, replay)
            assert max(replay.refused, default=0) <= known, text
        assert len(replay.campaign.games) <= len(games), text
