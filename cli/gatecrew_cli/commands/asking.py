"""Answering cards, and sending a note to an agent at work."""

from typing import Annotated

import typer

from gatecrew.errors import InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, Refused, pick
from gatecrew_cli.client.work import Work, is_task, title_of
from gatecrew_cli.command import command
from gatecrew_cli.views import screen
from gatecrew_cli.views.cards import show_card
from gatecrew_cli.views.overview import show_next

_HOW = {
    "choice": "Which number?",
    "choices": "Which numbers? {minimum} to {maximum}, with spaces between",
    "confirm": "yes or no?",
    "text": "Your answer",
}
_SKIP = "-"


@command
def questions(
    work: Work, everything: Annotated[bool, typer.Option("--all", help="Also those that are settled.")] = False
) -> list[Json]:
    cards = _cards(work, everything=everything)
    for card in cards:
        show_card(card)
    if any(card["status"] == "open" for card in cards):
        screen.hint("\nAnswer:", work.suggest("answer"), work.suggest("answer CARD ANSWER"))
    elif not cards:
        screen.say("Nobody is asking anything.", style="dim")
    return cards


@command
def answer(
    work: Work,
    question: Annotated[
        str | None, typer.Argument(metavar="[CARD]", help="Its number or id. Default: each open one in turn.")
    ] = None,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[ANSWER]...", help="yes or no; options, or their numbers; or text.")
    ] = None,
    message: Annotated[str, typer.Option("--message", "-m", help="Said to the agent with the answer.")] = "",
    file: inputs.TextFile = None,
    skip: Annotated[bool, typer.Option("--skip", help="Leave it to the agent.")] = False,
) -> list[Json]:
    if not question:
        inputs.require_terminal(
            "This asks questions, so it needs a terminal.", "Give the card's number and the answer."
        )
        answered = answer_in_turn(work)
    else:
        card, given = (
            pick(_cards(work, everything=True), question, "question", "number"),
            [inputs.text_in(file)] if file else words,
        )
        if skip == bool(given) and not (card["kind"] == "choices" and not card["minimum"]):
            raise InvalidInput("Give either an answer or --skip.", f"`{work.suggest('questions')}` shows the card.")
        answered = [_send(work, card, None if skip else given or [], message)]
    show_next(work)
    return answered


@command
def note(
    work: Work,
    target: Annotated[str, typer.Argument(help="A task's key, or a stage's number for the leader.")],
    text: Annotated[str | None, typer.Argument(help="Without it, the notes so far are listed.")] = None,
    file: inputs.TextFile = None,
) -> list[Json]:
    """The agent reads it before its next step."""
    subject = work.subject(target)
    to = {"task_id" if is_task(subject) else "stage_id": subject["id"]}
    if said := inputs.given_text(text, file):
        work.api.post("/notes", text=said, **to)
        screen.done(f"The note for {title_of(subject)} is on its way.")
    notes = work.api.items("/notes", at_most=None, **to)
    screen.table(notes, {"From": "author", "Note": "text", "Sent": "created_at", "Read": "read_at"})
    return notes


def answer_in_turn(work: Work) -> list[Json]:
    answered = []
    while cards := _cards(work):
        show_card(card := cards[0])
        way_out = "" if card["red_line"] or card["call_id"] else f" ({_SKIP} leaves it to the agent)"
        may_be_empty = card["kind"] == "choices" and not card["minimum"]
        typed = typer.prompt(_HOW[card["kind"]].format(**card) + way_out, default="" if may_be_empty else None).strip()
        words = typed.replace(",", " ").split() if card["kind"] == "choices" else [typed]
        comment = typer.prompt("What should be different?", default="") if _value(card, words) is False else ""
        try:
            answered.append(_send(work, card, None if typed == _SKIP else words, comment))
        except Refused as error:
            screen.report(error, as_json=False)
            if error.code == "forbidden":
                break
    return answered


def _cards(work: Work, *, everything: bool = False) -> list[Json]:
    """Settled cards count too, so a number never comes to mean another card of the iteration."""
    cards = work.items("/questions")
    return [card | {"number": number} for number, card in enumerate(cards, 1) if everything or card["status"] == "open"]


def _send(work: Work, card: Json, words: list[str] | None, comment: str) -> Json:
    path = f"/questions/{card['id']}"
    if words is None:
        sent = work.api.post(f"{path}/skip")
    else:
        sent = work.api.post(f"{path}/answer", answer=_value(card, words), comment=comment)
    screen.done("Answered." if words is not None else "Left to the agent.")
    return sent


def _value(card: Json, words: list[str]) -> bool | str | list[str]:
    """An option that is itself a number means that option, and not the one in that place."""
    by_name: dict[str, str] = {str(number): option for number, option in enumerate(card["options"], 1)}
    by_name |= {option.casefold(): option for option in card["options"]}
    if card["kind"] == "choices":
        return [by_name.get(word.casefold(), word) for word in words]
    text = " ".join(words)
    if card["kind"] == "confirm":
        return {"y": True, "yes": True, "n": False, "no": False}.get(text.casefold(), text)
    return by_name.get(text.casefold(), text)
