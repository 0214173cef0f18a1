"""The site in a real browser, on a phone and on a desktop."""

import re

import pytest

import cli
import projections
from tests.projections.samples import (
    NAMES,
    RULING,
    TWO_WEEKS,
    crowded,
    dead_links,
    entries,
    hostile,
    started,
    wordy_company,
)
from tests.support import BOARD, replayed

DEMOS = ("bolt-action", "fallout-factions", "malifaux")
PHONE, DESKTOP = 360, 1280
# The shapes of a picture are as large as the picture lets them be.
TOO_SMALL_TO_TAP = """[...document.querySelectorAll('a:not(svg a), summary, button, input')]
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.outerHTML)"""

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
both_widths = pytest.mark.parametrize("width", [PHONE, DESKTOP])


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    assert cli.run(["demo", str(folder)]) == 0
    models = [{"name": f"Model {n}", "role": "grunt", "rating": 20} for n in range(60)]
    leader = {"name": "Boss", "role": "champion", "rating": 70, "natural_leader": True}
    journals = {
        "wordy": [BOARD, wordy_company()],
        "ruled": [TWO_WEEKS, RULING],
        "hostile": [hostile()],
        "crowded": [crowded()],
        "horde": [
            entries(
                started(rules="fallout-factions"),
                ("PlayerJoined", {"player": "Horde", "models": [leader, *models]}),
            )
        ],
    }
    for name, parts in journals.items():
        projections.report(replayed(*parts), folder / name / "report")
    return {each.name: each / "report" for each in folder.iterdir()}


