"""Writes this version's data to fixtures/: `PYTHONPATH=tests .venv/bin/python -m archives.write_fixture`."""

import json
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from archives.installation import contents, gatecrew, populate, projects_of
from support.model import ScriptedModel
from support.server import Server

FIXTURES = Path(__file__).with_name("fixtures")


def main():
    file, model = FIXTURES / f"{version('gatecrew')}.zip", ScriptedModel()
    with TemporaryDirectory() as folder:
        server = Server(Path(folder), model)
        try:
            admin = populate(server, model).admin
            expected = {name: contents(project) for name, project in projects_of(admin).items()}
            answer = gatecrew(server.home, "backup", draft := Path(folder, "backup"))
            assert "file" in answer, answer
        finally:
            server.kill()
            model.close()
        FIXTURES.mkdir(exist_ok=True)
        file.write_bytes(draft.read_bytes())
    file.with_suffix(".json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", encoding="utf-8")
    print(f"Wrote {file} ({file.stat().st_size:,} bytes).")


if __name__ == "__main__":
    main()
