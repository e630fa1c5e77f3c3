"""Reads from a list's status columns and remarks who is cancelled, refunded or waiting."""

import re
from collections.abc import Callable
from enum import Enum, auto

from papayoo_league.spreadsheets.name_lists.cells import LONGEST, answer, words
from papayoo_league.spreadsheets.reading.words import vocabulary


class Verdict(Enum):
    LEFT_OUT = auto()
    DOUBTFUL = auto()  # Kept, with a note.


Judge = Callable[[str], Verdict | None]

_GONE = (
    r"annulee?s?|annulations?|remboursee?s?|remboursements?|desistee?s?|desistements?"
    r"|desinscrite?"
    r"|supprimee?|refusee?|rejetee?|resiliee?|radiee?|abandon(?:nee?)?|expiree?|echouee?|echec"
    r"|transferee?|ne (?:vient|viendra|participe|participera) (?:pas|plus)|liste d attente"
    r"|cancell?ed|cancell?ations?|refund(?:ed)?|withdrawn|withdrew|declined|deleted|rejected"
    r"|void(?:ed)?|failed|expired|abandoned|transferred|not (?:attending|coming|going)"
    r"|wait(?:ing)? ?list(?:ed)?"
)
_SAYS_GONE = re.compile(rf"\b(?:{_GONE})\b")
_IS_GONE = re.compile(
    r"(?:(?:a|s est|en|sur|on|inscription|commande|billet|order|ticket|fully) )?"
    rf"(?:{_GONE})(?: (?:et |and )?(?:{_GONE}))?(?: (?:le|on|\d+))*"
)
_DENIED = re.compile(rf"\b(?:non|pas|not|no|sans|aucune?) (?:de )?(?:{_GONE})\b")
_UNSETTLED = re.compile(
    r"\b(?:parti[ae]l\w*|en attente(?! de rembours)|pending(?! refund)|impayee?|unpaid|non payee?"
    r"|not paid|absente?|excusee?|forfait|maybe|peut etre|non validee?|invalide?"
    r"|contestee?|disputed)\b"
)
_A_STATUS = vocabulary("statut status etat state situation")
_ABOUT_ENTRY = vocabulary("""
    inscription commande billet paiement paye reglement participation presence adhesion reponse
    validation registration order ticket payment paid attendance rsvp type de du la d l
""")
_A_TICKET = vocabulary("billet ticket")  # Its name may be "Tournoi, annulation comprise".
_EXTRAS = vocabulary(
    "repas diner dejeuner option assurance hebergement meal lunch dinner insurance"
)
_BESIDE_A_FLAG = _ABOUT_ENTRY | vocabulary("montant amount date le est is on at of")
_ASKS_WHO_COMES = re.compile(
    r"(?:(?:participez|participerez|venez|viendrez) vous|(?:serez|etes) vous presente?s?"
    r"|je (?:participe|participerai|viens|serai presente?)|confirmez vous votre \w+"
    r"|(?:will|can) you (?:attend|come|be attending)|are you (?:attending|coming)|attending"
    r"|presente?s?|presence|attendance|will attend|going|coming|vient|participe"
    r"|(?:statut |your )?rsvp(?: status| response)?)"
    r"(?: (?:au|a la|a ce|the|to the) (?:tournoi|soiree|tournament|event).*| (?:le |on )?\d.*)?"
)
_STAYS_AWAY = re.compile(
    r"(?:non?|sorry|desolee?|abs|absente?|excusee?|excused|apologies|regrets|unable|can t|cannot)\b"
)
_NO_ANSWER = re.compile(r"no (?:reply|response|answer)|non (?:renseigne|repondu)")
_COMES = re.compile(r"(?:oui|yes|presente?|going|attending|coming|accepted|confirmee?|confirmed)\b")
_CLAUSE_END = re.compile(r"[(,;:]| [-–] ")
_REMARK = re.compile(r"(.+?) ?(?:\(([^()]+)\)|(?: [-–:] |→)(.+))")


def judge_of(heading: str, *, stated: bool = False) -> Judge | None:
    """How to read the column under `heading`, if it is about the entry as a whole."""
    said = words(heading)
    if _EXTRAS.intersection(said) and not stated:
        return None
    if _ASKS_WHO_COMES.fullmatch(" ".join(said)):
        return by_answer
    rest = " ".join(word for word in said if word not in _BESIDE_A_FLAG)
    if _SAYS_GONE.fullmatch(rest) or rest in ("brouillon", "draft"):
        return _by_flag
    if stated:
        return by_stated
    is_about_entry = said and (_ABOUT_ENTRY - _A_TICKET).issuperset(said)
    return _by_status if is_status(heading) or is_about_entry else by_remark


def is_status(heading: str) -> bool:
    return not _A_STATUS.isdisjoint(words(heading))


def by_remark(cell: str) -> Verdict | None:
    """In any other column, a cell counts only if its first clause says nothing else."""
    clause = _CLAUSE_END.split(cell[:LONGEST], 1)[0]
    return Verdict.LEFT_OUT if _IS_GONE.fullmatch(" ".join(words(clause))) else None


def _by_status(cell: str) -> Verdict | None:
    said = _DENIED.sub("", " ".join(words(cell)))
    if _SAYS_GONE.search(said) and not re.search(r"\bparti[ae]l", said):
        return Verdict.LEFT_OUT
    return Verdict.DOUBTFUL if _UNSETTLED.search(said) else None


def _by_flag(cell: str) -> Verdict | None:
    """Under "Cancelled": a yes or a date. An amount may be a part of the price."""
    if answer(cell) or re.match(r"\d+[/.-]\d+[/.-]\d|\d+/\d", cell):
        return Verdict.LEFT_OUT
    return _by_status(cell) or (Verdict.DOUBTFUL if re.search("[1-9]", cell) else None)


def by_stated(cell: str) -> Verdict | None:
    said = " ".join(words(cell))
    if _NO_ANSWER.fullmatch(said):
        return Verdict.DOUBTFUL
    return (
        Verdict.LEFT_OUT if answer(cell) is False or _STAYS_AWAY.match(said) else _by_status(cell)
    )


def by_answer(cell: str) -> Verdict | None:
    """Under "Present", whatever is neither a yes nor a no is pointed out."""
    is_yes = answer(cell) or _COMES.match(" ".join(words(cell)))
    return by_stated(cell) or (None if is_yes else Verdict.DOUBTFUL)


def beside_name(name: str) -> tuple[str, str]:
    """`Ana (annulé)` as the name and the reason. Any other name has none."""
    found = _REMARK.fullmatch(name)
    reason = (found[2] or found[3]).strip() if found else ""
    return (found[1], reason) if found and by_remark(reason) else (name, "")
