from datetime import datetime

from gatecrew.check_reports import CheckReport
from gatecrew_dispatcher.checks.models import CheckStatus
from gatecrew_dispatcher.web.fields import Output


class CheckRunView(Output):
    id: str
    commit: str
    tree: str
    status: CheckStatus
    error: str | None
    report: CheckReport | None
    created_at: datetime
