"""A served club whose clock a test moves, and phones whose wifi a test spoils."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect
from werkzeug.serving import WSGIRequestHandler, make_server

A_POLL = 4500
# A poll may have been under way already, so two more must have been answered.
CAUGHT_UP = """(before) => Phone.polls() > before + 1 && !Table.request(
    Phone.read(), Table.linkOf(document.getElementById("table").dataset.address), Date.now())"""
LOGIN_PAGE = "<html><body><h1>Welcome to the town hall's wifi</h1></body></html>"


class _Quiet(WSGIRequestHandler):
    def log(self, *_line):
        pass


@contextmanager
def served(app, port=0, **options):
    """On loopback, in this process, so that it shares the test's clock. Yields its address."""
    is_over = threading.Event()

    def while_served(environ, start_response):
        if is_over.is_set():  # A browser may have opened a connection in advance.
            raise ConnectionError
        return app(environ, start_response)

    server = make_server(
        "127.0.0.1", port, while_served, threaded=True, request_handler=_Quiet, **options
    )
    thread = threading.Thread(target=server.serve_forever, args=[0.05])
    thread.start()
    try:
        yield f"{'https' if options else 'http'}://127.0.0.1:{server.port}"
    finally:
        is_over.set()
        server.shutdown()
        thread.join()
        server.server_close()


class Phone:
    """`wifi` is "up", "down", "login", "busy", "only posts" or "deaf": no answer comes back."""

    def __init__(self, page, *, intercepts=True):
        self.page, self.wifi = page, "up"
        if intercepts:
            page.route("**/table?*", self._carry)

    def _carry(self, route):
        # Intercepting turns the cache off, so only the script's requests are spoilt.
        is_let_through = self.wifi == "only posts" and route.request.method == "POST"
        if self.wifi == "up" or is_let_through or route.request.is_navigation_request():
            route.continue_()
        elif self.wifi == "login":
            route.fulfill(status=200, content_type="text/html", body=LOGIN_PAGE)
        elif self.wifi == "busy":
            route.fulfill(status=429, headers={"Retry-After": "1"}, body="Too many requests")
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

    def totals(self):
        return [int(one) for one in self.page.locator(".seat .so-far").all_inner_texts()]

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
        return self.page.evaluate("Phone.read().hands")

    def catch_up(self):
        """The wifi is back, and the page has sent all that it can and has read the sheet."""
        self.wifi, polls = "up", self.page.evaluate("Phone.polls()")
        for _try in range(400):
            self.page.clock.fast_forward(A_POLL)
            if self.page.evaluate(CAUGHT_UP, polls):
                return
            self.page.wait_for_timeout(25)
        raise AssertionError(f"Still waiting: {self.holds()}")
