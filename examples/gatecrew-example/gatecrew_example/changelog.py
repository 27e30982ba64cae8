from gatecrew.plugins.protocols import Submission, TaskContext

CHANGELOG = "CHANGELOG.md"


class KeepsChangelog:
    """Has every change add a line to CHANGELOG.md."""

    def prompt(self, context: TaskContext) -> str:
        return f"Add a line to {CHANGELOG} that tells users what changes for them."

    def validate(self, context: TaskContext, submission: Submission) -> list[str]:
        if any(file.path == CHANGELOG and file.additions for file in submission.files):
            return []
        return [f"{CHANGELOG} has no new line."]
