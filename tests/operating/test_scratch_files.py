import os
from pathlib import Path

from gatecrew_dispatcher.scratch import ScratchClearer, scratch_file
from gatecrew_dispatcher.settings import Settings


def test_what_a_killed_server_left_is_deleted_and_what_is_in_use_stays(tmp_path):
    settings = Settings(home=tmp_path)
    (repository := settings.repositories / "one.git").mkdir(parents=True)
    with scratch_file(tmp_path) as upload:
        in_use, name = Path(upload.name), Path(upload.name).name
        left = [repository / name, tmp_path / f"{name}.zip"]
        other, just_made = tmp_path / "gatecrew.db", tmp_path / f"{name}.bundle"
        for path in (*left, other, in_use):
            path.touch()
            os.utime(path, (0, 0))
        just_made.touch()
        ScratchClearer(settings).round()
        assert {path for path in tmp_path.rglob("*") if path.is_file()} == {in_use, other, just_made}
