"""What people and machines outside tell a project, through webhooks of its own."""

import hmac
import json
import uuid

import httpx2

from support.server import eventually


class Outsider:
    def __init__(self, project, webhook):
        self.project, self.webhook = project, webhook

    @classmethod
    def of(cls, project, sender):
        return cls(project, project.person.post("/api/webhooks", project_id=project.id, forge=sender))

    def post(self, event, payload, secret=None):
        body = json.dumps(payload).encode()
        signature = f"sha256={hmac.digest((secret or self.webhook['secret']).encode(), body, 'sha256').hex()}"
        headers = dict.fromkeys(("X-Hub-Signature-256", "X-Gatecrew-Signature"), signature)
        headers |= {"X-GitHub-Event": event, "X-GitHub-Delivery": uuid.uuid4().hex}
        return httpx2.post(self.webhook["url"], content=body, headers=headers, trust_env=False)

    def tell(self, event, **payload):
        """Returns once it has been acted on."""
        path = f"/api/receipts/{self.post(event, payload).raise_for_status().json()['id']}"
        eventually(lambda: self.project.person.get(path)["status"] != "pending", lambda: self.project.person.get(path))

    def label(self, number, title, text, label="gatecrew"):
        url = f"https://forge.example/issues/{number}"
        issue = {"number": number, "state": "open", "title": title, "body": text, "html_url": url}
        self.tell("issues", action="labeled", label={"name": label}, issue={**issue, "user": {"login": "stranger"}})

    def report(self, state, **more):
        tip = self.project.person.get(f"/api/iterations/{self.project.iteration_id}")["tip"]
        self.tell("result", commit=tip, name="tests", state=state, **more)
