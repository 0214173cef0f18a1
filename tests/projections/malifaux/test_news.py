from projections import bulletin
from tests.rules.malifaux.town import NEARLY_WON, TOWN, give
from tests.support import replayed


def monopolies(*parts):
    blocks = (block.splitlines() for block in bulletin(replayed(*parts)).split("\n\n"))
    return next((lines for title, *lines in blocks if title == "MONOPOLIES"), None)


def test_the_bulletin_names_each_monopoly_and_who_is_one_section_from_one():
    assert monopolies(NEARLY_WON) == [
        "- Red has the mine monopoly, with 3 of 4 sections.",
        "- Red has the saloon monopoly, with 2 of 3 sections.",
        "- Red is one section from the mill monopoly and the campaign, and borders 10.",
        "- Blue, Green and Gold are one section from the mill monopoly, "
        "but border none that would do.",
    ]


def test_it_says_nothing_while_nobody_is_close():
    assert monopolies(TOWN.replace(", mill: [10]", ""), give("Red", 2)) is None


def test_a_monopoly_that_is_lost_is_no_longer_named():
    assert "mine monopoly, with" not in "".join(monopolies(NEARLY_WON, give("Blue", 9)))
