"""Make up final totals for a tournament's unfinished tables. Never run it on a real event.

It also shows how a script uses the command: `python play_tables.py TOURNAMENT`.
"""

import json
import random
import subprocess
import sys


def papayoo_league(*words: object) -> str:
    command = ["papayoo-league", "--json", *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


tournament = json.loads(papayoo_league("tournament", "show", sys.argv[1]))
for table in tournament["drawn"][-1]["tables"]:
    if table["number"] in tournament["tables_out"]:
        luck = random.Random(table["session_id"])
        totals = [0] * len(table["players"])
        for card in [*range(1, 21), 40] * tournament["rounds"]:
            totals[luck.randrange(len(totals))] += card
        papayoo_league("record", "--table", table["number"], "--totals", *totals)
