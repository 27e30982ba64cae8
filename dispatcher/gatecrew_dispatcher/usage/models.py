from sqlalchemy.orm import Mapped

from gatecrew_dispatcher.database.base import ProjectRow, part_of


class ModelCall(ProjectRow):
    __tablename__ = "model_calls"

    iteration_id: Mapped[str] = part_of("iterations")
    stage_id: Mapped[str | None] = part_of("stages")
    task_id: Mapped[str | None] = part_of("tasks")
    attempt_id: Mapped[str] = part_of("attempts")
    model: Mapped[str]
    input_tokens: Mapped[int]
    cached_tokens: Mapped[int]
    cache_write_tokens: Mapped[int]
    output_tokens: Mapped[int]
    seconds: Mapped[float]
    cost: Mapped[float | None]
    """US dollars; unset when the model's price is unknown."""
