"""The French and English words that clubs write in headings, without case or accents.

No word here may be somebody's name: Max, Min, Don or Mars are judged by their numbers.
"""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from papayoo_league.spreadsheets.files.cells import LONGEST_WORDING, score
from papayoo_league.spreadsheets.reading.results import Status


class Role(Enum):
    DATE = auto()
    SESSION = auto()
    TABLE = auto()
    ROUND = auto()
    COUNTER = auto()  # Numbers the rows, be they rounds or sessions.
    ROUNDS = auto()  # How many rounds a session's totals stand for.
    PLAYER = auto()
    FIRST_NAME = auto()
    POINTS = auto()
    TOTAL = auto()
    RUNNING = auto()
    STATUS = auto()
    FRIENDLY = auto()
    ANNULLED = auto()
    WEIGHT = auto()
    EXTRA = auto()
    # No word has these roles. They are stated.
    PLAYER_POINTS = auto()
    ROUND_POINTS = auto()
    IGNORE = auto()


# For each role: words of both languages, English words, French words.
_VOCABULARY = {
    Role.DATE: ("date dates", "played when", ""),
    Role.SESSION: ("session match", "game", "partie jeu seance rencontre"),
    Role.TABLE: ("table", "", "tablee"),
    Role.ROUND: ("", "round rnd rd hand deal", "manche donne tour main mene ronde"),
    Role.COUNTER: ("# n no num nr id index", "number", "numero"),
    Role.ROUNDS: ("", "rounds hands deals", "manches donnes tours"),
    Role.PLAYER: (
        "participant participants pseudo",
        "player players name names who member surname nickname",
        "joueur joueurs joueuse joueuses nom noms membre qui",
    ),
    Role.FIRST_NAME: ("", "firstname forename", "prenom prenoms"),
    Role.POINTS: ("points point pts pt score scores", "result results", "resultat resultats"),
    Role.TOTAL: ("total tot σ", "totals sum subtotal", "totaux somme"),
    Role.RUNNING: ("", "running cumulative", "cumul cumuls cumule cumules"),
    Role.STATUS: ("", "status", "statut etat"),
    Role.FRIENDLY: ("", "friendly", "amical amicale"),
    Role.ANNULLED: ("", "annulled cancelled canceled", "annule annulee"),
    Role.WEIGHT: ("", "weight", ""),
    Role.EXTRA: (
        "note notes place places position bonus malus papayoo payoo payoos club rotation diff "
        "difference delta elo ok info infos observation observations obs minutes email mail "
        "type verification validation maximum minimum",
        "venue location host comment comments remark remarks dealer winner winners loser wins "
        "check checksum control average avg mean rank ranking standings duration time day night "
        "evening week month year season league tournament penalty penalties suit die dice colour "
        "color scorer seat balance remaining error games tricks best worst count team rating "
        "fines",
        "lieu endroit salle hote chez commentaire commentaires remarque remarques donneur "
        "donneuse distributeur gagnant gagnante gagnants vainqueur perdant perdante victoires "
        "controle verif moyenne moy rang classement duree heure jour soiree semaine mois annee "
        "saison championnat tournoi penalite penalites couleur de atout marqueur siege ecart "
        "reste erreur parties plis meilleur pire nb nombre equipe cote amende amendes",
    ),
}
_ROLES = {w: role for role, lists in _VOCABULARY.items() for w in " ".join(lists).split()}
_ENGLISH = {word for lists in _VOCABULARY.values() for word in lists[1].split()}
_FRENCH = {word for lists in _VOCABULARY.values() for word in lists[2].split()} - {"de"}


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLERS = vocabulary(
    "de du des d la le l les of the on in en par per s se e # n no num nr id number numero "
    "played joue jouee jouees joues pris taken scored marques obtenus final finale finaux "
    "general grand sous sub last full famille penalty penalite"
)
_COUNTING = vocabulary("nb nbre nombre count")
_SUMMARY = vocabulary(
    "classement classements standings ranking rankings leaderboard summary resume recap "
    "recapitulatif bilan synthese stats statistiques statistics palmares totaux totals moyennes"
)
_STAMP = re.compile(r"\b(export|imprim|print|updated|modifi|generat|genere|cree|created|a jour)")
_TO_COME = re.compile(r"\D*\b(prochaine?|next)\b")
_CHECKS = vocabulary(
    "check checksum control balance remaining remainder rest left missing short off over gap "
    "error diff difference delta discrepancy unassigned assign ok verification validation "
    "controle verif solde reste restant restants manque manquant manquants ecart erreur "
    "attribuer repartir distribuer"
)
_AROUND_A_CHECK = _FILLERS | vocabulary("to by from a sur points pts total somme sum")
_PARTS_OF_A_ROUND = vocabulary(
    "papayoo payoo payoos bonus malus penalty penalties penalite penalites"
)
_SEATS = vocabulary(
    "winner loser dealer seat place position rank best worst "
    "gagnant gagnante vainqueur perdant perdante donneur donneuse siege rang meilleur pire"
)
DATE_PARTS = (vocabulary("jour day"), vocabulary("mois month"), vocabulary("annee an year"))
_ORDINAL = r"(?: (?:st|nd|rd|th|er|ere|re|e|eme|nde))?"
_NUMBER_SIGN = r"(?:(?:#|n|no|num|numero) )?"
_ROUND_WORD = r"(?:round|rnd|rd|hand|deal|manche|donne|tour|main|mene|ronde|[mrdt#])"
_SESSION_WORD = r"(?:session|game|partie|match|jeu)"

