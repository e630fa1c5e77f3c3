#!/bin/sh
# How the files in this folder were made. It needs release 1.1.0's papayoo-league.
set -eu
export PAPAYOO_LANG=en LOGNAME=secretary
work=$(mktemp -d)
on() { copy=$1; shift; papayoo-league --db "$work/$copy.db" --yes "$@"; }
each() { while read -r line; do eval "on $1 $line" >/dev/null 2>&1 </dev/null; done; }

each home <<'END'
record Ana=62 Ben=0 Chloé=148 Dev=40 --date 2026-01-09
record Eve=100 Fred=50 Zoë=100 --rounds 1 --date 2026-01-09
session leave 1 Dev
record --session 3 100 100 50
session join 3 Zoë
undo --session 4
session join 3 Zoë --after Ana
record --session 5 10 200 20 20
record --session 5 0 50 100 100
session penalty 5 Ben 20 --reason revoke
session start Ana Ben Chloé Dev --date 2026-01-16
session leave 6 Ben --totals 100,150,200,50
record --session 7 --totals 200 150 150
record Ana=240 Ben=0 Chloé=5 Dev=5 --until 500 --date 2026-01-23
session leave 8 Dev
record --session 9 0 130 120
record --session 9 0 135 115
record Ana=62 Ben=0 Chloé=188 --date 2026-01-30
record --session 10 --totals 300 300 400
record Ana=0 Ben=100 Eve=150 --rounds 2 --date 2026-02-06
session join 11 Fred
record --session 12 0 0 0 250
session void 12
league create Winter --to 2026-02-28 --scoring places --best 3 --tie-break wins
league close Winter
tournament create Open Ana Ben Chloé Dev --rounds 1 --rotations 2 --seed 1 --date 2026-03-07
tournament draw Open
record Ana=80 Ben=0 Chloé=85 Dev=85 --session 13
tournament draw Open
session penalty 14 Ben 200 --reason rude
tournament withdraw Open Ben
record --session 14 80 85 85
tournament finish Open
seat Eve Fred Zoë --date 2026-03-13
session penalty 15 Eve 30 --reason late
seat --cancel --date 2026-03-13
record Ana=10 Ben=20 Chloé=30 Dev=190 --date 2026-03-14
session leave 16 Dev
record --session 17 50 100 100
END
cp "$work/home.db" "$work/away.db"
cp "$work/home.db" "$work/rival.db"
each home <<'END'
correct --session 16 --round 1 Ana=20 Ben=10
END
each away <<'END'
session join 17 Eve
record --session 18 0 0 50 200
END
each rival <<'END'
correct --session 17 --round 1 60 90 100
END
cp "$work/home.db" "$work/disputed.db"
each disputed <<END
correct --session 17 --round 1 70 80 100
sync $work/rival.db
END

on home link --session 17 --url https://scores.example.org --json >link.json
on home standings --league Winter --json >league.json
on home standings --tournament Open --json >tournament.json
on home ratings --json >ratings.json
on home export rounds -o rounds.csv
for copy in home away disputed; do on $copy backup $copy.backup; done
