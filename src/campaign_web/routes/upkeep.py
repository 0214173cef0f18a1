"""The organiser's page of notices and backups."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from campaign_web.chores import chats
from campaign_web.chores.notices import addresses
from campaign_web.club import club, outline
from campaign_web.forms.feedback import Feedback
from campaign_web.visitors import organiser
from ledger.hosting import Backups, Channels

routes = Blueprint("upkeep", __name__, url_prefix="/desk/upkeep")

_SHOWN = 5
_UNKNOWN = (
    "That is not the address of a Discord webhook, a Slack webhook or a topic at ntfy.sh. "
    "Copy all of it, from https:// on."
)


def troubles() -> list[str]:
    """What the site has failed to do by itself."""
    chats_own = (
        f"{chats.name_of(address)}: {channel.trouble}"
        for address, channel in addresses(club()).values()
        if channel.trouble
    )
    return [*club().trouble.copy().values(), *chats_own]


@routes.route("", methods=["GET", "POST"])
def upkeep() -> ResponseReturnValue:
    organiser()
    feedback = Feedback()
    if request.method == "POST":
        if chats.service_at(address := request.form.get("address", "").strip()):
            Channels(club().book).add(address)
            return redirect(url_for("upkeep.upkeep"), 303)
        feedback.fail("address", _UNKNOWN)
    return _page(feedback), feedback.status


@routes.post("/<key>")
def channel(key: str) -> ResponseReturnValue:
    organiser()
    if "test" not in request.form:
        Channels(club().book).remove(key)
        return redirect(url_for("upkeep.upkeep"), 303)
    address, _ = addresses(club()).get(key) or abort(404, "That chat has been removed.")
    test = chats.Notice(f"This chat will hear the news of {outline().name}.", outline().length)
    if failure := chats.send(address, test):
        return _page(Feedback(), f"The test did not arrive. {failure.why}")
    return redirect(url_for("upkeep.upkeep", tested=""), 303)


def _page(feedback: Feedback, failure: str = "") -> str:
    channels = addresses(club()).items()
    return render_template(
        "upkeep.html",
        feedback=feedback,
        failure=failure,
        channels=[(key, chats.name_of(address), each) for key, (address, each) in channels],
        backups=Backups(club().book, club().backups).all()[::-1][:_SHOWN],
    )
