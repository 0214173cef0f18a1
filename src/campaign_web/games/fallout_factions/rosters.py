"""The table in which a Fallout crew's roster is entered."""

from functools import partial

from campaign_web.forms.game_pages import CrewColumns
from campaign_web.games.crew_page import crew_page
from projections.fallout_factions import reputation_of
from rules.fallout_factions import CrewFormed, Model, PlayerJoined

_COLUMNS = CrewColumns(
    model=Model,
    total=lambda replay, player, models: (reputation_of(models), None),
    unit="Reputation",
    event="CrewFormed",
    numbers_copies=True,
    rare=("absent",),
)
CREWS = {kind.__name__: _COLUMNS for kind in (PlayerJoined, CrewFormed)}
FORMS = {kind.__name__: partial(crew_page, kind) for kind in (PlayerJoined, CrewFormed)}
