"""Runs one of our own modules as a program inside a sandbox."""

import shlex
import sys
from pathlib import Path
from types import ModuleType


def script_for(module: ModuleType, *arguments: str) -> str:
    """The module travels as text, since commands cannot read our files. It may import only the standard library."""
    source = Path(str(module.__file__)).read_text()
    return shlex.join(["exec", str(Path(sys.executable).resolve()), "-I", "-S", "-c", source, *arguments])
