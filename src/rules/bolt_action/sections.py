"""The sections about Companies, in the order in which a player meets them."""

from rules.bolt_action import (
    casualties,
    experience,
    fielding,
    forming,
    recruits,
    replacements,
    skills,
)
from rules.bolt_action import company as aggregates

COMPANY_SECTIONS = (
    aggregates.rules,
    forming.rules,
    fielding.rules,
    experience.rules,
    skills.rules,
    casualties.rules,
    replacements.rules,
    recruits.rules,
)
