from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.access import tokens
from papayoo_league.presentation import history_words
from papayoo_league.storage.models import Token
from tests.support.clubs import refused


def test_a_token_is_known_by_its_secret_which_is_not_stored(club):
    made, other = (club.write(tokens.create, name, "scorer") for name in ("Tablet", "Phone"))
    assert made.token != other.token
    assert club.read(tokens.bearer, made.token).name == "Tablet"
    assert club.read(tokens.bearer, made.token[:-1]) is None
    rows = club.read(lambda tx: tx.execute(select(Token.__table__)).all())
    assert made.token not in repr(rows) + repr(club.read(history.search))
    assert club.read(tokens.bearer, rows[0].digest) is None


def test_a_revoked_token_stays_listed_and_frees_its_name(club):
    first = club.write(tokens.create, "Tablet", "scorer")
    with refused("name_taken"):
        club.write(tokens.create, "tablet", "admin")
    club.write(tokens.revoke, "TABLET")
    assert club.read(tokens.bearer, first.token) is None
    second = club.write(tokens.create, "Tablet", "reader")
    assert club.write(tokens.revoke, "Tablet").id == second.id
    assert all(token.revoked_at for token in club.read(tokens.search))


def test_revoking_twice_changes_nothing(club):
    made = club.write(tokens.create, "Tablet", "scorer")
    club.write(tokens.revoke, made.id)
    club.write(tokens.revoke, str(made.id))
    summaries = [history_words.summary(change) for change in club.read(history.search)]
    assert summaries == ["Token created: Tablet", "Token revoked: Tablet"]


def test_an_unknown_role_or_token_is_refused(club):
    with refused("invalid_setting", "reader, scorer or admin"):
        club.write(tokens.create, "Tablet", "owner")
    club.write(tokens.create, "Tablet", "scorer")
    with refused("not_found") as caught:
        club.write(tokens.revoke, "Tabelt")
    assert caught.value.hints == ["The tokens in use are Tablet."]