STATISTICS = vocabulary("max min maxi mini")  # Also first names.
YES = vocabulary("yes y oui o true vrai 1 x")
NO = vocabulary("no n non false faux 0")
STATUSES: dict[str, Status] = {
    **dict.fromkeys(("open", "ouverte", "en cours"), "open"),
    **dict.fromkeys(("", "finished", "terminee", "termine", "finie"), "finished"),
    **dict.fromkeys(("void", "cancelled", "annulee", "annule", "nulle"), "void"),
}


def _numbered(word: str) -> re.Pattern[str]:
    before = rf"{word} {_NUMBER_SIGN}([0-9]{{1,6}})"
    after = rf"([0-9]{{1,6}})(?! rd(?! {word})){_ORDINAL} {word}"  # "3rd" alone is a place.
    return re.compile(rf"(?:(?:points|pts|score) )?(?:{before}|{after})(?: points| pts| score)?")


_NUMBERED_ROUND = _numbered(_ROUND_WORD)
_NUMBERED_SESSION = _numbered(_SESSION_WORD)


@lru_cache(maxsize=8192)
def folded(cell: str) -> str:
    """Lower-case words without accents or punctuation, to compare with a vocabulary."""
    text = unicodedata.normalize("NFKD", cell[:LONGEST_WORDING].replace("º", "°")).casefold()
    plain = "".join(c for c in text if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W\d_]+|[0-9]+|#", plain))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    """What a column holds, or None if its heading could be a player's name."""
    words = folded(re.sub(r"(?<=.)[(\[].*", "", heading[:200])).split()
    if len(words) == 1:
        if heading.strip() == "N":
            return None  # Among initials, this is a player. N° is not.
        return _ROLES.get(words[0])
    if "".join(words) == "firstname":
        return Role.FIRST_NAME
    core = [word for word in words if word not in _FILLERS]
    if not core or any(word.isdigit() for word in core):
        return None
    roles = [_ROLES.get(word) for word in core]
    if Role.ROUNDS in roles and set(core) - _COUNTING <= {core[-1]}:
        return Role.ROUNDS
    if core[-1] in ("points", "pts") and set(core[:-1]) <= _COUNTING:
        return Role.POINTS
    if Role.RUNNING in roles:
        return Role.RUNNING
    if Role.DATE in roles and None not in roles:
        return Role.DATE
    if None in roles:
        # Total Ana and Nb de bières are no players, but Marie Place and Ana pts are.
        derived = Role.TOTAL in roles or roles[0] in (Role.EXTRA, Role.DATE)
        return Role.EXTRA if derived and core[0] != "papayoo" else None
    if Role.EXTRA in roles:
        return Role.EXTRA
    if Role.TOTAL in roles:
        return Role.TOTAL
    if Role.POINTS in roles:
        return Role.POINTS
    if Role.PLAYER in roles:
        return Role.SESSION if Role.SESSION in roles else Role.PLAYER
    return roles[0]


def languages_of(heading: str) -> set[str]:
    words = set(folded(heading).split())
    return {code for code, own in (("en", _ENGLISH), ("fr", _FRENCH)) if words & own}


def named_round(cell: str) -> int | None:
    """The round number in a heading: 2 in `Manche 2`, `R2` or `2nd round`."""
    return _number_in(_NUMBERED_ROUND.fullmatch(folded(cell)))


def named_session(text: str) -> int | None:
    """The session number anywhere in a title: 2 in `Partie 2`."""
    return _number_in(_NUMBERED_SESSION.search(folded(text)))


def _number_in(match: re.Match[str] | None) -> int | None:
    return int(match[1] or match[2]) if match else None


@lru_cache(maxsize=1024)
def round_number(cell: str) -> int | None:
    """The number in a cell of the round column: `2`, `2e`, `2/4` or `Manche 2`."""
    value = score(cell)
    if isinstance(value, int):
        return value if value >= 0 else None
    if match := re.fullmatch(rf"([0-9]{{1,3}})(?:{_ORDINAL}|(?: sur| of)? [1-9])", folded(cell)):
        return None if re.search(r"\d[.,]\d", cell) else int(match[1])
    return named_round(cell)


@lru_cache(maxsize=4096)
def says_total(cell: str) -> bool:
    words = [word for word in folded(cell).split() if word not in _FILLERS]
    ends = {_ROLES.get(word) for word in words[:1] + words[-1:]}
    return bool(ends & {Role.TOTAL, Role.RUNNING})


def says_statistic(cell: str) -> bool:
    """Whether this labels a row of numbers that are not scores, such as averages or places."""
    return role_of(cell) in (Role.EXTRA, Role.ROUNDS, Role.POINTS)


def says_summary(title: str) -> bool:
    return not _SUMMARY.isdisjoint(folded(title).split())


def says_stamp(title: str) -> bool:
    """Whether a date in this title tells when the file was made, or of a night to come."""
    return bool(_STAMP.search(folded(title)) or _TO_COME.match(folded(title)))


def says_running(title: str) -> bool:
    return any(_ROLES.get(word) is Role.RUNNING for word in folded(title).split())


def says_check(heading: str) -> bool:
    """Whether a column tells how far a round is from 250."""
    core = set(folded(heading).split()) - _AROUND_A_CHECK
    return "250" in core or (bool(core) and core <= _CHECKS)


def may_be_seat(heading: str) -> bool:
    """Whether a column of words may name players: not under Lieu or Notes, but under Winner."""
    return role_of(heading) is not Role.EXTRA or not _SEATS.isdisjoint(folded(heading).split())


def may_be_nickname(heading: str) -> bool:
    """Whether a heading such as Élo may be a player. Reste and Papayoo add up, but never are."""
    if role_of(heading) is not Role.EXTRA or says_check(heading) or says_total(heading):
        return False
    return _PARTS_OF_A_ROUND.isdisjoint(folded(heading).split())
