"""Making and ending links, with QR codes to print for club night."""

from typing import NamedTuple

import segno
from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

import ledger
from campaign_web.addresses import site_url
from campaign_web.club import club, now, outline
from campaign_web.forms.keys import nonce_sent
from campaign_web.visitors import organiser
from ledger import Person
from ledger.hosting import Pass

routes = Blueprint("invitations", __name__, url_prefix="/desk/links")

_PASSES = {Pass("spectator"): "spectators", Pass("joining"): "newcomers"}


class Line(NamedTuple):
    """Someone who can be given a link."""

    role: str
    name: str
    state: str
    is_visitor: bool = False


@routes.route("", methods=["GET", "POST"])
def links() -> ResponseReturnValue:
    me, invitations = organiser(), club().book.invitations
    made, ended = [], []
    for holder in _holders_named():
        # The link in use is spared, so that no slip locks an organiser out.
        if "revoke" in request.form:
            shown = request.form.get("_state", "")
            ended.append((_name(holder), invitations.revoke(holder, sparing=g.token, shown=shown)))
            continue
        # The same form gives the same token, so a reload or a double tap makes and ends nothing.
        seed, replacing = f"{g.token} {nonce_sent()} {holder}", "_state" in request.form
        token = invitations.issue(holder, replacing=replacing, sparing=g.token, seed=seed)
        if invitations.holder(token) or invitations.pass_of(token):
            made.append((_name(holder), holder, *link_and_code(token, _name(holder))))

    def line(role: str, holder: Person | Pass) -> Line:
        return Line(role, _name(holder), invitations.state(holder), holder == me)

    names = outline().players if g.has_started else ()
    page = render_template(
        "links.html",
        made=made,
        ended=ended,
        players=[line("player", Person.player(now(), name)) for name in names],
        organisers=[line("organiser", each) for each in invitations.people() if each.is_organiser],
        passes=[line("pass", each) for each in _PASSES],
        is_local=site_url().partition("://")[2].startswith(("127.", "localhost", "[::1]")),
    )
    return page, {"Cache-Control": "no-store"}


def link_and_code(token: str, name: str) -> tuple[str, Markup]:
    link = ledger.link_to(site_url(), token)
    return link, Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title=name))


def _name(holder: Person | Pass) -> str:
    return _PASSES[holder] if isinstance(holder, Pass) else holder.name


def _holders_named() -> list[Person | Pass]:
    form = request.form
    if "everyone" in form:
        return [Person.player(now(), name) for name in outline().players]
    if "player" in form:
        return [Person.player(now(), form["player"])]
    if "organiser" in form:
        return [Person.organiser(form["organiser"])]
    return [each for each, name in _PASSES.items() if name == form.get("pass")]
