"""A served club whose clock a test moves, and phones whose wifi a test spoils."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect
from werkzeug.serving import WSGIRequestHandler, make_server

A_POLL = 4500
LOGIN_PAGE = "<html><body><h1>Welcome to the town hall's wifi</h1></body></html>"


class _Quiet(WSGIRequestHandler):
    def log(self, *_line):
        pass


@contextmanager
def served(app):
    """On loopback, in this process, so that it shares the test's clock. Yields its address."""
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    thread = threading.Thread(target=server.serve_forever, args=[0.05])
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()
        server.server_close()


class Phone:
    """`wifi` is "up", "down", "deaf" (requests arrive, but no answer does) or "login"."""

    def __init__(self, page):
        self.page, self.wifi = page, "up"
        page.route("**/table?*", self._carry)

    def _carry(self, route):
        # A page cannot be loaded with no network, so only the script's requests are spoilt.
        if self.wifi == "up" or route.request.is_navigation_request():
            route.continue_()
        elif self.wifi == "login":
            route.fulfill(status=200, content_type="text/html", body=LOGIN_PAGE)
        else:
            if self.wifi == "deaf":
                route.fetch()
            route.abort()

    def type(self, points):
        for seat, taken in enumerate(points):
            self.page.locator(".seat > input").nth(seat).fill(str(taken))

    def typed(self):
        return self.page.locator(".seat > input").evaluate_all(
            "(all) => all.map((one) => one.value)"
        )

    def save(self, points=()):
        self.type(points)
        self.page.locator(".pad .primary").click()

    def press(self, words):
        self.page.get_by_role("button", name=words).first.click()

    def undo(self):
        self.page.locator("#undo summary").click()
        self.press("Remove round")

    def says(self, words):
        expect(self.page.locator("main")).to_contain_text(words, use_inner_text=True)

    def holds(self):
        """The hands in its outbox."""
        return self.page.evaluate("Outbox.read().hands")

    def catch_up(self):
        """The wifi is back, and the page has sent all that it can and has read the sheet."""
        self.wifi = "up"
        for _try in range(100):
            with self.page.expect_response(lambda answer: answer.request.method == "GET"):
                self.page.evaluate("dispatchEvent(new Event('online'))")
                self.page.clock.fast_forward(A_POLL)
            if all(hand.get("refused") or hand.get("revoked") for hand in self.holds()):
                return
        raise AssertionError(f"Still waiting: {self.holds()}")
