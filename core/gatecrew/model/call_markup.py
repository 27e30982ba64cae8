"""Tool calls as plain text. Values are never escaped, since weak models get escapes wrong and files must be exact."""

import json
import re
import uuid
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from gatecrew.model.messages import Json, ToolCall, ToolSpec

CALL_OPENING = "<call tool="
RULES = """To use a tool, end your reply with one or more calls in exactly this form, outside any code fence:

<call tool="NAME">
<arg name="SHORT">a value on one line</arg>
<arg name="LONG">
a value of
several lines
</arg>
</call>

Write a string as it is, with no quotes or escapes. Everything between the tags counts, except a line break straight \
after the opening tag. Write any other value as JSON. If a value contains </arg>, number its tags: \
<arg1 name="LONG">...</arg1>. After your last call, stop: the results come in the next message."""

_CALL = re.compile(CALL_OPENING + r"""["']?([^"'<>\s]*)["']?\s*>""")
# A closing tag counts only where markup goes on after it, so most values that contain one need no numbered tags.
_ARGUMENT = re.compile(r"""\s*<(arg\d*) name=["']?(\w+)["']?\s*>\n?(.*?)</\1>(?=\s*(?:<arg\d* name=|</call>))""", re.S)
_END = re.compile(r"\s*</call>")
_STRAY = re.compile(r"</arg\d*>|</call>")


def written(call: ToolCall) -> str:
    if (arguments := call.parsed()) is None:
        return call.arguments
    lines = [f'{CALL_OPENING}"{call.name}">']
    for name, value in arguments.items():
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        tags = (f"arg{number or ''}" for number in count())
        tag = next(tag for tag in tags if f"</{tag}>" not in text)
        line_break = "\n" if "\n" in text else ""
        lines.append(f'<{tag} name="{name}">{line_break}{text}</{tag}>')
    return "\n".join([*lines, "</call>"])


def read_calls(markup: str, tools: Sequence[ToolSpec]) -> list[ToolCall]:
    """If any of it is unclear, all of it becomes one malformed call, so that no file is written cut short."""
    fields = {tool.name: tool.parameters.get("properties", {}) for tool in tools}
    calls, position = list[ToolCall](), 0
    while True:
        opening = _CALL.search(markup, position)
        between = markup[position : opening.start() if opening else None]
        if _STRAY.search(between) or CALL_OPENING in between:
            break
        if not opening or "<result" in between:  # What follows a result that the model made up rests on it.
            return calls
        arguments, position = dict[str, object](), opening.end()
        while (argument := _ARGUMENT.match(markup, position)) and argument[2] not in arguments:
            arguments[argument[2]] = _value(argument[3], fields.get(opening[1], {}).get(argument[2], {}))
            position = argument.end()
        if not (end := _END.match(markup, position)):
            break
        calls.append(_call(opening[1], json.dumps(arguments, ensure_ascii=False)))
        position = end.end()
    return [_call(first[1] if (first := _CALL.search(markup)) else "", markup)]


def _value(text: str, schema: Json) -> object:
    if schema.get("type") != "string":
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text


def _call(name: str, arguments: str) -> ToolCall:
    return ToolCall(id=f"call_{uuid.uuid4().hex[:12]}", name=name, arguments=arguments)
