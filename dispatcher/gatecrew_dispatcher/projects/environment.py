"""A project's checks."""

from gatecrew.jobs.work import Check, Environment
from gatecrew_dispatcher.projects.models import Project
from gatecrew_dispatcher.runtime import Transaction

FIRST_CHECK = "tests"


def single_check(command: str, setup_command: str) -> tuple[Check, ...]:
    return (Check(name=FIRST_CHECK, command=command, setup_command=setup_command),) if command else ()


def set_environment(tx: Transaction, project: Project, environment: Environment) -> None:
    project.environment = environment
    tx.emit("project.checks_changed", project, checks=[check.model_dump() for check in environment.checks])
