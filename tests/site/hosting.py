"""A plain file server, as any static host is."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class FileServer:
    """`refuse` says which paths fail. `served` lists what was asked for."""

    def __init__(self, root):
        self.root, self.served, self.refuse = root, [], lambda path: False
        owner = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                owner.served.append(self.path)
                # Its dates are too coarse for two builds within a second.
                del self.headers["If-Modified-Since"]
                self.send_error(503) if owner.refuse(self.path) else super().do_GET()

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Server(("127.0.0.1", 0), partial(Handler, directory=root))
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
