"""The site under a prefix: no address on any page may lead out of it."""

from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

SITE = "http://localhost/club/spring"
ADDRESSES = ("href", "src", "action", "data-follow")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bolt-action", "custom", "fallout-factions", "malifaux"])
def test_no_address_leaves_the_prefix(game, mid_play, serving):
    club = serving(mid_play(game))
    player = next(iter(club.book.replay().campaign.players)).name
    for name in ("Umpire", player):
        client, seen, waiting = club.app.test_client(), set(), [f"{SITE}/"]
        client.post(f"/join/{club.token(name)}", base_url=SITE)
        while waiting:
            address = waiting.pop()
            assert address.startswith(f"{SITE}/")
            # One page of each kind is enough.
            kind = urlsplit(address).path.partition("-")[0].rstrip("0123456789")
            if kind in seen or kind.endswith((".png", ".db")):
                continue
            seen.add(kind)
            response = client.get(address.removeprefix(SITE), base_url=SITE)
            found = [response.location] if response.location else []
            if response.mimetype == "text/html":
                tags = BeautifulSoup(response.text, "html.parser").find_all()
                found += [tag[key] for tag in tags for key in ADDRESSES if tag.has_attr(key)]
            waiting += [urljoin(address, each) for each in found if not each.startswith("data:")]
        assert len(seen) > 15
