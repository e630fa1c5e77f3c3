#!/bin/sh
# A sample club night, typed as an organiser would type it, into a scratch database.
set -eu
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export PAPAYOO_DB="$scratch/sample.db"

run() {
    printf '\n$ papayoo-league %s\n' "$*"
    papayoo-league "$@" 2>&1
}

run record Ana=62 Ben=0 Chloé=148 Dev=40
run record Éloïse=88 Jean-Luc=91 Zoë=71 --rounds each

# A miscount: it is refused and explained, and the table counts again.
if run record Ana=30 Ben=60 Chloé=75 Dev=45; then exit 1; fi
run record Ana=30 Ben=100 Chloé=75 Dev=45

run record Zoë=150 Éloïse=100 Jean-Luc=0
run record Ana=20+13+papayoo Ben=0 Chloé=P5 Dev=rest
run record Éloïse=239 Jean-Luc=3 Zoë=8
run record 60 38 rest 12
run correct --session 1 --round 1 Ana=42 Ben=20 --reason "Payoo 20 was Ben's"
run standings --tonight
run ratings
run export standings
