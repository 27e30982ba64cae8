"""The addresses that settings hold."""

from ipaddress import ip_network
from typing import Annotated

from pydantic import AfterValidator, HttpUrl
from pydantic_core import PydanticCustomError

from gatecrew.settings import Names


def _origin(typed: str) -> str:
    if not typed:
        return ""
    url = HttpUrl(typed)
    if url.path != "/" or url.query or url.fragment or url.username:
        raise PydanticCustomError("not_an_origin", "It should have no path, like https://gatecrew.example.com")
    return str(url).rstrip("/")


def _issuer(typed: str) -> str:
    if typed and (url := HttpUrl(typed)).scheme != "https" and url.host not in ("127.0.0.1", "localhost", "[::1]"):
        raise PydanticCustomError("not_https", "It should begin with https://")
    return typed


def _networks(typed: tuple[str, ...]) -> tuple[str, ...]:
    """uvicorn would take a misspelt one in silence, and `*` as leave to believe anyone."""
    return tuple(str(ip_network(each)) for each in typed)


Networks = Annotated[Names, AfterValidator(_networks)]
Origin = Annotated[str, AfterValidator(_origin)]
Issuer = Annotated[str, AfterValidator(_issuer)]
