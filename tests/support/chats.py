"""A chat with the leader, through the API."""

import json

from support.server import eventually


def upload_for_chat(person, name, content):
    return person.call("POST", "/api/chats/uploads", files={"file": (name, content)})["id"]


class Chat:
    def __init__(self, person, text, **message):
        self.person, self.id = person, person.post("/api/chats", text=text, **message)["id"]
        self.path = f"/api/chats/{self.id}"

    def turns(self):
        return self.person.items(f"{self.path}/turns")[::-1]

    def stream(self):
        with self.person.http.sse(f"{self.path}/stream") as source:
            yield from (json.loads(sent.data) for sent in source)

    def reply(self):
        """The latest turn, once it has ended."""
        list(self.stream())
        return self.turns()[-1]

    def has_written(self, text):
        eventually(lambda: self.turns()[-1]["reply"] == text, self.turns)

    def say(self, text, **message):
        self.person.post(f"{self.path}/turns", text=text, **message)
        return self.reply()

    def resend(self):
        self.person.post(f"{self.path}/resend")
        return self.reply()
