"""A visitor without a browser: it follows links, and sends forms as a browser would."""

import re
from functools import cached_property

import flask
from bs4 import BeautifulSoup
from jinja2 import BytecodeCache
from werkzeug.datastructures import MultiDict

import ledger
from campaign_web import create_app
from campaign_web.forms.keys import form_key


class CompiledTemplates(BytecodeCache):
    """Each test has an app of its own, which would compile every template again."""

    code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


class Club:
    """An open ledger, and the app that serves it."""

    def __init__(self, location, **how):
        self.location, self.book = location, ledger.Ledger.open(location, create=True)
        self.app = create_app(self.book, **how)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = CompiledTemplates()

    def token(self, name):
        is_organiser = name == "Umpire"
        person = ledger.Person.organiser(name) if is_organiser else None
        return self.book.invitations.invite(
            person or ledger.Person.player(self.book.replay(), name)
        )

    def visitor(self, name=None):
        """Signed in as a player, or as the organiser Umpire. Without a name, a stranger."""
        visitor = Visitor(self.app.test_client())
        if name:
            visitor.client.post(f"/join/{self.token(name)}")
        return visitor

    def bot(self, name, events, **headers):
        headers |= {"Authorization": f"Bearer {self.token(name)}"} if name else {}
        return self.app.test_client().post("/api/events", json=events, headers=headers)

    @property
    def last(self):
        return self.book.history.events[-1]


class Visitor:
    def __init__(self, client):
        self.client = client

    def open(self, address):
        return Page(self, self.client.get(address, follow_redirects=True))

    def sign_in(self, token):
        return self.post(f"/join/{token}", {})

    def post(self, address, data, **how):
        return Page(self, self.client.post(address, data=data, follow_redirects=True, **how))

    def key(self):
        """A new form's key, as any of their pages would have it."""
        with self.client.application.test_request_context():
            flask.g.token = self.client.get_cookie("campaign").value.partition(".")[0]
            return form_key()


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response, self.status = visitor, response, response.status_code
        self.address, self._source = response.request.full_path.rstrip("?"), response.text

    @cached_property
    def html(self):
        return BeautifulSoup(self._source, "html.parser")

    @property
    def text(self):
        return " ".join((self.html.body or self.html).get_text(" ").split())

    @property
    def is_saved(self):
        return any(title.text == "Saved" for title in self.html.select(".note.good h2"))

    def _named(self, tag, words):
        found = [e for e in self.html.select(tag) if words in f"{e.get('aria-label')} {e.text}"]
        assert found, f"No {tag} says {words!r} in: {self.text}"
        return found[0]

    def tap(self, words):
        return self.visitor.open(self._named("a", words)["href"])

    def options(self, name):
        return [e["value"] for e in self.html.select(f'input[name="{name}"]') if e["value"]]

    def filled(self, words="Save", **typed):
        """The address and data of the form with this button. `a__b` is the control `a.b`."""
        button = self._named("button", words)
        form = (
            self.html.find(id=button["form"])
            if button.has_attr("form")
            else button.find_parent("form")
        )
        outside = self.html.select(f'input[form="{form.get("id")}"]')
        data = MultiDict(
            filter(None, map(_sent_by, [*form.select("input, select, textarea"), *outside]))
        )
        if button.has_attr("name"):
            data[button["name"]] = button.get("value", "")
        for name, value in typed.items():
            name = name.replace("__", ".") + "[]" * isinstance(value, list)
            assert self.html.find(attrs={"name": name}), f"No control {name} in: {self.text}"
            data.setlist(name, value if isinstance(value, list) else [value])
        # A browser ends every line with CR LF.
        sent = MultiDict(
            (n, re.sub(r"\r?\n", "\r\n", v) if isinstance(v, str) else v)
            for n, v in data.items(multi=True)
        )
        return form.get("action") or self.address, sent

    def send(self, words="Save", **typed):
        return self.visitor.post(
            *self.filled(words, **typed), headers={"Origin": "http://localhost"}
        )


def _sent_by(control):
    if control.name == "textarea":
        return control["name"], control.text.removeprefix("\n")
    if control.name == "select":
        return control["name"], (control.select_one("[selected]") or control.option)["value"]
    is_off = control.get("type") in ("radio", "checkbox") and not control.has_attr("checked")
    return (
        None
        if is_off or control.get("type") == "file"
        else (control["name"], control.get("value", ""))
    )
