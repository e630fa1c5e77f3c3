"""Bodies that add or change players."""

from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.http import fields
from papayoo_league.http.fields import Body, Flag, Id, Many, needed, optional


class NewPlayerBody(Body):
    name = fields.name("The player's name")
    guest = Flag(**optional("A guest counts as an opponent, but is not ranked"))


class PlayerChangesBody(Body):
    inputs = {"changes": PlayerChanges}

    name = fields.name("A new name. The old one stays as an alias", required=False)
    guest = Flag(**optional("A guest counts as an opponent, but is not ranked"))
    active = Flag(**optional("False for someone who no longer comes"))
    add_aliases = Many(fields.name("An alias"), most=50, **optional("More names to go by"))
    remove_aliases = Many(fields.name("An alias"), most=50, **optional("Aliases to free"))


class MergeBody(Body):
    into = Id(**needed("The player to keep"))
