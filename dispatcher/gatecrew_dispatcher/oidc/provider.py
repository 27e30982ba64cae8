"""The authorisation code flow with PKCE. Authlib discovers the provider and verifies its ID tokens."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client
from joserfc.errors import JoseError

from gatecrew.addresses import public_trust
from gatecrew.errors import Forbidden, ProviderUnavailable
from gatecrew.text import one_line
from gatecrew_dispatcher.settings import Settings

log = logging.getLogger(__name__)
RETURN_PATH = "/sign-in/return"


class _Client(OAuth2Mixin[httpx2.Response], OpenIDMixin, BaseApp[httpx2.Response]):
    client_cls = OAuth2Client


class Provider:
    """Made for each request, so that the provider's changed keys and addresses count at once."""

    def __init__(self, settings: Settings) -> None:
        self._return_url = settings.public_url + RETURN_PATH
        secret = settings.oidc_client_secret
        self._client = _Client(
            FrameworkIntegration("oidc"),
            client_id=settings.oidc_client_id,
            client_secret=secret.get_secret_value() if secret else None,
            server_metadata_url=f"{settings.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": " ".join(dict.fromkeys(("openid", *settings.oidc_scopes))),
                "code_challenge_method": "S256",
                "timeout": 10,
                "verify": public_trust(),
            },
        )

    def authorisation(self) -> dict[str, Any]:
        """Its `url`, `state`, `nonce` and `code_verifier`."""
        with _explaining():
            return self._client.create_authorization_url(self._return_url)

    def claims(self, code: str, *, verifier: str, nonce: str) -> dict[str, Any]:
        with _explaining():
            tokens = self._client.fetch_access_token(self._return_url, code=code, code_verifier=verifier)
            if not (claims := self._client.parse_id_token(tokens, nonce)):
                raise AuthlibBaseError("no_id_token")
            return dict(claims)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except (AuthlibBaseError, JoseError) as error:
        log.warning("A sign-in through the identity provider failed: %s", one_line(str(error), 300))
        raise Forbidden(
            f"The identity provider's answer was not accepted ({one_line(str(error.error), 60)}).",
            "Try again. If it repeats, an admin finds the cause in the server's log.",
            code="oidc_refused",
        ) from None
    except (httpx2.HTTPError, ValueError, RuntimeError) as error:
        log.warning("The identity provider cannot be used: %s", one_line(str(error), 300))
        raise ProviderUnavailable(
            "The identity provider does not answer as it should.", "Try again, or sign in with a password."
        ) from None
