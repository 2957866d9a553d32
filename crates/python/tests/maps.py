"""The maps that tests run over."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
# The other examples are layers.
EXAMPLES = sorted(path for path in (ROOT / "examples").iterdir() if "library-" not in path.name)


def real(*folders):
    """Other people's maps are not in the project, and are tried only if they lie beside it."""
    folders = folders or (
        "benchmarks",
        "buildings",
        "foundry",
        "geojson",
        "modules",
        "packs",
        "uvtt",
        "watabou",
    )
    return sorted(
        path for folder in folders for path in ROOT.parent.glob(f"shared/maps/{folder}/*")
    )
