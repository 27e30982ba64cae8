from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from gatecrew.jobs.work import Queue
from gatecrew_dispatcher.database.base import Row, Typed


class Worker(Row):
    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(unique=True)
    slots: Mapped[dict[Queue, int]] = mapped_column(Typed(dict[Queue, int]))
    sandbox: Mapped[str]
    programs: Mapped[tuple[str, ...]] = mapped_column(Typed(tuple[str, ...]))
    seen_at: Mapped[datetime]
