"""Reads messages in OpenAI's or Anthropic's shape, as dicts or as those libraries' own objects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from .fields import NewMessage

Message = TypeVar("Message")


def read(holder: object, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)


def is_instruction(message: object) -> bool:
    return read(message, "role") in ("system", "developer")


def with_context(messages: Sequence[Message], context: str) -> list[Message]:
    """The context joins the app's own instructions, as some models' chat templates refuse a second system message."""
    prompt = list(messages)
    if not context:
        return prompt
    last = next((place for place, message in enumerate(prompt) if not is_instruction(message)), len(prompt)) - 1
    if last < 0:
        return [cast(Message, {"role": "system", "content": context}), *prompt]
    own = prompt[last]
    fields = own if isinstance(own, Mapping) else textual(own, "role", "name")
    prompt[last] = cast(Message, {**fields, "content": followed_by(read(own, "content"), context)})
    return prompt


def followed_by(content: Any, text: str) -> object:
    if not content:
        return text
    return f"{content}\n\n{text}" if isinstance(content, str) else [*content, {"type": "text", "text": text}]


def latest_question(messages: Sequence[object]) -> str:
    texts = (text_of(read(message, "content")) for message in reversed(messages) if read(message, "role") == "user")
    return next(filter(None, texts), "")


def text_of(content: Any) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(filter(None, (read(part, "text") for part in content or ())))


@dataclass
class Said:
    """What a run adds to its conversation, after `start` messages and between two of the assistant's texts."""

    start: int = 0
    follows: str | None = None
    reply: str | None = None
    messages: list[NewMessage] = field(default_factory=list)

    def end_with(self, reply: object) -> None:
        for message in messages_in(reply):
            self.messages.append(message)
            self.reply = text_of(message.get("content"))


def unanswered(messages: Sequence[object]) -> Said:
    """What follows the assistant's last message; the rest was sent with earlier turns."""
    dialogue = [message for message in messages if not is_instruction(message)]
    start = max((place + 1 for place, each in enumerate(dialogue) if read(each, "role") == "assistant"), default=0)
    follows = text_of(read(dialogue[start - 1], "content")) if start else None
    return Said(start, follows, messages=[without_media(message) for message in dialogue[start:]])


def messages_in(reply: object) -> list[NewMessage]:
    if reply is None or reply == "":
        return []
    return [without_media({"role": "assistant", "content": reply} if isinstance(reply, str) else reply)]


def without_media(message: object) -> NewMessage:
    """Kinmem keeps only text, and one inline image could take a turn past the size of a request."""
    if not read(message, "role"):
        raise TypeError(f"A {type(message).__name__} with no role is not a message.")
    return cast(NewMessage, textual(message, "id", "role", "name", "at", "automated"))


def textual(holder: object, *names: str) -> dict[str, object]:
    kept = {name: read(holder, name) for name in names}
    content = read(holder, "content")
    if isinstance(content, str):
        kept["content"] = content
    elif isinstance(content, Sequence):
        kept["content"] = [textual(part, "type", "text") for part in content]
    return {name: value for name, value in kept.items() if value is not None}
