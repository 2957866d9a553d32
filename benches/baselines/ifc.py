"""The baseline for IFC: python ifc.py MODEL

Prints the CPU seconds that IfcOpenShell takes to open a model, and to make the shapes of its spaces
and of its doors' openings. The openings are cheaper than the doors themselves. One iterator runs on
one thread, and makes a shape that elements share only once.
"""

import sys
import time

import ifcopenshell
import ifcopenshell.geom


def make_shapes(model: ifcopenshell.file, elements: list[ifcopenshell.entity_instance]) -> None:
    if not elements:
        return
    settings = ifcopenshell.geom.settings()
    settings.set("disable-opening-subtractions", True)
    iterator = ifcopenshell.geom.iterator(settings, model, 1, include=elements)
    more = iterator.initialize()
    while more:
        iterator.get()
        more = iterator.next()


def main(path: str) -> None:
    start = time.process_time()
    model = ifcopenshell.open(path)
    make_shapes(model, list(model.by_type("IfcSpace")))
    fills = [fill for door in model.by_type("IfcDoor") for fill in door.FillsVoids]
    make_shapes(model, [fill.RelatingOpeningElement for fill in fills])
    print(time.process_time() - start)


if __name__ == "__main__":
    main(sys.argv[1])
