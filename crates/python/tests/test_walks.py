"""Distances, widths and exits."""

import pytest

import fewdoors

pytestmark = pytest.mark.filterwarnings("ignore::fewdoors.Note")


@pytest.fixture
def hall():
    """A hall with a narrow door at its west end, and a closet with a wide one at its east end."""
    return fewdoors.from_geometry(
        walls=[[(0, 0), (22, 0), (22, 4), (0, 4), (0, 0)], [(20, 0), (20, 4)]],
        doors=[[(0, 1.6), (0, 2.4)], [(20, 1.5), (20, 2.5)], [(22, 1), (22, 3)]],
    )


def test_the_shortest_walk_may_have_more_doors(hall):
    routes = [hall.route((18, 2), "outside", by=by) for by in ("doors", "distance")]
    assert [(route.doors, route.distance) for route in routes] == [(1, 18), (2, 4)]
    assert "2 doors, 4" in hall.draw(start=(18, 2), to="outside", by="distance").svg


def test_narrow_doors_are_shut(hall):
    assert [door.width for door in hall.doors()] == [0.8, 1, 2]
    with pytest.warns(fewdoors.Note, match="corridors"):
        assert hall.fewest_doors((2, 2), "outside", min_width=0.9) == 2
    assert hall.route((2, 2), "outside", min_width=1.1) is None
    assert hall.door_counts(min_width=0.9)[1, 0] == 2


def test_each_room_has_its_way_out(hall):
    room = hall.rooms(exits=True)[1]
    assert (room.exit_distance, room.ways_out) == (11.12, 2)
    assert hall.rooms(exits=True, avoid=[1])[1].exit_door == 3
    assert hall.rooms()[1].exit_distance is None
    assert hall.to_geopandas(exits=True)["exit_distance"].max() == 11.12
    assert hall.to_networkx(exits=True).nodes[1]["ways_out"] == 2
    assert "longest way out" in hall.draw(shade="exit_distance").svg


def test_a_scene_has_its_own_unit_and_stairs_their_length(command):
    house = fewdoors.read("examples/coach-house.json")
    expected = command("route", "examples/coach-house.json", "--to", "Strongroom", "--json")
    route = house.route("outside", "Strongroom")
    assert (route.distance, route.unit, house.unit) == (expected["distance"], "feet", "feet")
    short, long = (house.route("outside", "Strongroom", stair_length=n) for n in (0, 10))
    assert long.distance - short.distance == pytest.approx(10)


@pytest.mark.parametrize(
    ("name", "value"), [("by", "time"), ("min_width", -1), ("stair_length", "7")]
)
def test_a_bad_argument_is_named(hall, name, value):
    with pytest.raises(fewdoors.Error, match=name):
        hall.route((2, 2), "outside", **{name: value})
