"""Interprets a list's headings, in French or in English.

A heading is taken for the participant's name only if all its words are known. An unknown heading
leads to a question, so that payers or clubs are not read as players.
"""

import re
from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from papayoo_league.spreadsheets.name_lists.cells import LONGEST, words
from papayoo_league.spreadsheets.name_lists.people import MARKS, Meaning
from papayoo_league.spreadsheets.reading.words import vocabulary


class Part(Enum):
    FIRST = auto()
    LAST = auto()
    NAME = auto()  # A surname beside a first name, and otherwise the whole.
    WHOLE = auto()
    PERSON = auto()  # "Player": as NAME, but it may also head a number or a tick.


class Claim(IntEnum):
    """How surely a column holds the participant's name. The highest is read."""

    OTHER = 0  # A payer's, a club's, a dog's.
    DOUBTFUL = 1  # "Prénom à afficher": it does not say whose.
    CHILD = 2  # Beside a plain name, either of the two may be the one who plays.
    FALLBACK = 3  # A nickname, or the account that filled in a form.
    LIKELY = 4  # "Votre nom, pour le classement", or "Adhérent", which may also head a status.
    PLAIN = 5
    PARTICIPANT = 6


class Heading(NamedTuple):
    part: Part
    claim: Claim


PAYERS = vocabulary("""
    payeur payeuse acheteur acheteuse commanditaire facturation donateur parent parents tuteur
    responsable representant urgence payer buyer purchaser billing booker cardholder guardian
    emergency
""")
_OTHERS = PAYERS | vocabulary("""
    club equipe association asso structure societe entreprise organisme groupe ville commune rue
    evenement campagne formulaire tarif billet produit formule option commande utilisateur compte
    partenaire binome conjoint accompagnant accompagnateur organisateur naissance fichier table
    team company organisation organization group city town street event form ticket product order
    user account partner spouse companion organiser organizer maiden middle file
""")
_PLAYERS = vocabulary("participant participante joueur joueuse inscrit inscrite player entrant")
_PLAYERS |= {f"{word}s" for word in _PLAYERS}
_PEOPLE = vocabulary("""
    adherent adherente membre personne beneficiaire porteur titulaire
    candidat candidate concurrent concurrente competiteur competitrice
    attendee member person registrant holder competitor contestant
""")
_ONE_CHILD = vocabulary("enfant eleve child")
_CHILDREN = _ONE_CHILD | vocabulary("enfants eleves ado mineur children kid kids pupil student")
_PEOPLE |= _PLAYERS | {f"{word}s" for word in _PEOPLE}
_FILLERS = vocabulary("""
    votre vos ton tes mon mes quel quels est sont le la les l de du des d et ou puis svp s il vous
    plait merci veuillez indiquer indiquez saisir saisissez entrez preciser en majuscules usage
    usuel obligatoire facultatif champ additionnel complementaire
    your my what is are the of and or please enter required optional preferred legal in capitals
""")
_PHRASES = (
    (r"(?:first|given) (?:and )?(?:last|family) names?", "prenom surname"),
    (r"(?:first|given|christian) names?|names? first$|firstnames?|forenames?|givenname", "prenom"),
    (r"(?:last|family) names?|names? last$|lastname|noms? (?:de )?famille|nomdefamille", "surname"),
    (r"(?:full|complete) names?|fullname|nom complet|nomprenom|prenomnom|identite", "whole"),
    (r"comment (?:vous appelez vous|t appelles tu)|qui (?:etes vous|es tu)|who are you", "whole"),
    (r"nom de (?:joueur|jeu)$|pseudo(?:nyme)?|surnom|nickname", "nickname"),
    (r"ticket holder|(?:porteur|titulaire) du billet", "holder"),
    (r"prenoms", "prenom"),
    (r"noms?|names|surnames", "name"),
)
_PHRASE = re.compile("|".join(rf"\b({pattern})\b" for pattern, _word in _PHRASES))
_QUESTION_NUMBER = re.compile(r"^Q?\d+ ?[.):-]|#\d+$")
_NAME_WORDS = vocabulary("prenom surname whole name nickname")
_YOURS = re.compile(r"\b(?:votre|vos|ton|your) (?:prenom|surname|whole|name)\b")
_MARKS = {
    **dict.fromkeys(["guest", "invite"], Meaning.GUEST),
    **dict.fromkeys(["active", "en activite"], Meaning.ACTIVE),
    **dict.fromkeys(["aliases", "surnoms"], Meaning.ALIASES),
}
_USUAL = vocabulary("""
    mail email courriel adresse address telephone tel phone date horodateur timestamp statut status
    club ville city tarif montant amount age categorie category remarque commentaire comment notes
""")


