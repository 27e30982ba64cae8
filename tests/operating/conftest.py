import pytest

from cli.conftest import terminal  # noqa: F401
from console.conftest import assert_accessible, screenshots, tabs  # noqa: F401
from console.tabs import chromium
from operating.identity_provider import IdentityProvider


@pytest.fixture(scope="module")
def _identity_provider():
    with IdentityProvider() as provider:
        yield provider


@pytest.fixture
def provider(_identity_provider):
    _identity_provider.reset()
    return _identity_provider


@pytest.fixture(scope="module")
def _tabs():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(tabs):  # noqa: F811
    return tabs.fresh
