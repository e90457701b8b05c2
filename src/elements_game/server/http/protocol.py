"""uvicorn's quick parser, with the care that only its slow one takes by itself."""

import re

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from elements_game.server.settings import HEAD_BYTES, MOST_HEADERS

_UPGRADE = re.compile(rb"\r\nupgrade:[^\r]*", re.IGNORECASE)
_MOST_UNANSWERED = 500


class BoundedHeadProtocol(HttpToolsProtocol):
    """Bounds a head and the requests sent ahead, and ignores an offer of another protocol."""

    _in_head = True
    _head_bytes = 0
    _chunks: list[bytes]
    _unanswered: tuple[RequestResponseCycle, ...] = ()

    def data_received(self, data: bytes) -> None:
        if self._in_head:
            # Some clients offer HTTP/2 with every request, and the parser would drop its body.
            head, end, body = data.partition(b"\r\n\r\n")
            data = _UPGRADE.sub(b"", head) + end + body
        self._head_bytes += len(data)
        self._chunks = []
        super().data_received(data)
        self._pass_on_body()
        if self._head_bytes > HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's head is too large.")

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= MOST_HEADERS:
            raise ValueError("too many headers")  # The parser answers any error with 400.
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        # One read can bring a whole head of several times the limit.
        if sum(len(name) + len(value) for name, value in self.headers) > HEAD_BYTES:
            raise ValueError("too large a head")
        self._in_head, self._head_bytes = False, 0
        super().on_headers_complete()
        earlier = (cycle for cycle in self._unanswered if not cycle.response_complete)
        self._unanswered = (*earlier, self.cycle)
        if len(self._unanswered) > _MOST_UNANSWERED:
            raise ValueError("too many requests at once")

    def connection_lost(self, exc: Exception | None) -> None:
        # uvicorn tells only the request that came last, which need not be the one in progress.
        for cycle in self._unanswered:
            cycle.disconnected = cycle.disconnected or not cycle.response_complete
            cycle.message_event.set()
        super().connection_lost(exc)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        self._chunks.append(body)

    def on_message_complete(self) -> None:
        self._in_head = True
        self._pass_on_body()
        super().on_message_complete()

    def _pass_on_body(self) -> None:
        """In one piece, since uvicorn copies all that it has for each."""
        if self._chunks:
            super().on_body(b"".join(self._chunks))
            self._chunks.clear()
