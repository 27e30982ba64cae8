import pytest

from cli.conftest import terminal  # noqa: F401
from console.conftest import assert_accessible, browser, open_page, screenshots  # noqa: F401
from operating.identity_provider import IdentityProvider


@pytest.fixture(scope="module")
def _identity_provider():
    with IdentityProvider() as provider:
        yield provider


@pytest.fixture
def provider(_identity_provider):
    _identity_provider.reset()
    return _identity_provider
