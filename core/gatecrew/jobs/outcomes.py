"""Every way in which an attempt can end."""

from typing import Annotated, Any, Literal

from pydantic import Field, computed_field

from gatecrew.calls import CALLS_AT_ONCE, RoleCall
from gatecrew.cards import MAX_CARDS, Card
from gatecrew.frozen import Frozen, ObjectId

TestStatus = Literal["passed", "failed", "skipped"]


class TestResult(Frozen):
    name: str
    status: TestStatus
    seconds: float = 0
    message: str = ""


class TestTotals(Frozen):
    passed: int = 0
    failed: int = 0
    skipped: int = 0


class CheckResult(Frozen):
    name: str
    command: str
    exit_code: int
    output: str
    seconds: float
    timed_out: bool = False
    absent: bool = False
    """The check's folder is not in this tree, so it does not apply yet."""
    setup_failed: bool = False
    """The check itself never ran; the command and output are those of its set-up."""
    totals: TestTotals | None = None
    """None when the runner gave no report."""
    tests: tuple[TestResult, ...] = ()
    excusable: bool = False
    """The command goes on after a failed test, so excusing one hides nothing else."""
    excused: tuple[str, ...] = ()
    """The failed tests that are in quarantine."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def passed(self) -> bool:
        # A report of failures outweighs an exit code that a pipe or `|| true` swallowed.
        unexcused = (self.totals.failed if self.totals else 0) - len(self.excused)
        # Runners exit with 1, or with the number of failures; anything else is a crash.
        expected_codes = (0, 1, len(self.excused)) if self.excused else (0,)
        return self.exit_code in expected_codes and not self.timed_out and unexcused <= 0


class CheckReport(Frozen):
    results: tuple[CheckResult, ...]
    sandbox: str

    @property
    def passed(self) -> bool:
        return any(not result.absent for result in self.results) and all(result.passed for result in self.results)

    def failures(self) -> str:
        return "\n\n".join(
            f"$ {result.command}\n{result.output.rstrip()}\n"
            + ("[timed out]" if result.timed_out else f"[exit code {result.exit_code}]")
            for result in self.results
            if not result.passed or result.absent
        )


class Failed(Frozen):
    kind: Literal["failed"] = "failed"
    error: str
    too_weak: bool = False
    """The model kept getting it wrong, so a stronger one might do it."""
    unfit: bool = False
    """What was handed in conflicts or fails the checks, which an agent could mend."""


class Suspended(Frozen):
    """The job goes back to its queue and keeps its steps."""

    kind: Literal["suspended"] = "suspended"
    reason: str = ""
    seconds: float = 0


class Asked(Frozen):
    """The job waits for a person, in no slot, and then goes on from this step."""

    kind: Literal["asked"] = "asked"
    cards: tuple[Card, ...] = Field(min_length=1, max_length=2 * MAX_CARDS)


class Called(Frozen):
    """The job waits for other roles, in the same way."""

    kind: Literal["called"] = "called"
    calls: tuple[RoleCall, ...] = Field(min_length=1, max_length=CALLS_AT_ONCE)


class Weighed(Frozen):
    """A lead's word on a request. It has no way to say yes."""

    kind: Literal["weighed"] = "weighed"
    refused: bool
    comment: str = ""


class Written(Frozen):
    kind: Literal["written"] = "written"
    markdown: str


class Finding(Frozen):
    text: str
    path: str = ""
    line: int = 0


class Reviewed(Frozen):
    kind: Literal["reviewed"] = "reviewed"
    verdict: Literal["pass", "concerns"]
    findings: tuple[Finding, ...] = ()


class Diagnosed(Frozen):
    kind: Literal["diagnosed"] = "diagnosed"
    text: str
    title: str = ""
    actions: tuple[dict[str, Any], ...] = ()
    """In the leader's own shape."""


class Revised(Frozen):
    kind: Literal["revised"] = "revised"
    tree: ObjectId
    summary: str
    subject: str = ""
    report: CheckReport


class DefectFound(Frozen):
    kind: Literal["defect"] = "defect"
    title: str
    description: str
    role: str
    requirements: tuple[str, ...] = ()


class Checked(Frozen):
    kind: Literal["checked"] = "checked"
    report: CheckReport


Outcome = Annotated[
    Failed | Suspended | Asked | Called | Weighed | Written | Reviewed | Diagnosed | Revised | DefectFound | Checked,
    Field(discriminator="kind"),
]
