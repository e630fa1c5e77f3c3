"""Documents of tokens and invitations."""

from marshmallow import Schema, fields

from papayoo_league.club.access.invitations import Invitation
from papayoo_league.club.access.policy import Role
from papayoo_league.club.access.tokens import NewToken, TokenCard
from papayoo_league.presentation.documents.base import about, choice


class TokenSchema(Schema):
    id = fields.Integer(**about("The token"))
    name = fields.String(**about("Who or what holds it. The history shows this"))
    role = choice(Role, "What it allows")
    created_at = fields.DateTime(**about("When it was created"))
    revoked_at = fields.DateTime(**about("Null while it works", nullable=True))


class NewTokenSchema(TokenSchema):
    token = fields.String(**about("The secret. It is shown this once"))


class InvitationSchema(Schema):
    token_id = fields.Integer(**about("The token that it acts for. Revoking that ends it"))
    name = fields.String(**about("Who is invited"))
    role = choice(Role, "What they may do")
    path = fields.String(**about("Goes after the site's address. It is shown this once"))
    expires_at = fields.DateTime(**about("When it lapses, if it is not used"))


SCHEMAS: dict[type, type[Schema]] = {
    TokenCard: TokenSchema,
    NewToken: NewTokenSchema,
    Invitation: InvitationSchema,
}
