"""The form that was sent, as the key, the answers and the signature of a write."""

from typing import Any

import msgspec
from flask import request

import ledger
from campaign_web.club import signed_in, submit
from campaign_web.forms.keys import nonce_sent

ANSWER = "_answer."


def answers_sent() -> dict[str, list[str]]:
    sent = request.form.lists()
    return {name.removeprefix(ANSWER): values for name, values in sent if name.startswith(ANSWER)}


def shown_at() -> int | None:
    """How long the ledger was when the form was first shown."""
    return request.form.get("_shown_at", type=int)


def submit_form(*entered: ledger.Entered, **terms: Any) -> ledger.Outcome:
    """A second tap that answers a question is the same form, so answers are no part of its key."""
    typed = sorted(pair for pair in request.form.items(multi=True) if not pair[0].startswith("_"))
    key = signed_in().request(nonce_sent(), msgspec.json.encode([request.full_path, typed]))
    return submit(*entered, **{"key": key, "answers": answers_sent(), **terms})
