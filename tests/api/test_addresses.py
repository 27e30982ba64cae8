"""Literals are only classified here: nothing is looked up, and nothing connects to them."""

import httpx2
import pytest

from gatecrew.addresses import GuardedTransport, permitted_address
from gatecrew.errors import Forbidden

PRIVATE = """127.0.0.1 0x7f.1 0.0.0.0 10.1.2.3 172.16.0.9 192.168.1.9 169.254.1.1 100.64.0.9 224.0.0.9 :: ::1 fe80::9
fd12::9 fec0::9 ff0e::9 ::ffff:10.1.2.3 ::10.1.2.3 ::ffff:0:10.1.2.3 64:ff9b::10.1.2.3 64:ff9b:1::9 2002:a01:203::"""


@pytest.mark.parametrize("host", PRIVATE.split())
def test_a_private_address_is_refused_in_any_spelling(host):
    with pytest.raises(Forbidden, match="private network"):
        permitted_address(host, ())


@pytest.mark.parametrize("host", ["11.22.33.44", "2600::9", "64:ff9b::b16:212c"])
def test_a_public_address_is_permitted(host):
    assert permitted_address(host, ()) == host


def test_an_admin_opens_networks_and_names():
    assert permitted_address("10.1.2.3", ("gateway", "10.1.0.0/16")) == "10.1.2.3"
    assert permitted_address("localhost", ("LocalHost",)) == "127.0.0.1"
    with pytest.raises(Forbidden):
        permitted_address("10.2.0.1", ("10.1.0.0/16",))


def test_every_request_is_checked_and_keeps_its_host_name(start_site):
    site = start_site()
    url = f"http://localhost:{site.server_port}"
    with httpx2.Client(transport=GuardedTransport(())) as http, pytest.raises(Forbidden):
        http.get(url)
    with httpx2.Client(transport=GuardedTransport(("localhost",))) as http:
        http.get(url)
    assert [headers["Host"] for headers in site.requests] == [f"localhost:{site.server_port}"]
