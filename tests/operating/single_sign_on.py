"""A server that uses the tests' identity provider, and the requests that the console makes to sign in there."""

import uuid
from urllib.parse import parse_qsl, urlsplit

from operating.identity_provider import CLIENT_ID, CLIENT_SECRET
from support.server import Server, client


class SingleSignOnServer(Server):
    def __init__(self, folder, model, provider, **variables):
        client = {"GATECREW_OIDC_CLIENT_ID": CLIENT_ID, "GATECREW_OIDC_CLIENT_SECRET": CLIENT_SECRET}
        self.provider = provider
        super().__init__(folder, model, GATECREW_OIDC_ISSUER=provider.url, **client, **variables)

    def start(self):
        self.environment["GATECREW_PUBLIC_URL"] = self.url
        super().start()

    def post(self, step, **body):
        with client(self.url) as http:
            return http.post(f"/api/auth/oidc/{step}", json=body).json()

    def visit(self, claims, begun=None):
        """What the browser has when it returns from the provider."""
        self.provider.claims, begun = claims, begun or self.post("start")
        with client(begun["url"]) as http:
            back = urlsplit(http.get(begun["url"]).headers["Location"])
        return {"flow": begun["flow"], **dict(parse_qsl(back.query))}

    def sign_in(self, claims, begun=None):
        return self.post("finish", **self.visit(claims, begun))


def someone(**claims):
    name = uuid.uuid4().hex[:8]
    return {"sub": f"subject-{name}", "preferred_username": f"name-{name}", **claims}
