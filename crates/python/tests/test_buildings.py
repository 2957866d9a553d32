"""One-way doors, the features that doors came from, and IFC."""

import io
import pickle
import zipfile

import networkx
import pytest

import fewdoors


@pytest.mark.filterwarnings("ignore::fewdoors.Note")
def test_a_fire_exit_leads_only_out():
    plan = fewdoors.read("tests/fixtures/plans/osm-emergency-exit.osm")
    assert [(door.one_way, door.source_id) for door in plan.doors()] == [
        (False, "node/7"),
        (False, "node/8"),
        (True, "node/9"),
    ]
    store, outside = plan.doors()[2].rooms
    graph = plan.to_networkx()
    assert networkx.shortest_path_length(graph, store, outside) == 1
    assert networkx.shortest_path_length(graph, outside, store) == 2


@pytest.mark.filterwarnings("ignore::fewdoors.Note")
def test_a_zipped_model_is_read_and_pickled():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write("examples/arts-centre.ifc", "model.ifc")
    plan = pickle.loads(pickle.dumps(fewdoors.read(packed.getvalue(), input_format="ifc")))
    assert (plan.unit, plan.fewest_doors("outside", "Darkroom")) == ("metres", 3)
    assert plan.rooms() == fewdoors.read("examples/arts-centre.ifc").rooms()
