"""A worker's own settings."""

import os
from typing import Literal

from pydantic import Field

from gatecrew.settings import CommonSettings, Folder, Folders, Names

CORES = os.cpu_count() or 1


class WorkerSettings(CommonSettings):
    sandbox: Literal["auto", "bubblewrap", "landlock", "none"] = Field(
        default="auto", description="`none` runs agents' commands unconfined."
    )
    workspaces: Folder | None = Field(default=None, description="Default: `workspaces` in the home folder.")
    package_hosts: Names = Field(default=(), description="Further hosts that set-up may reach.")
    readable_paths: Folders = Field(default=(), description="Further folders that commands may read.")
    check_slots: int = Field(default=max(2, CORES), ge=1, description="Merge-queue checks that run at once.")
    command_slots: int = Field(default=max(4, 2 * CORES), ge=1, description="Agents' commands that run at once.")
