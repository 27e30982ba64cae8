"""Which answers fit a card, and how an agent is told of one. Pure functions."""

from gatecrew.cards import Card
from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.questions.models import Answer

MAX_TEXT_BYTES = 8192
_CONFIRMATIONS = {"yes": True, "true": True, "no": False, "false": False}


def fitting(card: Card, given: Answer) -> Answer:
    """In one form, so that the same answer can be told from another."""
    match card.kind, given:
        case "confirm", bool():
            return given
        case "confirm", str() if given.lower() in _CONFIRMATIONS:
            return _CONFIRMATIONS[given.lower()]
        case "text", str() if 0 < len(given.encode()) <= MAX_TEXT_BYTES:
            return given
        case "choice", str() if given in card.options:
            return given
        case "choices", str() | tuple():
            chosen = {given} if isinstance(given, str) else set(given)
            if chosen <= set(card.options) and card.minimum <= len(chosen) <= card.maximum:
                return tuple(option for option in card.options if option in chosen)
    options = "; ".join(card.options)
    remedy = {
        "confirm": "Give true or false.",
        "text": f"Give some text, of at most {MAX_TEXT_BYTES:,} bytes.",
        "choice": f"Give one of these: {options}",
        "choices": f"Give a list with {card.minimum} to {card.maximum} of these: {options}",
    }[card.kind]
    raise InvalidInput("That answer does not fit the question.", remedy, field="answer")


def in_words(card: Card, answer: Answer | None, comment: str) -> str:
    match answer:
        case None:
            said = "The person leaves this to you. Choose the simplest thing that serves the brief, and say so."
        case bool() if card.red_line:
            said = "A person allowed it. Call finish again." if answer else "A person refused it. Undo that."
            said = f"{card.question}\n\n{said}"
        case bool():
            said = "Yes." if answer else "No."
        case str():
            said = answer
        case _:
            said = "\n".join(f"- {option}" for option in answer) or "None of them."
    return f"{said}\n{comment}".strip()
