"""What each session's latest run stored, so that a turn that is run again does not count as said twice."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass

from ._conversation import Said
from .fields import NewMessage

MOST_SESSIONS = 1000


@dataclass
class Run:
    said: Said
    # It follows the reply that was stored before it, so the app passes its history.
    in_history: bool

    def is_continued_by(self, said: Said) -> bool:
        return said.follows is not None and said.follows == self.said.reply

    def is_rerun_by(self, said: Said) -> bool:
        """Without history, or after a reply that repeats the one before it, the user may be saying the same again."""
        if (said.start, said.follows) != (self.said.start, self.said.follows):
            return False
        return self.said.reply is None or (self.in_history and not self.is_continued_by(said))


class LatestRuns:
    def __init__(self) -> None:
        self._by_session: dict[Hashable, Run] = {}
        self._lock = threading.Lock()

    def unstored(self, session: Hashable, said: Said) -> list[NewMessage]:
        with self._lock:
            latest = self._by_session.get(session)
        stored = dict(enumerate(latest.said.messages)) if latest and latest.is_rerun_by(said) else {}
        changed = (place for place, message in enumerate(said.messages) if message != stored.get(place))
        return said.messages[next(changed, len(said.messages)) :]

    def record(self, session: Hashable, said: Said) -> None:
        with self._lock:
            latest = self._by_session.pop(session, None)
            in_history = latest and (latest.in_history if latest.is_rerun_by(said) else latest.is_continued_by(said))
            self._by_session[session] = Run(said, bool(in_history))
            if len(self._by_session) > MOST_SESSIONS:
                del self._by_session[next(iter(self._by_session))]
