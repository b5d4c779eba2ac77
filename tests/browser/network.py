"""A network that loses a page's socket messages while the socket stays open."""

from contextlib import suppress

from playwright.sync_api import Error


class Network:
    def __init__(self, person):
        self.dropping = False
        # The server hears everything, and only its answers are lost.
        self.dropping_answers = False
        self._ends = []
        person.page.route_web_socket("**/socket", self._connect)

    def _connect(self, page):
        server = page.connect_to_server()
        page.on_message(lambda text: self.dropping or server.send(text))
        server.on_message(lambda text: self.dropping or self.dropping_answers or page.send(text))
        self._ends += [page, server]

    def reset(self):
        """Works again, for new sockets."""
        self.dropping = self.dropping_answers = False
        ends, self._ends = self._ends, []
        for end in ends:
            with suppress(Error):
                end.close()
