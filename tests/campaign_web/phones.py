"""The real server, and people with phones who check every page that they see."""

import functools
import os
import re
import subprocess

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error

import ledger
from tests.support import COMMAND

WIDTH, FINGER = 360, 44
# A link in a sentence, and a territory on a map that can be zoomed, are as large as they are.
TOO_SMALL = f"""[...document.querySelectorAll('a:not(svg a), summary, button, input, select')]
    .filter(each => each.checkVisibility())
    .map(each => each.closest('label') ?? each)
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < {FINGER})
    .map(each => each.outerHTML)"""
WIDTH_AND_KINDS = """[document.documentElement.scrollWidth, [...document.querySelectorAll('*')]
    .filter(each => each.checkVisibility())
    .map(each => [each.tagName, each.classList, each.type].join())]"""
# CI also serves from an installed wheel.
SERVER = [os.environ["CAMPAIGN_COMMAND"]] if "CAMPAIGN_COMMAND" in os.environ else COMMAND
EVERY_PAGE = "AXE_EVERY_PAGE" in os.environ

_axe, _kinds_seen = Axe(), set()


def despite_moving_on(step):
    """A page on which one waits may move on by itself in mid-step. The step is then taken again."""

    @functools.wraps(step)
    def again(phone, *given):
        try:
            return step(phone, *given)
        except Error as error:
            if not re.search("context was destroyed|another navigation|ERR_ABORTED", error.message):
                raise
        phone.page.wait_for_load_state()
        return step(phone, *given)

    return again


class Served:
    """`campaign serve`, in a process of its own."""

    def __init__(self, location, *options, env=None):
        self.location = location
        arguments = [*SERVER, "serve", str(location), "--port", "0", *options]
        self.process = subprocess.Popen(
            arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env
        )
        self.printed = ""
        while "Serving" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.printed
            self.printed += line
        self.url = self.printed.split()[-1]

    def link(self, name):
        with ledger.Ledger.open(self.location) as book:
            is_organiser = name == "Umpire"
            person = ledger.Person.organiser(name) if is_organiser else None
            token = book.invitations.invite(person or ledger.Person.player(book.replay(), name))
        return ledger.link_to(self.url, token)

    def stop(self):
        self.process.kill()
        assert "Traceback" not in self.process.communicate()[0]


class Phone:
    def __init__(self, browser, link, script=True, button="Sign in as"):
        self.url, self.script, self.taps, self.trouble = link.partition("/join")[0], script, 0, []
        self.context = browser.new_context(
            viewport={"width": WIDTH, "height": 740}, has_touch=True, java_script_enabled=script
        )
        self.page = page = self.context.new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", self.trouble.append)
        page.on("dialog", self.trouble.append)
        page.on(
            "console", lambda said: "status of 4" in said.text or self.trouble.append(said.text)
        )
        page.on(
            "request", lambda r: r.url.startswith((self.url, "data:")) or self.trouble.append(r)
        )
        self.open(link.removeprefix(self.url)).tap(button)
        self.taps = 0

    @despite_moving_on
    def open(self, address):
        self.page.goto(self.url + address)
        return self.check()

    def tap(self, *names, within=None):
        """Taps, in turn, the first link, button or choice whose words begin with each name."""
        for name in names:
            area = self.page.locator(within or "body")
            words = re.compile(rf"^\s*{re.escape(name)}")
            things = area.locator("a, button, summary, label:has(input)").filter(visible=True)
            things.filter(has_text=words).or_(area.get_by_label(name, exact=True)).first.click()
            self.taps += 1
            self.page.wait_for_load_state()
            self.check()
        return self

    def pick(self, control, *values):
        for value in values:
            self.page.locator(f'input[name="{control}"][value="{value}"]').first.click()
            self.taps += 1
        return self

    def type(self, control, text):
        self.page.locator(f'[name="{control}"]').fill(text)
        return self

    def reads(self, words):
        self.page.get_by_text(words).first.wait_for()
        return self

    @despite_moving_on
    def check(self):
        """axe is slow, so it sees only a page that has a kind of element that is new to it."""
        page = self.page
        width, kinds = page.evaluate(WIDTH_AND_KINDS)
        assert width <= WIDTH, page.url
        if self.script and (EVERY_PAGE or not _kinds_seen.issuperset(kinds)):
            assert page.evaluate(TOO_SMALL) == [], page.url
            found = _axe.run(page).response["violations"]
            assert [each for each in found if each["impact"] in ("serious", "critical")] == []
            _kinds_seen.update(kinds)
        assert self.trouble == []
        return self