@pytest.fixture(scope="module")
def tab(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.fixture
def visit(tab, sites):
    """Opens a page. Any error, dialog or request that leaves the folder fails the test."""
    trouble = []
    listeners = {
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error),
        "dialog": lambda dialog: (trouble.append(dialog.message), dialog.dismiss()),
        "requestfailed": lambda request: trouble.append(request.url),
        "request": lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(site, page="index.html", width=PHONE):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto((sites[site] / page).as_uri())
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []


def owner_shown(page, territory):
    return next(iter(painted(page, territory, "[data-owner]")), None)


def painted(page, territory, layer):
    """The owner of each shape of a layer that lies under the middle of a territory."""
    return page.evaluate(
        """([name, layer]) => {
            const plots = [...document.querySelectorAll('#picture a path')];
            const box = plots.find(each => each.textContent == name).getBBox();
            const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
            return [...document.querySelectorAll('#snapshot ' + layer)]
                .filter(each => each.isPointInFill(middle)).map(each => each.dataset.owner ?? '');
        }""",
        [territory, layer],
    )


@pytest.mark.parametrize("site", [*DEMOS, "hostile"])
def test_each_kind_of_page_fits_a_phone_and_a_finger_and_has_no_dead_link(visit, sites, site):
    assert dead_links(sites[site]) == []
    pages = sorted(sites[site].rglob("*.html"), reverse=True)
    kinds = {re.sub(r"-\d+", "", each.stem): each for each in pages}
    assert {"index", "player", "game", "games", "rulings", "findings", "events"} <= set(kinds)
    for path in kinds.values():
        page = visit(site, path.relative_to(sites[site]))
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate(TOO_SMALL_TO_TAP) == [], path.name
        for width in (PHONE, 760, DESKTOP):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path.name


@both_widths
def test_the_slider_changes_owners(visit, width):
    page = visit("ruled", width=width)

    def shown():
        return page.inner_text("#time output"), *(owner_shown(page, n) for n in ("9", "49", "1"))

    assert shown() == ("Week 2", "Blue", None, "Red")
    page.get_by_role("slider").press("ArrowLeft")
    assert shown() == ("Week 1", None, "Gold", "Red")
    page.get_by_role("button", name="Earlier").click()
    assert shown() == ("Start", None, None, "Red")
    page.get_by_role("slider").press("End")
    assert shown() == ("Week 2", "Blue", None, "Red")


def test_the_slider_s_week_is_kept_by_a_link_and_on_going_back(visit):
    page = visit("ruled")
    page.get_by_role("slider").press("ArrowLeft")
    link = page.url
    assert link.endswith("index.html#week-1")
    page.get_by_role("link", name="Games", exact=True).click()
    page.go_back()
    assert (page.inner_text("#time output"), owner_shown(page, "49")) == ("Week 1", "Gold")
    page.get_by_role("button", name="Earlier").click()
    assert page.url.endswith("#start")
    for address, label in [(link, "Week 1"), (f"{link}0", "Week 2")]:
        page.goto("about:blank")
        page.goto(address)
        assert page.inner_text("#time output") == label


def test_open_claims_are_listed_under_the_map_and_marked_on_it_for_this_week_only(visit):
    page = visit("ruled")
    page.locator("#claims summary", has_text="Blue has 2 territories still to claim from").click()
    assert "7" in page.locator("#claims details[open] a").all_inner_texts()
    assert "open to claim" in page.inner_text("#map")
    assert [painted(page, name, ".open") for name in ("7", "25")] == [[""], []]
    page.get_by_role("button", name="Earlier").click()
    assert painted(page, "7", ".open") == []


def test_a_score_leads_to_its_territories(visit):
    page = visit("bolt-action")
    page.locator("#standings [data-label=Score] a").first.click()
    terms = "1 territory × 5 + 1 territory × 3 + 22 territories × 1"  # noqa: RUF001
    assert f"Score 30 = {terms}" in page.inner_text(":target")
    assert re.search(r"5 points each\s+90\s+Sokol", page.inner_text("#land"))


@pytest.mark.parametrize(
    ("site", "reason"), [("bolt-action", "a score of 30."), ("malifaux", "monopolies.")]
)
def test_the_reason_for_a_win_comes_first_and_a_winner_leads_to_it(visit, site, reason):
    page = visit(site)
    assert reason in page.inner_text("h1 + #victory")
    page.locator("#standings").get_by_role("link", name="Winner").click()
    assert reason in page.inner_text(":target")
    page.locator(":target").click()
    assert reason in page.inner_text("li:target")


@pytest.mark.parametrize(("site", "label"), [("fallout-factions", "Tier"), ("malifaux", "Pool")])
def test_what_the_models_add_up_to_leads_to_the_roster(visit, site, label):
    page = visit(site)
    page.locator(f"#standings [data-label={label}] a").first.click()
    assert page.inner_text(":target h2").startswith("Roster")


def test_the_bulletin_reads_rightly_where_nothing_names_its_encoding(visit):
    assert "Zoë" in visit("wordy", "bulletin.txt").inner_text("body")


def test_a_campaign_without_periods_slides_through_its_games(visit):
    page = visit("fallout-factions")
    now = page.text_content("#snapshot")
    assert page.inner_text("#map h2") == "Control"
    assert page.locator("#snapshot > g").count() == 5
    page.get_by_role("slider").fill("1")
    assert page.inner_text("#time output") == "After game 1"
    assert page.text_content("#snapshot") != now


@both_widths
def test_a_figure_leads_to_its_statement_and_on_to_its_event(visit, width):
    page = visit("ruled", width=width)
    figure = page.locator("#standings tr", has_text="Blue").locator("[data-label=LP] a")
    assert figure.inner_text() == "400"
    figure.click()
    assert page.inner_text("table:target tfoot .figure") == "400"
    page.locator("table:target").get_by_role("link", name="+150").click()
    assert page.inner_text("li:target .summary").startswith("Red beats Blue")
    page.locator("li:target").get_by_role("link", name="#15").click()
    page.locator("li:target").get_by_role("link", name="What it changed").click()
    assert "Became refused #8" in page.inner_text("#r15")


def test_a_bar_of_control_opens_the_statement_behind_it(visit):
    page = visit("fallout-factions")
    bar = page.locator("#snapshot a").first
    amount = bar.locator("text").last.text_content()
    bar.locator("text").last.click()
    total = page.locator("table:target tfoot .figure")
    total.wait_for(state="visible", timeout=5000)
    assert total.inner_text() == amount


def test_a_territory_leads_to_its_history(visit):
    page = visit("ruled")
    page.locator("#picture a", has_text=re.compile("^49$")).click()
    assert re.search("Gold takes 49.*Gold loses 49", page.inner_text(":target"), re.DOTALL)


def test_numbers_are_legible_at_120_territories_on_a_phone(visit):
    sizes = visit("crowded").evaluate(
        """[...document.querySelectorAll('#picture text')]
            .map(each => each.getAttribute('font-size') * each.getScreenCTM().a)"""
    )
    assert len(sizes) == 120
    assert min(sizes) >= 11


def test_names_show_as_typed(visit):
    page = visit("hostile")
    assert sorted(page.locator("#standings .who").all_inner_texts()) == sorted(NAMES)
    assert page.title().endswith("</title></style><script>alert(1)</script>")


@pytest.mark.parametrize(
    ("site", "least_rows"), [("bolt-action", 15), ("horde", 61), ("wordy", 22)]
)
def test_a_roster_prints_on_one_sheet(visit, site, least_rows):
    page = visit(site, "pages/roster-1.html")
    assert page.locator(".printed tbody tr").count() >= least_rows
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
