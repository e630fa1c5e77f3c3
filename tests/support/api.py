"""Calling the API from tests, in this process, through Flask's test client."""

from papayoo_league.app import create_app
from papayoo_league.club.access import tokens
from papayoo_league.http.site import Site


class Api:
    """Paths are below /api/v1. `role` picks the token; None sends none."""

    def __init__(self, database, app=None, **options):
        """An `app` that is given is turned to this database, which is quicker than a new one."""
        self.database = database
        self.app = app or create_app(database, **options)
        if app:
            Site(database).attach(app)
        self.client = self.app.test_client()
        self._tokens = {}

    def token(self, role):
        """The secret of a token that is named after its role."""
        if role not in self._tokens:
            with self.database.writing("tester") as tx:
                self._tokens[role] = tokens.create(tx, role, role).token
        return self._tokens[role]

    def send(self, method, path, body=None, *, role="admin", headers=None, **options):
        """The response, whatever its status."""
        bearer = {"Authorization": f"Bearer {self.token(role)}"} if role else {}
        if body is not None:
            options["json"] = body
        return self.client.open(
            f"/api/v1{path}", method=method, headers=bearer | (headers or {}), **options
        )

    def __call__(self, method, path, body=None, *, status=None, **options):
        """The document of a success."""
        response = self.send(method, path, body, **options)
        assert response.status_code in ([status] if status else [200, 201]), response.text
        return response.json

    def get(self, path, *, role=None, **options):
        return self("GET", path, role=role, **options)

    def post(self, path, body=None, **options):
        return self("POST", path, body, **options)

    def problem(self, method, path, body=None, **options):
        return problem(self.send(method, path, body, **options))

    def seat(self, *names, **plan):
        """Add these players and start their session. Returns its path."""
        names = names or ("Ana", "Ben", "Chloé", "Dev")
        ids = [self.post("/players", {"name": name, "confirm": True})["id"] for name in names]
        return f"/sessions/{self.post('/sessions', {'players': ids, **plan})['id']}"


def problem(response):
    assert response.mimetype == "application/problem+json", response.text
    assert response.json["status"] == response.status_code
    assert response.json["title"]
    assert response.json["detail"]
    return response.json
