"""A loopback HTTP server that mocks the model hub and the SemDis repository."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

COMMIT_HASH = "c0ffee" + "0" * 34


class MockRequestHandler(BaseHTTPRequestHandler):
    """Answer GET and HEAD requests from the server's `files`."""

    def do_HEAD(self):
        self.send_response_headers()

    def do_GET(self):
        self.wfile.write(self.server.transform_body(self.send_response_headers()))

    def send_response_headers(self):
        """Record the request, send the status and headers, and return the response body."""
        server = self.server
        path = self.path.replace(COMMIT_HASH, "main")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.supports_ranges else 0
        server.requests.append((self.command, path, start))
        data = server.get_error_status(self) or server.files.get(path, 404)
        status, data = (data, b"") if isinstance(data, int) else (206 if start else 200, data)
        self.send_response(status)
        self.send_header("Content-Length", str(len(data) - start))
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.send_header("X-Repo-Commit", COMMIT_HASH)
        for name, value in server.extra_headers.items():
            self.send_header(name, value)
        self.end_headers()
        return data[start:]

    def log_message(self, *arguments):
        pass


class MockHttpServer(ThreadingHTTPServer):
    """Serve in-memory files, record the requests and inject faults.

    `files` maps a path to its bytes or to an error status. `transform_body` modifies each response
    body. `get_error_status` receives each request's handler, and may return a status to fail it
    with.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), MockRequestHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests, self.supports_ranges = {}, [], True
        self.transform_body = lambda data: data
        self.get_error_status = lambda request: None
        self.extra_headers = {}

    def publish_model(self, model, files):
        """Serve `files`, which maps names to bytes, at the hub URLs of `model`."""
        self.files |= {f"/{model}/resolve/main/{name}": data for name, data in files.items()}

    def stop(self):
        """Stop serving and close the socket."""
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Ignore the error: a client that cancels disconnects during the response."""


@contextmanager
def run_mock_server():
    """Run a `MockHttpServer` on a thread for the duration of the context."""
    server = MockHttpServer()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.stop()
