"""The campaign on the web: the report's site, live, with forms. It needs the extra `web`.

It is a client of the public names in `ledger`, `rules` and `projections`, and holds no rule.
"""

from campaign_web.app import create_app
from campaign_web.forms.controls import Option
from campaign_web.forms.game_pages import GamePages
from campaign_web.hosting.server import serve

__all__ = ["GamePages", "Option", "create_app", "serve"]
