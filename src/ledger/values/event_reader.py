"""From an event's name and fields to the typed event, under one rule set."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from ledger.errors import MalformedError
from ledger.rulebook import Event, RuleSet
from ledger.rulebook.events import (
    BalanceAdjusted,
    BalanceStated,
    CampaignStarted,
    DisputeRaised,
    EventAmended,
    OptionChanged,
)
from ledger.rulebook.names import Named, name_key
from ledger.values.dates import DateOrder, plain_time, read_time, readings
from ledger.values.descriptions import fields_of
from ledger.values.event_fields import as_entry, given_fields
from ledger.values.faults import Fault, UnreadableError, shown, unknown
from ledger.values.house_options import house_rule_faults
from ledger.values.items import with_item
from ledger.values.readers import Read, field_readers, read_fields, reader_of

_NEED_COMPLETING = {
    DisputeRaised,
    BalanceAdjusted,
    BalanceStated,
    CampaignStarted,
    EventAmended,
    OptionChanged,
}
_DATED = ("date", "start", "posted")


class EventReader:
    """Every event passes through here before it is stored or folded."""

    def __init__(self, ruleset: RuleSet, dates: DateOrder = None) -> None:
        self.ruleset = ruleset
        self._dates = dates
        self._readers: dict[str, Read] = {}

    def event_type(self, name: str) -> type[Event]:
        found = self.ruleset.event_types.get(name)
        if found is None:
            names = (event_type.__name__ for event_type in self.ruleset.event_types)
            raise UnreadableError(unknown(f"an event of {self.ruleset.title}", name, names))
        return found

    def read(self, name: str, fields: Mapping[str, Any]) -> Event:
        """Raises UnreadableError."""
        read = self._readers.get(name)
        if read is None:
            read = self._readers[name] = reader_of(self.event_type(name), self._dates)
        event: Event = read(fields)
        if event.waive:
            event = self._with_known_waivers(event)
        return self._completed(event) if type(event) in _NEED_COMPLETING else event

    def _completed(self, event: Event) -> Event:
        match event:
            case EventAmended():
                return replace(event, set=self._with_plain_dates(event.set))
            case DisputeRaised():
                asked = tuple(map(self._asked_for, range(len(event.events)), event.events))
                return replace(event, set=self._with_plain_dates(event.set), events=asked)
            case CampaignStarted():
                return replace(event, rules=self._rules(event), options=self._options(event))
            case OptionChanged():
                ((option, value),) = self._options(event).items()
                return replace(event, option=option, value=value)
            case BalanceAdjusted(account=None) | BalanceStated(account=None):
                if self.ruleset.currency is None:
                    message = f"account is missing: {self.ruleset.title} has no default."
                    raise UnreadableError(Fault(message, missing="account"))
                return replace(event, account=self.ruleset.currency)
            case BalanceAdjusted(account=str(account)) | BalanceStated(account=str(account)):
                if name_key(account) == name_key(self.ruleset.currency or ""):
                    return replace(event, account=self.ruleset.currency)
        return event

    def read_entry(self, entry: Mapping[str, Any]) -> Event:
        """As `read`, for fields that hold the event's name under `event`."""
        name = Named(entry.items()).get("event")
        if not isinstance(name, str):
            raise UnreadableError("event is missing. Give it as {event: Name, field: value, ...}.")
        return self.read(name, _with(dict(entry), "event", None))

    def _asked_for(self, index: int, entry: Mapping[str, Any]) -> dict[str, Any]:
        """Checked now, so that a request cannot turn out to be malformed when it is granted."""
        try:
            event = self.read_entry(entry)
        except UnreadableError as error:
            raise UnreadableError(*error.under("events", index)) from None
        return as_entry(event)

    def parse(self, name: str, fields: Mapping[str, Any]) -> Event:
        """As `read`, for a new event that comes from no file. Raises MalformedError."""
        try:
            return self.ruleset.spell_out(self.read(name, fields))
        except UnreadableError as error:
            event = self.ruleset.event_types.get(name)
            raise MalformedError(fault.as_problem(event) for fault in error.faults) from None

    def checked(self, event: Event) -> Event:
        """An event that a program made: a Struct's constructor checks no types."""
        return self.parse(type(event).__name__, asdict(event))

    def amended(self, event: Event, changes: Mapping[str, Any], reason: str) -> Event:
        """The event with these fields replaced. Raises UnreadableError."""
        fields = given_fields(event)
        for name, value in changes.items():
            field, dot, key = name.partition(".")
            _require_field(type(event), field, "a field")
            if dot and name_key(field) == "options":
                _require_field(self.ruleset.options, key, f"an option of {self.ruleset.title}")
            if dot:
                declared = Named((each.name, each) for each in fields_of(type(event)))[field]
                value = with_item(Named(fields.items()).get(field), key, value, declared)
            fields = _with(fields, field, value)
        if "waive" not in (named := Named(fields.items())) or "note" in named:
            return self.read(type(event).__name__, fields)
        # The amendment's reason serves for the waiver. As a note it would describe the event.
        return replace(self.read(type(event).__name__, {**fields, "note": reason}), note=None)

    def _with_plain_dates(self, changes: dict[str, Any]) -> dict[str, Any]:
        """An amendment's values get their types at replay, when no `--dates` is at hand."""
        plain = dict(changes)
        for name, value in changes.items():
            if name_key(name) in _DATED and any(readings(str(value)[:100]).values()):
                try:
                    plain[name] = plain_time(read_time(value, self._dates))
                except UnreadableError as error:
                    raise UnreadableError(*error.under("set", name)) from None
        return plain

    def _with_known_waivers(self, event: Event) -> Event:
        rules = self.ruleset.rules
        faults = [
            Fault(unknown("a rule", rule_id, (rule.id for rule in rules)), ("waive",))
            for rule_id in event.waive
            if rule_id not in rules
        ]
        if not event.note:
            faults.append(Fault("a waiver needs a note that gives the reason.", ("waive",)))
        if faults:
            raise UnreadableError(*faults)
        return replace(event, waive=tuple(rules[rule_id].id for rule_id in event.waive))

    def _rules(self, event: CampaignStarted) -> str:
        if name_key(event.rules) != name_key(self.ruleset.name):
            problem = f"this campaign plays {self.ruleset.name}, not {shown(event.rules)}."
            raise UnreadableError(Fault(problem, ("rules",)))
        return self.ruleset.name

    def _options(self, event: CampaignStarted | OptionChanged) -> dict[str, Any]:
        given = event.options if isinstance(event, CampaignStarted) else {event.option: event.value}
        readers = field_readers(self.ruleset.options, self._dates)
        values, faults = read_fields(readers, given, f"an option of {self.ruleset.title}")
        faults = faults or list(house_rule_faults(self.ruleset, values))
        if faults and isinstance(event, CampaignStarted):
            faults = UnreadableError(*faults).under("options")
        if faults:
            raise UnreadableError(*faults)
        if "rules_off" in values:
            off = (self.ruleset.rules[rule].id for rule in values["rules_off"])
            values["rules_off"] = list(dict.fromkeys(off))
        stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(values))
        return stored


def _require_field(struct: type[msgspec.Struct], name: str, what: str) -> None:
    """A null counts as left out, so reading would not notice that its name is wrong."""
    if name_key(name) not in map(name_key, struct.__struct_fields__):
        raise UnreadableError(unknown(what, name, struct.__struct_fields__))


def _with(fields: dict[str, Any], name: str, value: Any) -> dict[str, Any]:
    """The fields with this one replaced, however it was spelt, or removed by None."""
    others = {field: held for field, held in fields.items() if name_key(field) != name_key(name)}
    return others if value is None else {**others, name: value}
