"""Documents of table links, and of the curtain over the standings."""

from marshmallow import Schema, fields

from papayoo_league.club.competitions.curtain import CurtainCard
from papayoo_league.club.play.table_links import TableLink
from papayoo_league.club.play.timer import TimerCard
from papayoo_league.presentation.documents.base import about


class TableLinkSchema(Schema):
    session_id = fields.Integer(**about("The session that it scores"))
    path = fields.String(**about("What to add to the site's address. It is a secret"))


class CurtainSchema(Schema):
    night = fields.Date(**about("Tonight. The standings come back when it ends"))
    hidden = fields.Boolean(**about("Whether the pages hide the standings"))
    revealed = fields.Integer(
        **about("How many of the podium's 3 places are shown, from the third")
    )


class TimerSchema(Schema):
    ends_at = fields.DateTime(**about("Null while no clock runs. It may be past", nullable=True))
    paused_seconds = fields.Integer(**about("What is left of a paused clock", nullable=True))


SCHEMAS: dict[type, type[Schema]] = {
    CurtainCard: CurtainSchema,
    TimerCard: TimerSchema,
    TableLink: TableLinkSchema,
}
