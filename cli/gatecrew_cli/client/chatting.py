"""One chat with the leader, from a terminal."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gatecrew_cli.client.api import Api, Json, pick
from gatecrew_cli.client.work import Work


@dataclass
class Chat:
    api: Api
    work: Work | None = None
    id: str | None = None
    """Unset until its first message."""

    @classmethod
    def named(cls, api: Api, work: Work | None, name: str) -> "Chat":
        return cls(api, work, name if is_id(name) else pick(chats_in(api, work), name, "chat", "title")["id"])

    @property
    def path(self) -> str:
        return f"/chats/{self.id}"

    def turns(self, at_most: int | None = None) -> list[Json]:
        return self.api.items(f"{self.path}/turns", at_most)[::-1]

    def send(self, text: str, paths: Sequence[str] = (), files: Sequence[Path] = ()) -> None:
        message = {"text": text, "paths": list(paths), "upload_ids": [self._upload(file) for file in files]}
        iteration_id = self.work.iteration_id if self.work and "--iteration" in self.work.options else None
        if self.id:
            self.api.post(f"{self.path}/turns", **message, iteration_id=iteration_id)
        else:
            project_id = self.work.project["id"] if self.work else None
            self.id = self.api.post("/chats", **message, project_id=project_id, iteration_id=iteration_id)["id"]

    def replies(self) -> Iterator[Json]:
        """The latest reply, again and again as it grows."""
        with self.api.reaching(), self.api.http.sse(f"{self.path}/stream", max_event_size=None) as source:
            self.api.accepted(source.response)
            yield from (json.loads(sent.data) for sent in source)

    def _upload(self, file: Path) -> str:
        with file.open("rb") as content:
            return str(self.api.call("POST", "/chats/uploads", files={"file": (file.name, content)})["id"])


def is_id(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{24}", name))


def chats_in(api: Api, work: Work | None) -> list[Json]:
    return api.items("/chats", project_id=work.project["id"] if work else None)
