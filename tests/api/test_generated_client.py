"""A client made by openapi-python-client from the spec gets each file."""

import json
import subprocess
import sys
from importlib import import_module

import httpx
import openpyxl

from papayoo_league.api import spec


def test_a_generated_client_fetches_every_csv_and_workbook(sqlite_api, tmp_path, monkeypatch):
    sqlite_api.post(f"{sqlite_api.seat()}/rounds", {"scores": [62, 0, 148, 40]})
    document = spec.document()
    # The other routes would only make the generator slow.
    files = {p: one for p, one in document["paths"].items() if p.endswith((".csv", ".xlsx"))}
    (tmp_path / "spec.json").write_text(json.dumps(document | {"paths": files}))
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    options = "generate --path spec.json --config config.json --meta none --output-path made"
    command = [sys.executable, "-m", "openapi_python_client", *options.split()]
    subprocess.run(command, cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    client = import_module("made").AuthenticatedClient(
        "http://localhost/api/v1",
        sqlite_api.token("scorer"),
        httpx_args={"transport": httpx.WSGITransport(sqlite_api.app)},
    )
    assert len(files) >= 10
    for path, described in files.items():
        tag, name = described["get"]["tags"][0].lower(), described["get"]["operationId"]
        got = import_module(f"made.api.{tag}.{name}").sync(client=client)
        if path.endswith(".xlsx"):
            got = str(list(openpyxl.load_workbook(got.payload).active.values))
        assert "Chloé" in got, path
