"""A SOCKS5 proxy on loopback that relays every connection to one local server."""

import select
import socket
import threading
from contextlib import contextmanager
from socketserver import BaseRequestHandler, ThreadingTCPServer


class SocksHandler(BaseRequestHandler):
    """Accept a SOCKS5 handshake, then relay data to and from the target server."""

    def handle(self):
        client = self.request
        client.recv(256)
        client.sendall(b"\x05\x00")  # Version 5, no authentication.
        client.recv(512)
        client.sendall(b"\x05\x00\x00\x01" + bytes(6))  # Connected, bound to 0.0.0.0:0.
        self.server.connection_count += 1
        with socket.create_connection(self.server.target_address) as target:
            while True:
                source = select.select([client, target], [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                (target if source is client else client).sendall(data)


@contextmanager
def serve_socks_proxy(target_address):
    """Run a proxy to `target_address` on a thread for the duration of the context."""
    with ThreadingTCPServer(("127.0.0.1", 0), SocksHandler) as proxy:
        proxy.daemon_threads = True
        proxy.target_address, proxy.connection_count = target_address, 0
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
