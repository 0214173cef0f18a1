"""One form that is sent twice at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from campaign_web.forms import submission


# One server takes its writes in turn, so only two can both judge before either has stored.
@pytest.mark.parametrize(("servers", "meeting_at"), [(1, "submit_form"), (2, "_is_a_ruling")])
def test_both_are_told_saved_and_it_is_stored_once(bolt, serving, monkeypatch, servers, meeting_at):
    volga, known = bolt.visitor("Volga"), len(bolt.book)
    twin = (bolt if servers == 1 else serving(bolt.location)).visitor()
    twin.client.set_cookie("campaign", volga.client.get_cookie("campaign").value)
    form = volga.open("/record/GamePlayed").filled(opponent="Maple", result="win", roll="4")
    both, step = Barrier(2, timeout=30), getattr(submission, meeting_at)

    def together(*given, **named):
        both.wait()
        return step(*given, **named)

    monkeypatch.setattr(submission, meeting_at, together)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda visitor: visitor.post(*form), [volga, twin])
    assert (first.is_saved, second.is_saved, len(bolt.book)) == (True, True, known + 1)
    assert first.address == second.address
