"""JSON Schema with which an editor completes and checks a YAML journal."""

from typing import Any

import msgspec

from ledger import fields_of
from ledger.rulebook import RuleSet

_LOOSE = {
    # An editor's YAML gives `7` and `no` types of their own, and reads `yes` as text.
    "string": ["string", "number", "boolean"],
    "boolean": ["boolean", "string"],
    # A list may be typed as `2, 3, 7-9`, or as its only item.
    "array": ["array", "string", "number"],
}


def journal_schema(*rulesets: RuleSet) -> dict[str, Any]:
    """A schema that accepts a journal of any of these rule sets, with names spelt as declared."""
    definitions: dict[str, Any] = {}
    journals = [_journal(ruleset, definitions) for ruleset in rulesets]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Campaign journal",
        **(journals[0] if len(journals) == 1 else {"anyOf": journals}),
        "$defs": definitions,
    }


def _journal(ruleset: RuleSet, definitions: dict[str, Any]) -> dict[str, Any]:
    events = list(ruleset.event_types)
    (options, *references), parts = msgspec.json.schema_components(
        [ruleset.options, *events], ref_template=f"#/$defs/{ruleset.name}.{{name}}"
    )
    _loosen(parts)
    for field in fields_of(ruleset.options):
        parts[ruleset.options.__name__]["properties"][field.name]["title"] = field.label
    for event in events:
        part = parts[event.__name__]
        del part["properties"]["event"]
        part["required"].remove("event")
        part["properties"]["waive"]["items"] = {"enum": [r.id for r in ruleset.rules if r.waivable]}
        for field in fields_of(event):
            schema = part["properties"][field.name]
            if "spell" in field.marks and schema.get("type") == "integer":
                schema["type"] = ["integer", "string"]
        if not part["required"]:
            part["type"] = ["object", "null"]
    parts["CampaignStarted"]["properties"]["options"] |= options
    parts["CampaignStarted"]["properties"]["rules"] |= {"const": ruleset.name}
    parts["OptionChanged"]["properties"]["option"] |= {"enum": [*ruleset.options.__struct_fields__]}
    definitions |= {f"{ruleset.name}.{name}": part for name, part in parts.items()}
    entry = {
        "type": "object",
        "properties": {e.__name__: ref for e, ref in zip(events, references, strict=True)},
        "additionalProperties": False,
        "minProperties": 1,
        "maxProperties": 1,
    }
    return {"type": "array", "items": entry}


def _loosen(schema: Any) -> None:
    if isinstance(schema, dict):
        if isinstance(schema.get("type"), str):
            schema["type"] = _LOOSE.get(schema["type"], schema["type"])
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            _loosen(part)
