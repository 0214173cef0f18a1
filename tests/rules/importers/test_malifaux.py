from tests.rules.importers.converting import converted, model, pick, roster

CREW = model("Boss", 0), model("Bruiser", 8, pick("Brass Knuckles", 2)), model("Rat", 4, number=2)


def lines(game):
    event, _ = converted(roster(*CREW, game=game), "malifaux", player="Red")
    return [(each.name, each.cost) for each in event.models]


def test_upgrades_are_listed_like_models_and_a_name_may_repeat():
    rats = [("Rat", 2)] * 2
    assert lines("Malifaux 2E") == [("Boss", 0), ("Bruiser", 8), ("Brass Knuckles", 2), *rats]


def test_another_games_gear_stays_in_its_bearers_price():
    assert lines("Some Game") == [("Boss", 0), ("Bruiser", 10), ("Rat", 2), ("Rat", 2)]


def test_a_map_is_read_too():
    drawing, _ = converted("territory,neighbours,business\nDocks,Mill,Saloon\n", "malifaux")
    assert drawing.features == {"Saloon": ("Docks",)}
