"""Keep a mock's requests, so that playing them again brings a new mock to the same state."""

import threading
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from moto.moto_api._internal import mock_random
from werkzeug import Request, Response
from werkzeug.test import EnvironBuilder

Entry = dict[str, Any]


class Journal:
    def __init__(self, mock: WSGIApplication) -> None:
        self._mock = mock
        self._lock = threading.Lock()
        self.entries: list[Entry] = []

    def play(self, entry: Entry) -> Response:
        with self._lock:
            mock_random.seed(len(self.entries))  # Each request makes the ids that it made the first time.
            self.entries.append(entry)
            return Response.from_app(self._mock, EnvironBuilder(**entry).get_environ(), buffered=True)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        entry = {
            "path": request.path,
            "base_url": request.host_url,
            "query_string": request.query_string.decode(),
            "method": request.method,
            "headers": dict(request.headers),
            "data": request.get_data(as_text=True),
        }
        return self.play(entry)(environ, start_response)