@lru_cache(maxsize=4096)
def of_name(cell: str) -> Heading | None:
    """None for a heading that has nothing to do with names."""
    said = _said(cell)
    named, people = _NAME_WORDS.intersection(said), _PEOPLE.intersection(said)
    unknown = set(said) - named - people - _FILLERS
    if unknown & _CHILDREN:
        unknown = {word for word in unknown if not word.isdecimal()}  # Child 1, Child 2.
    if unknown and unknown <= _CHILDREN and not people & _PLAYERS:
        if named:
            return Heading(_part(named), Claim.CHILD)
        return Heading(Part.PERSON, Claim.CHILD) if unknown <= _ONE_CHILD else None
    unknown -= _CHILDREN
    if not named:
        is_bare = people and not unknown and not _FILLERS.intersection(said) - {"le", "les", "ou"}
        claim = Claim.PLAIN if people & _PLAYERS else Claim.LIKELY
        return Heading(Part.PERSON, claim) if is_bare else None
    # What is in brackets, or follows a question, explains it: "Nom (pour le classement)".
    main = _said(re.split(r"[(\n?]", cell[:LONGEST])[0])
    is_explained = _NAME_WORDS.intersection(main) and not unknown.intersection(main)
    if unknown & (PAYERS if is_explained and len(unknown) > 1 else _OTHERS):
        claim = Claim.OTHER
    elif _CHILDREN.intersection(main) and not people & _PLAYERS and is_explained:
        claim = Claim.CHILD
    elif unknown and not (is_explained or _YOURS.search(" ".join(said))):
        says_whose = said[0] not in named or {"de", "du", "d", "des", "of"}.intersection(said[1:2])
        claim = Claim.OTHER if says_whose else Claim.DOUBTFUL
    elif named == {"nickname"}:
        claim = Claim.FALLBACK
    elif people and (not unknown or (people.intersection(main) and is_explained)):
        claim = Claim.PARTICIPANT
    else:
        claim = Claim.LIKELY if unknown else Claim.PLAIN
    return Heading(_part((unknown and _NAME_WORDS.intersection(main)) or named), claim)


def _said(cell: str) -> list[str]:
    text = " ".join(words(_QUESTION_NUMBER.sub("", cell[:LONGEST])))
    return _PHRASE.sub(lambda found: _PHRASES[(found.lastindex or 0) - 1][1], text).split()


def _part(named: frozenset[str]) -> Part:
    if named == {"prenom"} or named == {"prenom", "nickname"}:
        return Part.FIRST
    if named == {"surname"}:
        return Part.LAST
    return Part.NAME if named == {"name"} else Part.WHOLE


def names_people(cell: str) -> bool:
    """A bare "Enfant" does not count: it is more often a ticket's price than a heading."""
    heading = of_name(cell)
    if heading is None or heading == Heading(Part.PERSON, Claim.CHILD):
        return False
    return heading.claim > Claim.DOUBTFUL


def marks(header: Sequence[str]) -> dict[int, Meaning]:
    """The further columns of an export of players, in either language, if this heads one."""
    keys = (" ".join(words(cell)) for cell in header)
    found = {at: _MARKS[key] for at, key in enumerate(keys) if key in _MARKS}
    return found if tuple(found.values()) == MARKS else {}


def is_usual(cell: str) -> bool:
    """Whether it reads as a heading of any kind, and not as what is under one."""
    said = words(cell)
    if "@" in cell or any(word.isdecimal() for word in said):
        return False
    return cell.endswith("?") or of_name(cell) is not None or bool(said and said[0] in _USUAL)
