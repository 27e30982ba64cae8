"""Makes the example package discoverable, as installing it would."""

import os
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/gatecrew-example"


def path_with_example(folder, **more):
    """A value for PYTHONPATH. `more` adds entry points, by the last word of their group."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    (details := folder / f"gatecrew_example-{project['version']}.dist-info").mkdir(parents=True)
    (details / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    with (details / "entry_points.txt").open("w") as file:
        for group, points in project["entry-points"].items():
            points |= more.get(group.rpartition(".")[2], {})
            print(f"[{group}]", *(f"{name} = {target}" for name, target in points.items()), sep="\n", file=file)
    return os.pathsep.join(map(str, (folder, EXAMPLE)))
