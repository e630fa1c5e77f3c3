"""One game, one sheet: chains of sessions are joined, and totals and penalties go on the sheet.

Copies of a club upgrade apart and must still sync. So nothing here is left to chance, and each new
part gets the stamps of the old parts that it was made from. A copy that had seen all of another's
changes then still has, and changes that were rivals still are.
"""

import datetime as dt
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

JSON = sa.JSON(none_as_null=True)
MAX_ROUNDS = 200
UNFINISHED = ("planned", "open")
GONE_COLUMNS = ("whole_length", "bare_totals", "inferred_seat", "replaced_rounds", "continues_id")
NO_CARDS = dict.fromkeys(("die", "piles", "tricks", "inferred_seat", "recorded_at"))
STARTS = {"session_started": 1, "session_voided": -1}
RENUMBERS = ("round_recorded", "round_undone", "totals_recorded", "totals_corrected")

Row = dict[str, Any]
Stamps = defaultdict[str, set[str]]


@dataclass
class Part:
    """A session of 1.1.0. Players are ids, or uids in another copy's version of it."""

    uid: str
    before: str | None
    row: Row
    players: list[Any]
    rounds: list[Row]
    penalties: list[Row]
    imported: list[Row]
    stamps: Stamps
    was_disturbed: bool = False
    """It was once void, or gained or lost lines after the next part began."""

    @property
    def is_void(self) -> bool:
        return bool(self.row["status"] == "void")

    @property
    def lines(self) -> list[Row]:
        """Totals that replaced rounds become what was left after those rounds."""
        if not (totals := self.row["bare_totals"]):
            return [played | {"totals_of": None} for played in self.rounds]
        rounds = [NO_CARDS | one | {"totals_of": None} for one in self.row["replaced_rounds"] or ()]
        scored = [one["points"] for one in rounds if one["points"]]
        rest = [total - sum(one[seat] for one in scored) for seat, total in enumerate(totals)]
        if min(rest) < 0:  # The totals were corrected since, and no longer include them.
            rounds, rest = [], totals
        dealer = (self.row["first_dealer"] + len(rounds)) % len(totals)
        line = {"number": len(rounds) + 1, "dealer": dealer, "points": rest}
        line |= {"totals_of": sum(rest) // 250, "inferred_seat": self.row["inferred_seat"]}
        return rounds + [NO_CARDS | line] * any(rest)

    @property
    def dealt(self) -> int:
        return sum(line["totals_of"] or 1 for line in self.lines)

    def changes_to(self, *parts: str) -> set[str]:
        """Without the stamp of its birth, which two copies that saw one change each drew."""
        return set().union(*(self.stamps[part] for part in parts)) - self.stamps["exists"]


@dataclass
class Sheet:
    """A session of this release, and the parts that it was joined from."""

    parts: list[Part]
    row: Row
    stamps: Stamps
    players: list[Any] = field(default_factory=list)
    lines: list[Row] = field(default_factory=list)
    penalties: list[Row] = field(default_factory=list)
    offsets: dict[str, int] = field(default_factory=dict)
    """For each part's uid, the rounds before it."""

    def seat(self, player: Any) -> int:
        if player not in self.players:
            self.players.append(player)
        return self.players.index(player)

    def next_penalty(self, player: Any, points: int) -> str:
        """The name by which a sync would know one more such penalty."""
        seat = self.players.index(player) if player in self.players else len(self.players)
        same = sum((one["player_id"], one["points"]) == (player, points) for one in self.penalties)
        return f"penalty {seat} {points} {same + 1}"


# Joining a chain.


def _chains(parts: dict[str, Part]) -> Iterator[list[Part]]:
    """Each game's parts, in played order."""
    sequels = defaultdict(list)
    for part in sorted(parts.values(), key=lambda one: (one.row["turn"], one.uid)):
        sequels[part.before].append(part)
    for first in sequels[None]:
        chain = [first]
        for part in chain:
            chain += sequels.get(part.uid, ())
        yield chain


def _sheets(chain: list[Part]) -> list[Sheet]:
    """A part that counted otherwise than the rest of its game stays a session of its own."""
    groups: list[list[Part]] = []
    for part in chain:
        if part.before and part.is_void and not (part.lines or part.penalties):
            continue  # A change of players that was taken back.
        alike = (
            group
            for group in groups
            if (group[0].is_void, group[0].row["friendly"]) == (part.is_void, part.row["friendly"])
            and sum(one.dealt for one in (*group, part)) <= MAX_ROUNDS
        )
        if group := next(alike, None):
            group.append(part)
        else:
            groups.append([part])
    return [_joined(group, chain) for group in groups]


def _joined(parts: list[Part], chain: list[Part]) -> Sheet:
    first, dealt = parts[0], 0
    sheet = Sheet(parts, dict(first.row), defaultdict(set))
    for part in parts:
        seats = [sheet.seat(player) for player in part.players]
        sheet.lines += [x | {"number": dealt + x["number"], "seats": seats} for x in part.lines]
        sheet.penalties += part.penalties
        sheet.offsets[part.uid] = dealt
        dealt += part.dealt
    current = [parts[-1], *(part for part in parts if part.row["status"] in UNFINISHED)][-1]
    touched = [part.row["touched_at"] for part in parts if part.row["touched_at"]]
    sheet.row |= _length(parts, dealt) | {
        "seated": [sheet.seat(player) for player in current.players],
        "status": "open" if dealt and current.row["status"] == "planned" else current.row["status"],
        "cut_short_from": current.row["cut_short_from"],
        "touched_at": max(touched, default=None),
    }
    _stamp(sheet, chain)
    return sheet


def _length(parts: list[Part], dealt: int) -> Row:
    """A later part had only what remained of its game, and `whole_length` beside it."""
    last = parts[-1].row
    if len(parts) == 1 and last["status"] in UNFINISHED:
        return {"planned_rounds": last["planned_rounds"], "until": last["until"]}
    if last["until"]:
        return {"planned_rounds": None, "until": min(5000, last["whole_length"])}
    planned = max(last["whole_length"], dealt - parts[-1].dealt + last["planned_rounds"])
    return {"planned_rounds": min(MAX_ROUNDS, planned), "until": None}


def _digest(*words: object, size: int = 5) -> str:
    return hashlib.blake2b(" ".join(map(str, words)).encode(), digest_size=size).hexdigest()


def _derived(*words: object) -> str:
    """A stamp that orders two versions, but that any person's change outranks."""
    return "~" + _digest(*words)


def _stamp(sheet: Sheet, chain: list[Part]) -> None:
    first, stamps = sheet.parts[0], sheet.stamps
    stamps.update({part: set(its) for part, its in first.stamps.items() if part != "totals"})
    stamps["seated"] |= first.stamps["players"]
    stamps["ending"] |= first.stamps["totals"]
    if first.before:
        stamps["exists"] |= _regroupings(chain)
    _stamp_lines(stamps, first, 0, set())
    offset, later = first.dealt, chain[chain.index(first) + 1 :]
    for at, part in enumerate(later, 1):
        # Its lines' seats follow from the players of every part so far.
        causes = (stamp for one in (first, *later[:at]) for stamp in one.changes_to("players"))
        placing = {_derived(part.uid, offset), *map(_derived, causes)}
        _stamp_lines(stamps, part, offset, placing)
        _stamp_penalties(sheet, part, placing)
        seating = {_digest(part.uid), *part.changes_to("players")}
        seating |= set(map(_derived, part.changes_to("ending")))
        stamps["players"] |= seating
        stamps["seated"] |= seating
        stamps["ending"] |= part.changes_to("ending", "totals")
        for name in ("length", "cut_short_from"):
            stamps[name] |= part.changes_to(name)
        offset += part.dealt * (part.uid in sheet.offsets)
    if _may_be_numbered_otherwise(chain):
        _stamp_as_a_whole(sheet, chain)
    # These can differ from the old ones with nobody having changed them.
    length = sheet.row["planned_rounds"], sheet.row["until"]
    if length != (first.row["planned_rounds"], first.row["until"]):
        stamps["length"].add(_derived(*length))
    if later:
        stamps["seated"].add(_derived(*sheet.row["seated"]))
    if (later or first.row["bare_totals"]) and (ending := _ending(sheet)):
        stamps["ending"].add(_derived(ending))


def _ending(sheet: Sheet) -> str | None:
    """Its status, where that does not follow from its length."""
    is_complete = _is_complete(sheet.row, sheet.lines, sheet.row["seated"])
    if sheet.row["status"] in UNFINISHED:
        return "reopened" if is_complete else None
    return "void" if sheet.row["status"] == "void" else None if is_complete else "early"


def _may_be_numbered_otherwise(chain: list[Part]) -> bool:
    """Whether another copy may have the same rounds under other numbers, or on another sheet."""
    kept = [part for part in chain if part.lines or not part.is_void]
    is_a_line = all(later.before == earlier.uid for earlier, later in pairwise(kept))
    is_alike = len({part.row["friendly"] for part in kept}) == 1
    is_calm = not any(part.is_void or part.was_disturbed for part in kept)
    return len(kept) > 1 and not (is_a_line and is_alike and is_calm)


def _stamp_as_a_whole(sheet: Sheet, chain: list[Part]) -> None:
    """Then the copy that has seen all the other's changes wins, or else someone chooses."""
    marks = ("round", "penalty", "totals", "players", "ending", "friendly", "length")
    changes = {_digest(part.uid) for part in chain if part.before}
    rounds = 0
    for part in chain:
        names = [name for name in part.stamps if name.startswith(marks) and part.stamps[name]]
        changes |= part.changes_to(*names)
        rounds += part.dealt + sum(name.startswith("round") for name in names)
    names = [name for name in sheet.stamps if name.startswith("penalty")]
    for name in ("players", "seated", "ending", "length", *names):
        sheet.stamps[name] |= changes
    for number in range(1, min(rounds, MAX_ROUNDS) + 1):
        sheet.stamps[f"round {number}"] |= changes


def _stamp_lines(stamps: Stamps, part: Part, offset: int, placing: set[str]) -> None:
    """Lines that were undone too, so that another copy does not bring them back."""
    named = (name for name in part.stamps if name.startswith("round ") and part.stamps[name])
    numbers = {int(name.split()[1]) for name in named} | {line["number"] for line in part.lines}
    if part.stamps["totals"] and not part.row["bare_totals"]:
        numbers |= {number + 1 for number in (0, *numbers)}
    for number in numbers:
        own = part.stamps[f"round {number}"] | part.stamps["totals"]
        stamps[f"round {offset + number}"] |= own | placing


def _stamp_penalties(sheet: Sheet, part: Part, placing: set[str]) -> None:
    earlier = [one for one in sheet.parts if one.row["turn"] < part.row["turn"]]
    given = Counter((p["player_id"], p["points"]) for one in earlier for p in one.penalties)
    for name in [name for name in part.stamps if name.startswith("penalty ")]:
        seat, points, count = map(int, name.split()[1:])
        if seat < len(part.players) and (player := part.players[seat]) in sheet.players:
            new = f"penalty {sheet.players.index(player)} {points} {count + given[player, points]}"
            sheet.stamps[new] |= part.stamps[name] | placing


def _regroupings(chain: list[Part]) -> set[str]:
    """The changes that decide whether a later part is joined to another, or stays a session."""
    return set().union(*(part.changes_to("ending", "friendly") for part in chain))


def _imported(sheet: Sheet) -> list[Row]:
    """What each import read of the game: its parts so far, as the latest file had them."""
    records: list[Row] = []
    latest: dict[str, Row] = {}
    read = [(record, part) for part in sheet.parts for record in part.imported]
    for import_id in dict.fromkeys(record["import_id"] for record, _part in read):
        own = {part.uid: record for record, part in read if record["import_id"] == import_id}
        latest |= own
        last = max(at for at, part in enumerate(sheet.parts) if part.uid in latest)
        players: list[Any] = []
        lines: list[list[Any]] = []
        record = {"import_id": import_id, "date": next(iter(own.values()))["date"]}
        for part in sheet.parts[: last + 1]:
            its = latest.get(part.uid)
            if part.uid in own and "grown_from" not in record:
                record["grown_from"] = _grown_from(sheet, own[part.uid], len(lines))
            seated = its["players"] if its else part.players
            players += [player for player in seated if player not in players]
            seats = [players.index(player) for player in seated]
            if not its:
                lines += [[seats, line["points"], line["totals_of"]] for line in part.lines]
            elif its["bare_totals"]:
                lines.append([seats, its["bare_totals"], sum(its["bare_totals"]) // 250])
            else:
                lines += [[seats, points, None] for points in its["rounds"]]
        records.append(record | {"players": players, "lines": lines})
    return records


def _grown_from(sheet: Sheet, record: Row, before: int) -> Row | None:
    if not (before or record["grown_from"]):
        return None
    old = record["grown_from"] or {"rounds": 0, "status": "finished"}
    return {
        "rounds": before + old["rounds"],
        "filled": [before + index for index in old.get("filled", ())],
        "status": old["status"],
        "length": [sheet.row["planned_rounds"], sheet.row["until"]]
        if before
        else old["length"][:2],
    }


def _keep_the_order(sheets: list[Sheet]) -> None:
    """Put a night's games in an order that gives each player theirs as before, if there is one."""
    seats = defaultdict(list)
    for at, sheet in enumerate(sheets):
        for part in sheet.parts:
            if part.lines and not (part.is_void or part.row["friendly"]):
                for player in part.players:
                    seats[player].append((part.row["turn"], at))
    follows: dict[int, set[int]] = defaultdict(set)
    for own in seats.values():
        for (_turn, earlier), (_later_turn, later) in pairwise(sorted(own)):
            follows[later] |= {earlier} - {later}
    waiting = sorted(range(len(sheets)), key=lambda at: sheets[at].row["turn"])
    turn = -1
    while waiting:
        at = next((one for one in waiting if follows[one].isdisjoint(waiting)), waiting[0])
        waiting.remove(at)
        turn = max(turn + 1, sheets[at].row["turn"])
        if turn != sheets[at].row["turn"]:
            sheets[at].row["turn"] = turn
            sheets[at].stamps["turn"].add(_derived(turn))


# This copy's tables.


def upgrade() -> None:
    op.add_column("sessions", sa.Column("seated", JSON))
    op.add_column("rounds", sa.Column("seats", JSON))
    op.add_column("rounds", sa.Column("totals_of", sa.Integer()))
    op.add_column("imported_sessions", sa.Column("lines", JSON))
    club = Club()
    club.join_chains()
    club.place_waiting_penalties()
    club.convert_conflicts()
    club.store()
    _drop_old_columns()
    _empty_results()
    op.create_index(op.f("ix_table_keys_secret"), "table_keys", ["secret"])


def _loads(text: str | None) -> Stamps:
    return defaultdict(set, {p: set(its.split()) for p, its in json.loads(text or "{}").items()})


def _dumps(stamps: Stamps) -> str:
    ordered = {part: " ".join(sorted(stamps[part])) for part in sorted(stamps) if stamps[part]}
    return json.dumps(ordered, separators=(",", ":"))


class Club:
    def __init__(self) -> None:
        self.connection, self.tables = op.get_bind(), sa.MetaData()
        self.tables.reflect(self.connection)
        for table in self.tables.tables.values():
            for column in table.c:
                column.type = JSON if isinstance(column.type, sa.JSON) else column.type
        known = self.rows("stamps")
        self.uids = {(one["kind"], one["row_id"]): one["uid"] for one in known}
        self.old_stamps = {one["uid"]: one["stamps"] for one in known}
        self.stamps: dict[str, Stamps] = {}
        self.disturbed = self._disturbed()
        self.parts = {part.uid: part for part in self._parts()}
        self.sheets: dict[int, Sheet] = {}
        self.moved: dict[int, tuple[int, int]] = {}
        """For each session that is no more: its game's id, and the rounds before it."""

    def rows(self, name: str, *which: Any) -> list[Row]:
        table = self.tables.tables[name]
        query = sa.select(table).where(*which).order_by(*table.primary_key)
        return [row._asdict() for row in self.connection.execute(query)]

    def insert(self, name: str, rows: Sequence[Row]) -> None:
        if rows:
            self.connection.execute(self.tables.tables[name].insert(), rows)

    def update(self, name: str, key: str, rows: Sequence[Row]) -> None:
        """Each row has new values, and under `which` the value of `key` to find it by."""
        table = self.tables.tables[name]
        if rows:
            found = table.c[key] == sa.bindparam("which")
            self.connection.execute(table.update().where(found), rows)

    def delete(self, name: str, key: str, values: Iterable[Any]) -> None:
        table = self.tables.tables[name]
        if rows := [{"which": value} for value in values]:
            found = table.c[key] == sa.bindparam("which")
            self.connection.execute(table.delete().where(found), rows)

    def _parts(self) -> Iterator[Part]:
        own: dict[str, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for name in ("seats", "rounds", "penalties", "imported_sessions"):
            for row in self.rows(name):
                own[name][row.pop("session_id")].append(row)
        for row in self.rows("sessions"):
            uid = self.uids["sessions", row["id"]]
            yield Part(
                uid,
                self.uids.get(("sessions", row["continues_id"])),
                row,
                [seat["player_id"] for seat in own["seats"][row["id"]]],
                own["rounds"][row["id"]],
                own["penalties"][row["id"]],
                own["imported_sessions"][row["id"]],
                _loads(self.old_stamps[uid]),
                uid in self.disturbed,
            )

    def _disturbed(self) -> set[str | None]:
        sessions, history = (self.tables.tables[name].c for name in ("sessions", "history"))
        links = sa.select(sessions.id, sessions.continues_id).where(sessions.continues_id > 0)
        earlier = dict(self.connection.execute(links).all())
        entries = sa.select(history.session_id, history.action).order_by(history.id)
        found, followed = set(), Counter[int]()
        for own, action in self.connection.execute(entries):
            if own in earlier:
                followed[earlier[own]] += STARTS.get(action, 0)
            if action == "session_voided" or (followed[own] > 0 and action in RENUMBERS):
                found.add(self.uids.get(("sessions", own)))
        return found

    def join_chains(self) -> None:
        nights = defaultdict(list)
        for chain in _chains(self.parts):
            sheets = _sheets(chain)
            for sheet in sheets:
                self.sheets[sheet.row["id"]] = sheet
                nights[sheet.row["date"]].append(sheet)
            for part in chain:
                if part.row["id"] not in self.sheets:
                    sheet = next((one for one in sheets if part.uid in one.offsets), sheets[0])
                    self.moved[part.row["id"]] = sheet.row["id"], sheet.offsets.get(part.uid, 0)
                    gone = part.stamps["exists"] | _regroupings(chain) | {_derived("joined")}
                    self.stamps[part.uid] = defaultdict(set, part.stamps, exists=gone)
        for sheets in nights.values():
            if any(len(sheet.parts) > 1 for sheet in sheets):
                _keep_the_order(sheets)

    def now(self, session_id: int) -> int:
        return self.moved[session_id][0] if session_id in self.moved else session_id

    def place_waiting_penalties(self) -> None:
        """Each goes back to the sheet that it was taken off, or else onto a void one of its own."""
        waiting: dict[tuple[int, str], Row] = {}
        for one in self.rows("waiting_penalties"):
            names = (f"waiting {one['night']} {one['points']} {count}" for count in range(1, 9999))
            name = next(name for name in names if (one["player_id"], name) not in waiting)
            waiting[one["player_id"], name] = one
        sources = self._penalties_taken_off()
        for (kind, player), uid in list(self.uids.items()):
            stamps = _loads(self.old_stamps[uid] if kind == "players" else None)
            named = {name for own, name in waiting if kind == "players" and own == player}
            for name in sorted(named | {name for name in stamps if name.startswith("waiting ")}):
                _word, night, points, _count = name.split()
                sheets = [
                    sheet
                    for sheet in sources.get((player, int(points)), ())
                    if night in ("None", sheet.row["date"].isoformat())
                    and (sheet.row["status"] != "void" or not sheet.lines)
                ]
                own_uid, its = _digest(uid, name, size=8), stamps[name] | {_derived(name)}
                if given := waiting.get((player, name)):
                    home = sheets[-1] if sheets else self._void_sheet(own_uid, given)
                    self._give(home, given, its)
                    continue
                # It has found its table here, and may still be waiting on another copy.
                for sheet in sheets:
                    sheet.stamps[sheet.next_penalty(player, int(points))] |= its
                if not sheets:
                    self._name_session(own_uid)
                    self.stamps[own_uid] = defaultdict(set, exists=its, ending=its)

    def _penalties_taken_off(self) -> dict[tuple[int, int], list[Sheet]]:
        history = self.tables.tables["history"]
        found: dict[tuple[int, int], list[Sheet]] = defaultdict(list)
        moved = history.c.action.in_(("seats_changed", "session_voided"))
        for entry in sorted(self.rows("history", moved), key=lambda one: one["at"]):
            before, after = (
                (entry[side] or {}).get("penalties", ()) for side in ("before", "after")
            )
            if sheet := self.sheets.get(self.now(entry["session_id"])):
                for one in before:
                    found[one["player_id"], one["points"]] += [sheet] * (one not in after)
        return found

    def _give(self, sheet: Sheet, waiting: Row, stamps: set[str]) -> None:
        player = waiting["player_id"]
        sheet.stamps[sheet.next_penalty(player, waiting["points"])] |= stamps
        if player not in sheet.players:
            sheet.stamps["players" if sheet.parts else "exists"] |= stamps
        sheet.seat(player)
        sheet.penalties.append({key: waiting[key] for key in ("player_id", "points", "reason")})

    def _name_session(self, uid: str) -> int:
        """An id that no session has had."""
        last = _last_id("sessions")
        own = 1 + max([last, *(row for kind, row in self.uids if kind == "sessions")])
        _set_last_id("sessions", own)
        self.insert("stamps", [{"uid": uid, "kind": "sessions", "row_id": own, "stamps": "{}"}])
        self.uids["sessions", own] = uid
        return own

    def _void_sheet(self, uid: str, waiting: Row) -> Sheet:
        event = waiting["tournament_id"]
        drawn = [one for one in self.rows("rotations") if event and one["tournament_id"] == event]
        rotation = max(drawn, key=lambda one: (not one["final"], one["number"]), default={})
        dates = [one["date"] for one in self.rows("tournaments") if one["id"] == event]
        played = [sheet.row["date"] for sheet in self.sheets.values()]
        date = waiting["night"] or rotation.get("date") or dates[0]
        row: Row = {
            "id": self._name_session(uid),
            "date": date or max(played, default=dt.date(2000, 1, 1)),
        }
        row |= {
            "status": "void",
            "friendly": waiting["friendly"],
            "rotation_id": rotation.get("id"),
        }
        row |= {"planned_rounds": 1, "whole_length": 1, "first_dealer": 0, "seated": []}
        self.insert("sessions", [row | {"turn": int(uid[:8], 16)}])
        self.sheets[row["id"]] = sheet = Sheet([], row, defaultdict(set))
        return sheet

    def convert_conflicts(self) -> None:
        def in_uids(part: Part) -> Part:
            given = [
                p | {"player_id": self.uids["players", p["player_id"]]} for p in part.penalties
            ]
            players = [self.uids["players", player] for player in part.players]
            row = part.row | {"touched_at": None}
            return replace(part, row=row, players=players, penalties=given, imported=[])

        for conflict in self.rows("conflicts"):
            details, session_id = conflict["details"], conflict["session_id"]
            if conflict["kind"] == "hand":
                details["number"] += self.moved.get(session_id, (0, 0))[1]
            elif not conflict["kept"]:
                ours = {uid: in_uids(part) for uid, part in self.parts.items()}
                _convert_versions(details, ours, self.disturbed)
            row = {"which": conflict["id"], "details": details, "session_id": self.now(session_id)}
            self.update("conflicts", "id", [row])

    def store(self) -> None:
        """Most sessions have only to be told that all their seats are at the table."""
        for size in range(3, 9):
            seats = self.tables.tables["seats"].c
            sized = sa.select(seats.session_id).where(seats.position == size - 1)
            for name, key, column in (
                ("sessions", "id", "seated"),
                ("rounds", "session_id", "seats"),
            ):
                table = self.tables.tables[name]
                which = table.c[key].in_(sized)
                op.execute(table.update().where(which).values({column: list(range(size))}))
        self._store_sheets([sheet for sheet in self.sheets.values() if _is_changed(sheet)])
        self._follow_moved_sessions()
        op.execute(self.tables.tables["imported_sessions"].delete())
        records = [
            record | {"session_id": own, "rounds": []}
            for own, sheet in self.sheets.items()
            for record in _imported(sheet)
        ]
        self.insert("imported_sessions", records)
        self.update("sessions", "id", [{"which": own, "continues_id": None} for own in self.moved])
        self.delete("sessions", "id", self.moved)
        self.stamps |= {self.uids["sessions", own]: its.stamps for own, its in self.sheets.items()}
        written = ({"which": uid, "stamps": _dumps(its)} for uid, its in self.stamps.items())
        self.update(
            "stamps", "uid", [x for x in written if x["stamps"] != self.old_stamps.get(x["which"])]
        )

    def _store_sheets(self, sheets: list[Sheet]) -> None:
        ids = [sheet.row["id"] for sheet in sheets]
        columns = ("seated", "status", "planned_rounds", "until", "cut_short_from", "touched_at")
        rows = [
            {"which": one.row["id"], "continues_id": None}
            | {column: one.row[column] for column in (*columns, "turn")}
            for one in sheets
            if one.parts
        ]
        self.update("sessions", "id", rows)
        for name in ("seats", "rounds", "penalties"):
            self.delete(name, "session_id", [*ids, *self.moved])
        for sheet in sheets:
            own = {"session_id": sheet.row["id"]}
            seats = [{"position": at, "player_id": p} for at, p in enumerate(sheet.players)]
            self.insert("seats", [seat | own for seat in seats])
            self.insert("rounds", [line | own for line in sheet.lines])
            for penalty in sheet.penalties:
                self.insert("penalties", [penalty | own])

    def _follow_moved_sessions(self) -> None:
        moves = [{"which": old, "session_id": new} for old, (new, _offset) in self.moved.items()]
        self.update("history", "session_id", moves)
        # A game has one link, the latest of its parts'. It is now stored as it was printed.
        keys = sorted(self.rows("table_keys"), key=lambda key: key["issued_at"])
        keys = [key | {"secret": f"{key['session_id']}.{key['secret']}"} for key in keys]
        self._rewrite("table_keys", {self.now(key["session_id"]): key for key in keys}.values())
        hands = {}
        for hand in self.rows("hands"):
            offset = self.moved.get(hand["session_id"], (0, 0))[1]
            number = hand["number"] and hand["number"] + offset
            hands[self.now(hand["session_id"]), hand["uid"]] = hand | {"number": number}
        self._rewrite("hands", hands.values())

        def now(ids: Iterable[int]) -> list[int]:
            return list(dict.fromkeys(map(self.now, ids)))

        for one in self.rows("entrants"):
            ids = {"gone_before": self.now(one["gone_before"]), "stood_up": now(one["stood_up"])}
            self.update("entrants", "id", [{"which": one["id"], **ids}])
        for one in self.rows("merges"):
            moved = {key: its for key, its in one["moved"].items() if key != "waiting_penalties"}
            moved["sessions"] = now(moved["sessions"])
            self.update("merges", "duplicate_id", [{"which": one["duplicate_id"], "moved": moved}])
        for name in ("leagues", "tournaments"):
            for one in self.rows(name):
                table = one["final_table"]
                table = table and [line | {"dropped": now(line["dropped"])} for line in table]
                self.update(name, "id", [{"which": one["id"], "final_table": table}])

    def _rewrite(self, name: str, rows: Iterable[Row]) -> None:
        op.execute(self.tables.tables[name].delete())
        self.insert(name, [row | {"session_id": self.now(row["session_id"])} for row in rows])


def _is_changed(sheet: Sheet) -> bool:
    if len(sheet.parts) != 1:
        return True
    [part] = sheet.parts
    same_row = sheet.row == part.row | {"seated": list(range(len(part.players)))}
    same_penalties = sheet.penalties == part.penalties
    return bool(part.before or part.row["bare_totals"]) or not (same_row and same_penalties)


# Other copies' versions, which a conflict holds.


def _convert_versions(details: Row, ours: dict[str, Part], disturbed: set[str | None]) -> None:
    things = {thing["uid"]: thing for thing in details["things"]}
    disputed = {uid: set(parts) for uid, parts in details["disputed"].items()}
    theirs = dict(ours)
    for uid, thing in things.items():
        parts = thing["parts"]
        thing["parts"] = {
            name: its for name, its in parts.items() if not name.startswith("waiting ")
        }
        if thing["kind"] == "leagues" and "closed" in parts:
            parts["closed"].pop("counts_parts")
            parts["closed"] |= {"closed": True, "final_table": None}
        elif thing["kind"] == "sessions":
            theirs.pop(uid, None)
            if parts:
                theirs[uid] = _part_of(uid, parts, _loads(thing["stamps"]))
                theirs[uid].was_disturbed = uid in disturbed
    our_chains = {chain[0].uid: chain for chain in _chains(ours)}
    their_chains = {chain[0].uid: chain for chain in _chains(theirs)}
    for first in sorted({*our_chains, *their_chains} & things.keys()):
        chains = our_chains.get(first, []), their_chains.get(first, [])
        members = {part.uid for chain in chains for part in chain}
        old = {uid: disputed.pop(uid) for uid in members & disputed.keys()}
        here, there = ({one.parts[0].uid: one for one in _sheets(chain)} for chain in chains)
        for uid in members & things.keys():
            if uid in there:
                parts = _as_parts(there[uid], things[uid]["parts"])
                things[uid] |= {"parts": parts, "stamps": _dumps(there[uid].stamps)}
            elif uid in here:
                things[uid]["parts"] = {}
            else:
                del things[uid]
                continue
            if old and uid in here and uid in there:
                disputed[uid] = _disputed(here[uid], there[uid], old)
            elif uid in old:
                disputed[uid] = {"exists"}
    details["things"] = list(things.values())
    details["disputed"] = {
        uid: sorted(its) for uid, its in sorted(disputed.items()) if uid in things
    }


def _part_of(uid: str, parts: Row, stamps: Stamps) -> Part:
    row = dict.fromkeys((*GONE_COLUMNS, "cut_short_from", "touched_at"))
    row |= parts | parts["length"] | parts.get("totals", {})
    named = [(name.split(), its) for name, its in sorted(parts.items())]
    rounds = [its | {"number": int(name[1])} for name, its in named if name[0] == "round"]
    rounds.sort(key=lambda played: played["number"])
    penalties = [
        its | {"player_id": parts["players"][int(name[1])], "points": int(name[2])}
        for name, its in named
        if name[0] == "penalty"
    ]
    is_over = row["bare_totals"] or _is_complete(row, rounds, range(len(parts["players"])))
    status = "finished" if is_over else "planned" if row.get("planned") and not rounds else "open"
    row["status"] = {"void": "void", "early": "finished", "reopened": "open"}.get(
        parts.get("ending", ""), status
    )
    imported = parts.get("imported", [])
    return Part(
        uid, row["continues_id"], row, parts["players"], rounds, penalties, imported, stamps
    )


def _is_complete(row: Row, lines: list[Row], seated: Iterable[int]) -> bool:
    if row["planned_rounds"]:
        return bool(sum(line.get("totals_of") or 1 for line in lines) >= row["planned_rounds"])
    totals = Counter[int]()
    for line in lines:
        totals.update(dict(zip(line.get("seats") or seated, line["points"] or (), strict=False)))
    return any(totals[seat] >= row["until"] for seat in seated)


def _as_parts(sheet: Sheet, first: Row) -> Row:
    """The sheet as a sync reads it. `first` has the old parts of its first session."""
    row, gone = sheet.row, ("round ", "penalty ", "totals", "continues_id")
    parts = {name: its for name, its in first.items() if not name.startswith(gone)}
    parts |= {
        "players": sheet.players,
        "seated": row["seated"],
        "length": {"planned_rounds": row["planned_rounds"], "until": row["until"]},
        "ending": _ending(sheet),
        "cut_short_from": row["cut_short_from"],
        "touched_at": row["touched_at"],
        "imported": _imported(sheet) or None,
    }
    for line in sheet.lines:
        parts[f"round {line['number']}"] = {k: its for k, its in line.items() if k != "number"}
    empty = replace(sheet, penalties=[])
    for one in sheet.penalties:
        parts[empty.next_penalty(one["player_id"], one["points"])] = {"reason": one["reason"]}
        empty.penalties.append(one)
    return {
        name: json.loads(json.dumps(v, default=_iso)) for name, v in parts.items() if v is not None
    }


def _iso(moment: dt.datetime) -> str:
    return moment.replace(tzinfo=dt.UTC).isoformat()


def _disputed(ours: Sheet, theirs: Sheet, old: dict[str, set[str]]) -> set[str]:
    """The new parts that hold what was in dispute."""
    found = {name for name in old.get(ours.parts[0].uid, ()) if name not in ("totals", "exists")}
    whole = any(names & {"exists", "totals", "players"} for names in old.values())
    here, there = _as_parts(ours, {}), _as_parts(theirs, {})
    return found | {
        name
        for name in {*here, *there} - {"imported"}
        if here.get(name) != there.get(name) and (whole or theirs.stamps[name] - ours.stamps[name])
    }


# The schema.


def _last_id(table: str) -> int:
    query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    if op.get_bind().dialect.name != "sqlite":
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id')::regclass)"
    return int(op.get_bind().scalar(sa.text(query), {"table": table}) or 0)


def _set_last_id(table: str, last: int) -> None:
    statements = ["SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"]
    if op.get_bind().dialect.name == "sqlite":
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence (name, seq) VALUES (:table, :last)",
        ]
    for statement in statements if last else ():
        op.get_bind().execute(sa.text(statement), {"table": table, "last": last})


def _drop_old_columns() -> None:
    # SQLite copies these tables, and would forget the ids of rows that were deleted.
    last_ids = {table: _last_id(table) for table in ("sessions", "leagues")}
    op.drop_table("waiting_penalties")
    with op.batch_alter_table("sessions", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.drop_index(op.f("ix_sessions_continues_id"))
        table.drop_constraint(op.f("fk_sessions_continues_id"), type_="foreignkey")
        for column in GONE_COLUMNS:
            table.drop_column(column)
        table.alter_column("seated", existing_type=JSON, nullable=False)
    with op.batch_alter_table("leagues", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.drop_column("counts_parts")
    with op.batch_alter_table("rounds") as table:
        table.alter_column("seats", existing_type=JSON, nullable=False)
    with op.batch_alter_table("imported_sessions") as table:
        table.drop_column("rounds")
        table.drop_column("bare_totals")
        table.alter_column("lines", existing_type=JSON, nullable=False)
    for name, last in last_ids.items():
        _set_last_id(name, last)


def _empty_results() -> None:
    """The program works them out again, once every migration has run."""
    op.drop_table("results")
    required: dict[Any, str] = {
        sa.Integer(): "table_size rounds points penalty par places_top places_bottom rated_rounds",
        sa.Boolean(): "finished win",
        sa.BigInteger(): "standard",
        sa.Double(): "rating_before expected rating variance",
    }
    op.create_table(
        "results",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=False),
        *(
            sa.Column(n, kind, nullable=False)
            for kind, its in required.items()
            for n in its.split()
        ),
        sa.Column("place", sa.Integer()),
        sa.Column("runs", JSON),
        sa.Column("turn", sa.BigInteger(), nullable=False, server_default="0"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_results_player_id")),
        sa.PrimaryKeyConstraint("player_id", "date", "session_id", name=op.f("pk_results")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_results_date_session_id"), "results", ["date", "session_id"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER TABLE results SET (fillfactor = 45)")  # As migration 0010 explains.
