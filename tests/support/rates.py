"""Reaching a rate limit, and waiting for it, in no time."""


def limits_of(app):
    return app.extensions["papayoo_league"].limits


def use_up(allowance, caller, *, leaving=0):
    allowance.spend(str(caller), allowance.limit.at_once - leaving)


def wait_asked(response):
    """The seconds that a 429 asks for."""
    assert response.status_code == 429, response.text
    assert "no-store" in response.headers["Cache-Control"]
    seconds = int(response.headers["Retry-After"])
    if response.is_json:
        assert response.json["code"] == "too_many_requests"
        assert f"Try again in {seconds} second" in response.json["detail"]
    return seconds
