"""A session's document is written by hand, and must be what its schema says."""

import json

from papayoo_league.club.competitions import nights
from papayoo_league.club.play import penalties, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.presentation import documents
from papayoo_league.presentation.documents.sessions import SessionSchema


def test_a_sessions_document_is_what_its_schema_writes(club):
    played = club.record("Ana=20+13+papayoo Ben=P5 Chloé=rest", rounds=3)
    club.record(Entry(annulled=True, papayoo="hearts"), session_id=played.id)
    club.write(penalties.give, played.id, "Ben", 20, "Misdeal")
    club.record("Dev=123 Éloïse=rest Zoë=467", totals=True, rounds=4, friendly=True)
    club.write(nights.seat, ["Dev", "Éloïse", "Zoë"], sessions.Plan(until=500))
    sheets = club.read(sessions.search)
    assert len(sheets) == 3
    for sheet in sheets:
        assert json.dumps(documents.of(sheet)) == json.dumps(SessionSchema().dump(sheet))
