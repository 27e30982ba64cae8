import hashlib

from pydantic import BaseModel

from gatecrew.agent.tools import Tool, ToolError
from gatecrew.plugins.protocols import TaskContext


class Checksum(BaseModel):
    """Give the SHA-256 of a file in the checkout."""

    path: str


class Checksums:
    """Gives agents the checksums of files."""

    def tools(self, context: TaskContext) -> list[Tool[Checksum]]:
        def checksum(asked: Checksum) -> str:
            if (content := context.read(asked.path)) is None:
                raise ToolError(f"There is no file {asked.path}.")
            return hashlib.sha256(content).hexdigest()

        return [Tool("checksum", Checksum, checksum)]
