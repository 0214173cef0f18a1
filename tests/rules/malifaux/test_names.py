import ledger
from rules import malifaux


def test_the_events_are_exported_with_the_enums_that_they_and_the_options_take():
    assert {"Grid", "Monopoly", "Result"} <= set(malifaux.__all__)
    own = set(malifaux.RULES.event_types) - {getattr(ledger, name) for name in ledger.__all__}
    assert {each.__name__ for each in own} <= set(malifaux.__all__)
