from tests.lower_bounds import pins


def test_every_dependency_has_a_lower_bound_for_ci_to_try():
    assert {"click", "psycopg"} <= {pin.partition("==")[0] for pin in pins()}
