"""A game's card: its steps for whoever reads it, and then their Story Phase."""

from flask import render_template

import projections
from campaign_web.club import now
from campaign_web.forms.feedback import Feedback
from campaign_web.forms.form_addresses import form_address
from campaign_web.games.fallout_factions import chems, game_end, roster, setup, story
from campaign_web.games.fallout_factions.battlefield import BattlefieldStep, Picture
from campaign_web.games.fallout_factions.steps import Step
from campaign_web.visitors import own_held, own_name, signed_in
from ledger import BalanceAdjusted, BalanceStated
from ledger.rulebook import Event
from projections.fallout_factions import Move, battlefield, card, crews, story_phase
from rules import fallout_factions as fallout

_NOT_STEPS = fallout.PlayerJoined, fallout.CampaignEnded
STEPS: dict[type[Event], type[Step]] = {
    **{kind: Step for kind in fallout.RULES.events if kind not in _NOT_STEPS},
    BalanceAdjusted: roster.BalanceStep,
    BalanceStated: roster.BalanceStep,
    fallout.GameStarted: setup.StartStep,
    fallout.LocationChosen: setup.LocationStep,
    fallout.BattlefieldSet: BattlefieldStep,
    fallout.ChemsPurchased: chems.ChemsStep,
    fallout.CrewDeployed: setup.DeploymentStep,
    fallout.PloyUsed: setup.PloyStep,
    fallout.GameEnded: game_end.EndStep,
    fallout.IncomeCollected: story.IncomeStep,
    fallout.ModelInjured: story.InjuryStep,
    fallout.StoryActionTaken: story.StoryActionStep,
    fallout.ModelRecruited: roster.RecruitStep,
    fallout.ModelChanged: roster.ChangeStep,
    fallout.CrewChanged: roster.ChangeStep,
    fallout.ModelRemoved: roster.RemovalStep,
}


def _link(move: Move) -> tuple[str, str]:
    """The title of a move's form, and its address."""
    title = STEPS[move.event].title(move.event, move.known)
    return title, form_address(move.event.__name__, move.known)


def game_card(game: projections.GameRecord) -> str:
    own = own_name()
    if not (signed_in().is_organiser or own in game.parties):
        return ""
    if game.result:
        phases = {name: story_phase(now(), name) for name in ([own] if own else game.parties)}
        current = {name: p for name, p in phases.items() if p and p.game == game.name}
        return render_template("games/fallout/story_phase.html", phases=current, link=_link)
    is_held = any(getattr(event, "game", None) == game.name for event in own_held())
    shown = card(now(), game.name, own, is_held=is_held)
    first = shown.due[0] if own and shown.due else None
    step = STEPS[first.event](first.event, first.known, {}) if first else None
    table = battlefield(now(), game.name)
    return render_template(
        "games/fallout/card.html",
        card=shown,
        step=step,
        picture=table and Picture(table),
        link=_link,
        feedback=Feedback(),
    )


def mine() -> str:
    """The panel on a player's first page. It leaves out what is among their tasks already."""
    own = signed_in().name
    is_playing = any(row.playing for row in crews(now()) if row.player == own)
    values = {"is_playing": is_playing, "phase": story_phase(now(), own)}
    return render_template(
        "games/fallout/story_panel.html", link=_link, result=game_end.RESULT, **values
    )
