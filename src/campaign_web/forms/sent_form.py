"""The form that was sent, as the key, the answers and the signature of a write."""

from typing import Any

import msgspec
from flask import g, request

import ledger
from campaign_web.forms.keys import nonce_sent
from campaign_web.visitors import signed_in, submit

ANSWER = "_answer."


def answers_sent() -> dict[str, list[str]]:
    sent = request.form.lists()
    return {name.removeprefix(ANSWER): values for name, values in sent if name.startswith(ANSWER)}


def shown_at() -> int | None:
    """How long the ledger was when the form was first shown."""
    return request.values.get("_shown_at", type=int)


def submit_form(*entered: ledger.Entered, **terms: Any) -> ledger.Outcome:
    """Writes under the form's retry key. Answers are no part of it, as it is the same form."""
    typed = sorted(pair for pair in request.form.items(multi=True) if not pair[0].startswith("_"))
    content = msgspec.json.encode([request.full_path, typed, "_roll" in request.form])
    key = signed_in().request(nonce_sent(), content)
    answers = terms.pop("answers", answers_sent())
    # An entry that answers a dispute goes on to the ruling's page, which offers what is owed.
    if signed_in().is_organiser and "dispute" not in request.args:
        answers = {"owed": "due", **answers}
    outcome = submit(*entered, **{"key": key, "answers": answers, **terms})
    error = outcome.error if isinstance(outcome, ledger.Refused) else None
    g.key_is_spent = isinstance(outcome, ledger.Stored) or isinstance(error, ledger.KeyReusedError)
    return outcome


def nonce_kept() -> str:
    """The key for a form that comes back. Until it is stored it keeps the one that it had."""
    return "" if g.get("key_is_spent") else nonce_sent()
