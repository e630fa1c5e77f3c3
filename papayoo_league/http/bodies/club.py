"""Bodies that change the club's settings, its tokens and its curtain."""

from papayoo_league.club.access.policy import Role
from papayoo_league.club.play.timer import MAX_MINUTES
from papayoo_league.club.settings import ClubChanges
from papayoo_league.http import fields
from papayoo_league.http.fields import Body, Choice, Flag, Text, Whole, needed, optional
from papayoo_league.rules.names import MAX_NAME_LENGTH


class ClubChangesBody(Body):
    inputs = {"changes": ClubChanges}

    # The backup folder is left out on purpose: a token must not choose where the server writes.
    name = Text(**optional("An empty name clears it", maxLength=MAX_NAME_LENGTH))
    timezone = Text(**optional("Such as Europe/Paris"))
    private = Flag(**optional("Whether reading needs a token"))


class NewTokenBody(Body):
    name = fields.name("Who or what will hold it")
    role = Choice(Role, **needed("What it allows"))


class CurtainBody(Body):
    hidden = Flag(**needed("Whether the pages hide the standings"))


class MinutesBody(Body):
    minutes = Whole(**needed("How many", minimum=1, maximum=MAX_MINUTES))
