"""The garbage collector's settings. Python's own cost a tenth of the time, with so many imports and ORM objects."""

import gc


def collect_seldom() -> None:
    """For a command, which ends before its garbage matters."""
    gc.set_threshold(50_000, 20, 20)


def collect_for_the_long_run() -> None:
    """Once a server or a worker is ready. What start-up made lives for good, and need not be scanned again."""
    gc.freeze()
    gc.set_threshold(10_000, 5, 5)
    gc.enable()
