"""What a command's container is made of."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ContainerSettings:
    image: str = "python:3.13"
    memory_mb: int = 2048
    cpus: float = 1
    processes: int = 1024
