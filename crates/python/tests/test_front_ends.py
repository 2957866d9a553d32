"""The same questions, put to the command, the app's library and Python.

It needs the release build, and `.ci/dist app`.
"""

import json
import subprocess
import warnings
from dataclasses import asdict
from pathlib import Path

import pytest
from maps import EXAMPLES, ROOT, real

import fewdoors

WALLS = [[0, 0, 900, 0], [900, 0, 900, 400], [900, 400, 0, 400], [0, 400, 0, 0], [300, 0, 300, 300]]
SEALED = {"walls": [*({"c": ends} for ends in WALLS), {"c": [300, 300, 300, 400], "door": 1}]}
# Each has an input, its options, and words that its notes must have.
NOTED = {
    "start": (json.dumps(SEALED), {}, "no door leads outside"),
    "start-of-a-grid": ("########\n#A+..B.#\n########", {}, "no door leads outside"),
    "titles": ("Sample Input\n1 0\n1 1 0 2\n1.5 1.5\n-1 -1\n", {}, "skipped a title line"),
    "no-gap": ((ROOT / "examples/leaky-inn.dd2vtt").read_text(), {"gap": 0}, "no leak was looked"),
    "art": (json.dumps({**SEALED, "img": "modules/m/map.png"}), {}, "no art is drawn"),
}
# What the command, the app and Python call an option.
SPELLINGS = [
    ("--from", "“From”", "start="),
    ("--gap", "“Close gaps up to”", "gap="),
    ("--link", "“Join the two places as stairs”", "link="),
    ("--wall-chars", "“Walls in a text grid” under Options", "wall_chars="),
    ("--to-map", "“To is in”", "to_map="),
]
APP, PYTHON = 1, 2


def spelled(message, front_end):
    """The command's message, as another front end should have it."""
    for names in SPELLINGS:
        message = message.replace(names[0], names[front_end])
    return message


class App:
    def __init__(self, path):
        script = Path(__file__).with_name("app_library.js")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.process = subprocess.Popen(["node", script, path], **pipes)

    def send(self, **request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def ask(self, **request):
        return json.loads(self.send(**request)["reply"])


@pytest.fixture
def app():
    started = []
    yield lambda path: started.append(App(path)) or started[-1]
    for each in started:
        each.process.communicate()


def rows(records):
    dicts = [record if isinstance(record, dict) else asdict(record) for record in records]
    return [
        {key: value for key, value in row.items() if value is not None}
        for row in json.loads(json.dumps(dicts))
    ]


def assert_they_agree(path, options, run, app, folder):
    """Gives the command's notes."""
    flags = [
        "--select",
        "1",
        *(word for key in options for word in (f"--{key}", str(options[key]))),
    ]
    rooms = run("rooms", path, "--choice", "--radius", "3", "--format", "json", *flags)
    rooms = json.loads(rooms.stdout)["rooms"]
    findings = json.loads(run("check", path, "--json", *flags).stdout)["findings"]
    last = rooms[-1]["id"]
    shading = ["--shade", "integration", "--to", f"room:{last}", "-o", folder / "map.svg"]
    ran = run("draw", path, "--findings", "--art", *shading, *flags)
    on_the_map = f"note: {path}: "
    notes = [
        line.removeprefix(on_the_map) for line in ran.stderr.splitlines() if on_the_map in line
    ]
    # The app looks for art unasked, so it does not say that a map has none.
    notes = [note for note in notes if "no picture of its own" not in note]
    picture = (folder / "map.svg").read_text()

    app = app(path)
    settings = {"index": 0, "trial": {"gap": options.get("gap"), "stairs": []}, "mends": {}}
    shown = app.ask(show=settings)
    to = app.ask(place={"map": settings, "text": f"room:{last}", "isStart": False})
    question = {"to": to, "shut": [], "kinds": [], "by": "doors"}
    asked = {"map": settings, "question": question}
    told = app.ask(contents=None)["notes"] + shown["notes"] + shown["notesOnCheck"]
    told += app.ask(answer=asked)["notes"]
    # The app shows each note beside what it is about, so their order is its own.
    assert sorted(note["message"] for note in told) == sorted(spelled(note, APP) for note in notes)
    study = {"analysis": {"choice": True, "radius": 3}, "exits": False}
    assert app.ask(rooms={**asked, "study": study, "format": "json"})["rooms"] == rooms
    assert [each["message"] for each in shown["drawing"]["findings"]] == [
        each["message"] for each in findings
    ]
    study = {"analysis": {}, "exits": False, "shade": "integration"}
    assert app.send(picture={**asked, "study": study, "findings": True})["reply"] == picture

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        plan = fewdoors.read(path, select=1, **options)
        assert rows(plan.rooms(choice=True, radius=3)) == rows(rooms)
        assert rows(plan.check()) == rows(findings)
    # Python draws no art.
    expected = [f"{path}: {spelled(note, PYTHON)}" for note in notes if "no art is" not in note]
    assert [str(warning.message) for warning in caught] == expected
    if "<image" not in picture:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            assert plan.draw(shade="integration", to=last, findings=True).svg == picture
    return notes


@pytest.mark.parametrize("path", EXAMPLES + real("foundry", "uvtt"), ids=lambda path: path.name)
def test_they_agree_on_a_map(path, run, app, tmp_path):
    assert_they_agree(path, {}, run, app, tmp_path)


@pytest.mark.parametrize("name", NOTED)
def test_they_agree_on_a_note(name, run, app, tmp_path):
    text, options, words = NOTED[name]
    path = tmp_path / "map"
    path.write_text(text)
    assert any(words in note for note in assert_they_agree(path, options, run, app, tmp_path))


def test_they_agree_on_an_error(run, app, tmp_path):
    path = tmp_path / "map"
    path.write_text("XXXXX\nXA+BX\nXXXXX")
    message = run("rooms", path).stderr.removeprefix("error: ").strip()
    assert "--wall-chars" in message
    assert app(path).send(contents=None)["error"] == spelled(message, APP)
    with pytest.raises(fewdoors.Error) as caught:
        fewdoors.read(path)
    assert str(caught.value) == spelled(message, PYTHON)
