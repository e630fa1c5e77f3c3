"""Loaded by schemathesis, in the run that test_spec.py starts."""

from pathlib import Path

import schemathesis

LIST = "name,group\nAna,A\nBen,A\nChloé,B\nDev,B\n".encode()
SHEET = b"date,round,Ana,Ben,Dev\n2025-03-07,1,62,40,148\n"


@schemathesis.hook
def before_call(_context, case, options):
    """Generated keys repeat, and a request with a used key would never reach the club's rules."""
    if case.meta and case.meta.generation.mode.is_positive and "Idempotency-Key" in case.headers:
        case.headers["Idempotency-Key"] = case.id
    if case.meta and case.meta.generation.mode.is_positive and (file := _file_for(case)):
        options["data"] = file


def _file_for(case):
    """Random bytes are refused at once, so most uploads become a real file, whole or spoilt."""
    noise = getattr(case.body, "data", case.body)
    if not isinstance(noise, bytes) or len(noise) % 4 == 3:
        return None
    if case.path == "/sync":
        file = Path("other.backup").read_bytes()
    else:
        file = LIST if case.path.endswith("/from-list") else SHEET
    if len(noise) % 2:
        at = int.from_bytes(noise) % (len(file) + 1)
        file = file[:at] + noise + file[at + len(noise) :]
    return file


@schemathesis.check
def what_the_spec_allows_is_well_formed(_context, response, case):
    """Stands in for `positive_data_acceptance`: no schema can say that scores add up to 250."""
    if case.meta and case.meta.generation.mode.is_positive and response.status_code in (400, 422):
        code = response.json()["code"]
        assert code not in ("invalid_request", "malformed_json"), response.json()["detail"]
