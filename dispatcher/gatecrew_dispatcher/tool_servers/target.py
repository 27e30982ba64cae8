"""A tool server with its secrets unsealed. It never leaves the dispatcher's process."""

import json
from dataclasses import dataclass, field

from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.tool_servers.models import ToolServer

# Anything shorter is a setting, such as DEBUG=true, and would be found all over a result.
_SHORTEST_SECRET = 8


@dataclass(frozen=True)
class Target:
    command: str
    url: str
    allowed_networks: tuple[str, ...] | None
    seconds: int
    secrets: dict[str, str] = field(repr=False)

    @classmethod
    def of(cls, runtime: Runtime, server: ToolServer) -> "Target":
        secrets = json.loads(runtime.keys.unseal(server.sealed_secrets, only_for=server.address))
        allowed = None if server.trusted else runtime.settings.allowed_networks
        return cls(server.command, server.url, allowed, server.timeout_seconds, secrets)

    def without_secrets(self, text: str) -> str:
        """Servers quote their credentials, mostly in errors: whole, without a header's scheme, or as JSON."""
        forms = {form for value in self.secrets.values() for form in (value, value.rpartition(" ")[2])}
        forms |= {json.dumps(form)[1:-1] for form in forms}
        for form in sorted(forms, key=len, reverse=True):
            if len(form) >= _SHORTEST_SECRET:
                text = text.replace(form, "[secret]")
        return text
