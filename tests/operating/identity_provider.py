"""An OpenID Connect provider on loopback that signs in whoever a test says, and insists on PKCE and its secret."""

import json
import secrets
import time
from base64 import b64encode, urlsafe_b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode

from joserfc import jwt
from joserfc.jwk import RSAKey

from support.web import QuietHandler, WebServer

CLIENT_ID, CLIENT_SECRET = "gatecrew", "the-clients-secret"


def new_key():
    return RSAKey.generate_key(2048, {"kid": "only"})


class IdentityProvider(WebServer):
    def __init__(self):
        super().__init__(_Handler)
        self.url, self.key, self.grants = self.origin, new_key(), {}
        self.reset()

    def reset(self):
        self.claims, self.signing_key, self.is_down, self.denies = {}, self.key, False, False

    def documents(self):
        endpoints = {f"{name}_endpoint": f"{self.url}/{name}" for name in ("authorization", "token")}
        return {
            "/.well-known/openid-configuration": {"issuer": self.url, "jwks_uri": f"{self.url}/keys", **endpoints},
            "/keys": {"keys": [self.key.as_dict(private=False)]},
        }

    def authorise(self, query):
        """Where the browser goes next."""
        assert (query["response_type"], query["code_challenge_method"]) == ("code", "S256")
        self.grants[code := secrets.token_urlsafe()] = query, self.claims
        answer = {"error": "access_denied"} if self.denies else {"code": code}
        return f"{query['redirect_uri']}?{urlencode({**answer, 'state': query['state']})}"

    def exchange(self, form, authorization):
        if authorization != f"Basic {b64encode(f'{CLIENT_ID}:{CLIENT_SECRET}'.encode()).decode()}":
            return 401, {"error": "invalid_client"}
        query, claims = self.grants.pop(form["code"], ({}, {}))
        challenge = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
        if (challenge, form["redirect_uri"]) != (query.get("code_challenge"), query.get("redirect_uri")):
            return 400, {"error": "invalid_grant"}
        issued = int(time.time())
        usual = {"iss": self.url, "aud": CLIENT_ID, "iat": issued, "exp": issued + 600, "nonce": query["nonce"]}
        id_token = jwt.encode({"alg": "RS256", "kid": "only"}, usual | claims, self.signing_key)
        return 200, {"access_token": "unused", "token_type": "Bearer", "id_token": id_token}


class _Handler(QuietHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        if path == "/authorization":
            self._send(302, {}, Location=self.server.authorise(dict(parse_qsl(query))))
        else:
            self._send(503 if self.server.is_down else 200, self.server.documents().get(path))

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self._send(*self.server.exchange(form, self.headers["Authorization"]))

    def _send(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())
