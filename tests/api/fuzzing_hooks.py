"""Loaded by schemathesis, in the run that test_spec.py starts."""

import schemathesis


@schemathesis.hook
def before_call(_context, case, _options):
    """Generated keys repeat, and a request with a used key would never reach the club's rules."""
    if case.meta and case.meta.generation.mode.is_positive and "Idempotency-Key" in case.headers:
        case.headers["Idempotency-Key"] = case.id


@schemathesis.check
def what_the_spec_allows_is_well_formed(_context, response, case):
    """Stands in for `positive_data_acceptance`: no schema can say that scores add up to 250."""
    if case.meta and case.meta.generation.mode.is_positive and response.status_code in (400, 422):
        code = response.json()["code"]
        assert code not in ("invalid_request", "malformed_json"), response.json()["detail"]
