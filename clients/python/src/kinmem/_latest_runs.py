"""What each session's latest run stored, so that a turn that is run again does not count as said twice."""

import threading
from collections.abc import Hashable

from ._conversation import Said
from .fields import NewMessage

MOST_SESSIONS = 1000


class LatestRuns:
    def __init__(self) -> None:
        self._by_session: dict[Hashable, Said] = {}
        self._lock = threading.Lock()

    def unstored(self, session: Hashable, said: Said) -> list[NewMessage]:
        with self._lock:
            latest = self._by_session.get(session)
        stored = dict(enumerate(latest.messages)) if latest and latest.after == said.after else {}
        return [message for place, message in enumerate(said.messages) if message != stored.get(place)]

    def record(self, session: Hashable, said: Said) -> None:
        with self._lock:
            self._by_session.pop(session, None)
            self._by_session[session] = said
            if len(self._by_session) > MOST_SESSIONS:
                del self._by_session[next(iter(self._by_session))]
