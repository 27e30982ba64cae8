import pytest

from gatecrew.errors import TooLarge
from gatecrew_dispatcher.jobs.desk import Desk
from gatecrew_dispatcher.workers import protocol


def test_no_report_with_too_many_values_is_parsed(monkeypatch):
    monkeypatch.setattr(protocol, "MAX_REPORT_VALUES", 100)
    body = b'{"number": 0, "usage": [' + b"{}," * 100 + b"{}]}"
    for route, rest in (
        (protocol.permit_call, [Desk]),
        (protocol.save_step, [Desk]),
        (protocol.finish_attempt, [None, Desk]),
    ):
        with pytest.raises(TooLarge, match="The report has over 100 JSON values"):
            route("attempt", body, *rest)
