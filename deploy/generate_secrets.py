"""Makes the installation's secrets on first start, and hands each service only its own."""

import secrets
from pathlib import Path

VOLUMES = Path("/secrets")


def write(name: str, value: str) -> None:
    """Readable by any user, since each service has its own. What guards a file is who mounts its volume."""
    draft = (VOLUMES / name).with_name(".draft")
    draft.write_text(value)
    draft.chmod(0o644)
    draft.replace(VOLUMES / name)


def kept(name: str) -> str:
    if not (VOLUMES / name).exists():
        write(name, secrets.token_hex(32))
    return (VOLUMES / name).read_text().strip()


if __name__ == "__main__":
    write("dispatcher/GATECREW_DATABASE_URL", f"postgresql://gatecrew:{kept('database/password')}@database/gatecrew")
    write("worker/GATECREW_WORKER_TOKEN", kept("dispatcher/GATECREW_WORKER_TOKEN"))
    for service in ("dispatcher", "worker"):
        write(f"{service}/GATECREW_BROKER_URL", f"redis://:{kept('broker/password')}@broker:6379/0")
