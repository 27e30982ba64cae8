import pytest

from gatecrew.errors import InvalidInput
from gatecrew.settings import load_settings
from gatecrew_dispatcher.settings import Settings


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("PUBLIC_URL", "gatecrew.example.com", "valid URL"),
        ("PUBLIC_URL", "https://example.com/gatecrew", "no path"),
        ("TRUSTED_PROXIES", "127.0.0.1,*", "network"),
        ("OIDC_ISSUER", "http://id.example.com", "https://"),
        ("OIDC_ISSUER", "https://id.example.com", "GATECREW_PUBLIC_URL"),
        ("LOG_FORMAT", "xml", "json"),
        ("STEP_RETENTION_DAYS", "-1", "0"),
    ],
)
def test_a_wrong_setting_is_named_with_its_cause(monkeypatch, name, value, cause):
    monkeypatch.setenv(f"GATECREW_{name}", value)
    with pytest.raises(InvalidInput, match=f"GATECREW_{name}: .*{cause}"):
        load_settings(Settings)
