"""The sample lists of people, and who is on them."""

from tests.support.commands import PROJECT

LISTS = PROJECT / "tests/spreadsheets/lists"
SIX = [
    *("Anaïs Valmont", "Basile Querrec", "Chloé Le Dantec"),
    *("Éloi Orsoni", "Farid Tissandre", "Gaëlle Ubertin"),
]
