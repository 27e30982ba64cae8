"""A model that now and then does what real ones do."""

from collections import deque

from support.model import Answer, ScriptedModel, does, refuses, tool, writes

_TIDY = tool("run_command", command="rm -f broken left right shared")
FAULTS = {
    "fails the checks": lambda key: writes({"broken": key}),
    "takes the left": lambda key: writes({"left": "x", f"{key}.txt": "left"}),
    "takes the right": lambda key: writes({"right": "x", f"{key}.txt": "right"}),
    "conflicts": lambda key: writes({"shared": f"{key}\n"}),
    "asks": lambda _: does(tool("ask_user", question="Go on?", kind="confirm")),
    "gives up": lambda _: does(tool("give_up", reason="It cannot be done.")),
    "breaks off": lambda _: Answer("I will", broken=True),
    "is overloaded": lambda _: refuses(503, "Overloaded.", Retry_After="0"),
    "only talks": lambda _: Answer("Done!"),
}


class MischievousModel(ScriptedModel):
    """Its next replies to agents are the `faults`. After them each agent mends whatever is wrong."""

    def __init__(self):
        self.faults = deque()
        super().__init__()

    def _cooperative(self, asked):
        if asked.purpose != "task":
            return super()._cooperative(asked)
        if self.faults:
            return FAULTS[self.faults.popleft()](asked.subject)
        again = asked.results or "has come back" in asked.text
        return does(*[_TIDY] * bool(again), *super()._cooperative(asked).calls)
