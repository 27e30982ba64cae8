"""The trial's model. Each agent takes its time, so that a worker can be killed in mid-task."""

from pathlib import Path
from threading import Event

from support.model import Answer, ScriptedModel, does, planned, refuses, tool

TASKS = [f"T{number}" for number in range(1, 7)]
PROBE = Path(__file__).with_name("probe.py").read_text()
KEY = "the-trials-provider-key"
WITH_KEY = "Written for the holder of the key."


class ModelWithKey(ScriptedModel):
    def answer(self, asked):
        known = asked.headers.get("Authorization") == f"Bearer {KEY}"
        return Answer(f"# Idea\n\n{WITH_KEY}") if known else refuses(401, "Unknown key.")


if __name__ == "__main__":
    ModelWithKey(("0.0.0.0", 8081))
    model = ScriptedModel(("0.0.0.0", 8080))
    model.plan = [planned(key) for key in TASKS]
    for key in TASKS:
        command = tool("run_command", command=f"sleep 8; python3 - >{key}.json <<'END'\n{PROBE}END")
        # More than once, because the worker that takes a task over asks again.
        model.on("task", key, *[does(command, tool("finish", summary="Done."))] * 3)
    Event().wait()
