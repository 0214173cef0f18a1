"""Making and ending people's links, with QR codes to print for club night."""

import segno
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

import ledger
from campaign_web.club import club, now, organiser, outline
from ledger import Person

routes = Blueprint("invitations", __name__, url_prefix="/desk/links")


@routes.route("", methods=["GET", "POST"])
def links() -> ResponseReturnValue:
    organiser()
    invitations, made, ended = club().book.invitations, [], []
    for person in _people_named():
        if "revoke" in request.form:
            ended.append((person.name, invitations.revoke(person)))
        else:
            link = ledger.link_to(club().url or request.root_url, invitations.invite(person))
            code = segno.make(link).svg_inline(omitsize=True, light="#fff", title=person.name)
            made.append((person, link, Markup(code)))
    invited = invitations.people()
    page = render_template(
        "links.html",
        made=made,
        ended=ended,
        players={name: Person.player(now(), name) in invited for name in outline().players},
        organisers=[person.name for person in invited if person.is_organiser],
        is_local=not club().url and request.host.startswith(("127.", "localhost")),
    )
    return page, {"Cache-Control": "no-store"}


def _people_named() -> list[Person]:
    names = outline().players if "everyone" in request.form else request.form.getlist("player")
    players = [Person.player(now(), name) for name in names]
    return [*players, *map(Person.organiser, request.form.getlist("organiser"))]
