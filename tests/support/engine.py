"""A small coding agent: it runs the commands that the model asks for. It runs inside the sandbox, as text."""

import json
import os
import subprocess
from pathlib import Path
from urllib.request import Request, urlopen

if __name__ == "__main__":
    messages = [{"role": "user", "content": Path(os.environ["GATECREW_PROMPT_FILE"]).read_text()}]
    while True:
        body = {"messages": messages, "tools": [{"function": {"name": "bash"}}], "stream": len(messages) > 1}
        key = {"Authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"}
        with urlopen(
            Request(f"{os.environ['OPENAI_BASE_URL']}/chat/completions", json.dumps(body).encode(), key)
        ) as got:
            [choice] = json.loads(got.readline().removeprefix(b"data: "))["choices"]
        messages.append(choice["delta" if body["stream"] else "message"])
        if not (calls := messages[-1].get("tool_calls")):
            break
        for call in calls:
            output = subprocess.getoutput(json.loads(call["function"]["arguments"])["command"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": output})
