"""Pickles, process pools and Ctrl-C."""

import _thread
import multiprocessing
import pickle
import signal
import sys
import threading
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from maps import EXAMPLES, real

import fewdoors


def assert_a_pickle_is_the_same_plan(source, **options):
    def answers(plan):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            values = (repr(plan), plan.rooms(), plan.doors(), plan.links(), plan.draw())
        return values, [str(note.message) for note in caught]

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", fewdoors.Note)
        plan = fewdoors.read(source, **options)
    # No note on the reading is given a second time.
    copy = pickle.loads(pickle.dumps(plan))
    assert answers(copy) == answers(plan)


@pytest.mark.parametrize("path", EXAMPLES + real(), ids=lambda path: path.name)
def test_any_plan_can_be_pickled(path):
    assert_a_pickle_is_the_same_plan(path)


def test_a_pickle_keeps_the_options():
    assert_a_pickle_is_the_same_plan("examples", select="the coach house", gap=30)
    assert_a_pickle_is_the_same_plan("examples/finding-nemo.in", select=2)
    assert_a_pickle_is_the_same_plan("examples/keep.json", link=[("outside", "Treasury")])
    assert_a_pickle_is_the_same_plan(
        "examples/library.geojson", add="examples/library-door.geojson"
    )
    assert_a_pickle_is_the_same_plan(b"XXXXX\nXA=BX\nXXXXX", wall_chars="X", door_chars="=")


def test_a_pickle_needs_its_file_no_more(tmp_path):
    path = tmp_path / "keep.json"
    path.write_bytes(Path("examples/keep.json").read_bytes())
    plan = fewdoors.read(path)
    path.unlink()
    assert pickle.loads(pickle.dumps(plan)).fewest_doors("outside", "Treasury") == 5


@pytest.mark.filterwarnings("ignore::fewdoors.Note", "ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_process_pool_works_after_this_process_has_used_threads(method, run):
    plan = fewdoors.read(run("gen", "lattice", "--size", "30").stdout.encode())
    expected = plan.summary()
    plan.rooms(choice=True)
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context(method)) as pool:
        assert list(pool.map(fewdoors.Plan.summary, [plan, plan], timeout=300)) == 2 * [expected]


@pytest.mark.filterwarnings("ignore::fewdoors.Note", "ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="it needs fork")
def test_a_forked_process_can_shut_doors_after_its_parent_has(run):
    # With over 2,048 doors, they are shut on several threads.
    plan = fewdoors.read(run("gen", "lattice", "--size", "50").stdout.encode())

    def ask():
        plan.fewest_doors("outside", (3.5, 3.5), avoid="secret")
        plan.door_counts(avoid="plain")

    ask()
    child = multiprocessing.get_context("fork").Process(target=ask, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.filterwarnings("ignore::fewdoors.Note")
def test_ctrl_c_stops_the_library_itself(run):
    plan = fewdoors.read(run("gen", "lattice", "--size", "199").stdout.encode())
    calls = []

    def watch(_frame, event, function):
        if event.startswith("c_") and function.__name__ == "rooms":
            calls.append(event)
            if event == "c_call":
                threading.Timer(0.1, _thread.interrupt_main).start()

    # A process that was started in the background ignores Ctrl-C.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.setprofile(watch)
    try:
        with pytest.raises(KeyboardInterrupt):
            plan.rooms(choice=True)
    finally:
        sys.setprofile(None)
        signal.signal(signal.SIGINT, handler)
    # Had the library gone on to its end, its call would have returned before the exception came.
    assert calls == ["c_call", "c_exception"]
    assert plan.rooms()[0].depth == 0
