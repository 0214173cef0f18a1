import projections.fallout_factions as package


def test_each_table_and_its_row_class_are_exported():
    exported = [getattr(package, name) for name in package.__all__]
    for each in package.PROJECTION.tables:
        assert each in exported
        assert each.row in exported
