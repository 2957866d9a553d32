"""The baseline for drawn maps: python maps.py PLAN.geojson X,Y

Prints the fewest doors from outside to X,Y, as a GIS user would find it with GEOS. It is made for
the benchmark's plans, in which every feature is a straight line and no wall has a gap.
"""

import json
import sys

import numpy as np
import shapely
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import shortest_path

with open(sys.argv[1], encoding="utf-8") as file:
    features = json.load(file)["features"]
ends = np.array([feature["geometry"]["coordinates"] for feature in features])
is_door = np.array([feature["properties"]["kind"] == "door" for feature in features])
along = ends[:, 1] - ends[:, 0]
along /= np.linalg.norm(along, axis=1, keepdims=True)

# Each wall is made a little longer, so that it crosses those that it should meet.
overshoot = ends + np.stack([-along, along], axis=1) * 1e-4
noded = shapely.union_all(shapely.linestrings(overshoot[~is_door]))
faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
tree, outside = shapely.STRtree(faces), len(faces)


def rooms_at(points: np.ndarray) -> np.ndarray:
    rooms = np.full(len(points), outside)
    point, face = tree.query(shapely.points(points), predicate="within")
    rooms[point] = face
    return rooms


middle, across = ends[is_door].mean(axis=1), along[is_door] @ [[0, 0.01], [-0.01, 0]]
sides = rooms_at(middle + across), rooms_at(middle - across)
graph = coo_matrix((np.ones(len(middle)), sides), shape=(outside + 1, outside + 1))
depth = shortest_path(graph.tocsr(), directed=False, unweighted=True, indices=outside)
target = [float(number) for number in sys.argv[2].split(",")]
doors = depth[rooms_at(np.array([target]))[0]]
print(int(doors) if np.isfinite(doors) else -1)
