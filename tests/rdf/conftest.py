import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest

from tests.builds import make_build


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    return make_build(tmp_path_factory.mktemp("sample"))


class Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(parse_qs(body.decode()))
        status, headers, answer = self.server.answer
        self.send_response(status)
        usual = {"Content-Type": "application/sparql-results+json", "Content-Length": len(answer)}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def listener():
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/sparql"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mock(listener):
    """A server on loopback that keeps each request's fields in `requests` and replies with `answer`."""
    listener.requests = []
    listener.answer = (200, {}, b'{"head": {"vars": []}, "results": {"bindings": [{}]}}')
    return listener
