from sqlalchemy.orm import Mapped, mapped_column

from gatecrew_dispatcher.database.base import ProjectRow, part_of, refers_to


class ModelCall(ProjectRow):
    __tablename__ = "model_calls"

    iteration_id: Mapped[str] = part_of("iterations")
    stage_id: Mapped[str | None] = part_of("stages")
    task_id: Mapped[str | None] = part_of("tasks")
    attempt_id: Mapped[str] = part_of("attempts")
    report_id: Mapped[str] = mapped_column(unique=True)
    """The worker's own name for the call, so that a report which is delivered twice counts once."""
    user_id: Mapped[str] = refers_to("users")
    """The project's owner at the time."""
    model: Mapped[str]
    input_tokens: Mapped[int]
    cached_tokens: Mapped[int]
    cache_write_tokens: Mapped[int]
    output_tokens: Mapped[int]
    seconds: Mapped[float]
    cost: Mapped[float | None]
    """US dollars; unset when the model's price is unknown."""
