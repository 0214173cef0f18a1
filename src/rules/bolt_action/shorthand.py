"""What a person may leave unsaid or say in the rulebook's words, and its spelling in a ledger."""

from collections import Counter

from msgspec.structs import replace

from ledger.rulebook import Event, name_key
from ledger.rulebook.names import Named
from rules.bolt_action.aggregates import Feature
from rules.bolt_action.events import CompanyFormed, Kind
from rules.bolt_action.forming import HQ, HQS, establishment
from rules.bolt_action.options import BoltActionOptions
from rules.territory.events import MapDrawn

_OTHER_WORDS = {
    Feature.CITY: ("cities",),
    Feature.PORT: ("ports", "sea port", "sea ports"),
    Feature.AIRBASE: ("airbases",),
    Feature.FIELD: ("fields",),
    Feature.FACTORY: ("factories",),
    Feature.DEPOT: ("depots", "train depot", "train depots"),
}
_FEATURES = Named(
    (word, feature.value) for feature, words in _OTHER_WORDS.items() for word in words
)


def spell_out(event: Event) -> Event:
    if isinstance(event, MapDrawn):
        return _with_plain_features(event)
    return _with_hq_slots(event) if isinstance(event, CompanyFormed) else event


def _with_plain_features(event: MapDrawn) -> MapDrawn:
    features: dict[str, tuple[str, ...]] = {}
    for word, territories in event.features.items():
        feature = _FEATURES.get(word) or word
        features[feature] = (*features.get(feature, ()), *territories)
    return replace(event, features=features)


def _with_hq_slots(event: CompanyFormed) -> CompanyFormed:
    """Where no unit names an HQ, the first of each kind make up the rulebook's two."""
    slots = {name_key(unit.slot or "") for unit in event.units}
    if HQ.id in event.waive or not slots.isdisjoint(map(name_key, HQS)):
        return event
    vacancies: dict[str, Counter[Kind]] = {hq: establishment(BoltActionOptions(), hq) for hq in HQS}
    units = []
    for unit in event.units:
        if hq := next((hq for hq in HQS if vacancies[hq][unit.kind]), None):
            vacancies[hq][unit.kind] -= 1
        units.append(replace(unit, slot=hq or unit.slot))
    is_short = any(left.total() for left in vacancies.values())
    return event if is_short else replace(event, units=tuple(units))
