"""/tokens and /invitations."""

from papayoo_league.api.operations import Routes
from papayoo_league.api.replies import Paging, Reply
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.club.access.policy import Action
from papayoo_league.club.access.sign_ins import Invitation
from papayoo_league.club.access.tokens import NewToken, TokenCard
from papayoo_league.http.bodies import NewTokenBody
from papayoo_league.storage.transaction import Transaction

routes = Routes(
    "Tokens", "Who may use the API. The first token is made on the Settings page, or by command"
)


@routes.get("/tokens", Action.MANAGE_TOKENS)
def list_tokens(tx: Transaction, page: Paging) -> Reply[list[TokenCard]]:
    """List the tokens, revoked ones too, without their secrets."""
    return page.cut_from(tokens.search(tx))


@routes.post(
    "/tokens",
    Action.MANAGE_TOKENS,
    body=NewTokenBody,
    examples={"For a tablet": {"name": "Table 1 tablet", "role": "scorer"}},
    statuses={201: "The token was created"},
    refuses=["name_taken", "invalid_name"],
    secret=True,
)
def create_token(tx: Transaction, name: str, role: str) -> NewToken:
    """Create a token. Its secret is in this answer, and nowhere else."""
    return tokens.create(tx, name, role)


@routes.delete("/tokens/<int:token_id>", Action.MANAGE_TOKENS)
def revoke_token(tx: Transaction, token_id: int) -> TokenCard:
    """Revoke a token, at once and for good."""
    return tokens.revoke(tx, token_id)


@routes.post(
    "/invitations",
    Action.MANAGE_TOKENS,
    body=NewTokenBody,
    examples={"For a volunteer": {"name": "Odile", "role": "scorer"}},
    statuses={201: "The link was made"},
    refuses=["name_taken", "invalid_name"],
    secret=True,
)
def invite(tx: Transaction, name: str, role: str) -> Invitation:
    """Make a link that signs one browser in to the pages, once, within seven days.

    It acts for a token of that name. If that token exists with that role, the link replaces its
    unused one.
    """
    return sign_ins.invite_volunteer(tx, name, role)
