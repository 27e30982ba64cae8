"""Where a job belongs in its iteration's trace."""

import hashlib
from datetime import datetime

from gatecrew.frozen import Frozen


class Ancestor(Frozen):
    """An iteration, a stage or a task. Its span's id follows from its own, so that every process finds it."""

    id: str
    name: str
    began: datetime

    def number(self, size: int) -> int:
        return int.from_bytes(hashlib.blake2b(self.id.encode(), digest_size=size).digest())


class Lineage(Frozen):
    ancestors: tuple[Ancestor, ...]
    """The iteration first."""
    role: str = ""
