"""Writing to the terminal. Results go to stdout, and everything else to stderr."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO

import click

from . import streams, waiting

Row = Sequence[object]


def show(lines: Iterable[str]) -> None:
    _echo(_wrapped(lines, sys.stdout) + "\n", sys.stdout)


def show_json(document: Mapping[str, object]) -> None:
    _echo(_as_json(document, indent=2) + "\n", sys.stdout)


def show_json_list(parts: Iterable[Sequence[object]]) -> None:
    """A list's document, as its parts come, with an item a line."""
    _echo('{"items": [', sys.stdout)
    for number, items in enumerate(filter(None, parts)):
        _echo("," * bool(number) + ",".join(f"\n  {_as_json(one)}" for one in items), sys.stdout)
    _echo('\n], "next": null}\n', sys.stdout)


def _as_json(value: object, indent: int | None = None) -> str:
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    return json.dumps(value, indent=indent, ensure_ascii=not is_utf8)


def show_bytes(data: bytes) -> None:
    _echo(data, sys.stdout)


def tell(*lines: str, end: str = "\n") -> None:
    if lines:
        _echo(_wrapped(lines, sys.stderr) + end, sys.stderr)


def _echo(text: str | bytes, stream: TextIO) -> None:
    colour = False if streams.prints_raw_codes(stream) else None
    with waiting.aside():
        click.echo(text, err=stream is sys.stderr, nl=False, color=colour)


def _wrapped(lines: Iterable[str], stream: TextIO) -> str:
    """On a terminal, sentences break between words. Lines of columns are left whole."""
    if not streams.is_terminal(stream):
        return "\n".join(lines)
    width = shutil.get_terminal_size().columns - 1
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)

    def folded(line: str) -> str:
        words = line.lstrip(" -")
        wrapper.subsequent_indent = " " * (len(line) - len(words))
        is_prose = "  " not in words and "\x1b" not in line and "▄" not in line
        return wrapper.fill(line) if is_prose and words and len(line) > width else line

    return "\n".join(map(folded, lines))


def black_on_white(blocks: Iterable[str]) -> list[str]:
    """Lines of half blocks, as a camera needs them."""
    if streams.prints_raw_codes(sys.stdout) or streams.prints_raw_codes(sys.stderr):
        # Such a console writes light on dark, so it is the white that has to be drawn.
        return [line.translate(str.maketrans(" ▀▄█", "█▄▀ ")) for line in blocks]
    return [click.style(line, fg="black", bg="bright_white") for line in blocks]


def bold(text: str) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, bold=True)


def table(header: Row, rows: Sequence[Row], align: str, footer: Sequence[Row] = ()) -> list[str]:
    """Lines of columns, each aligned `<` or `>`. Nothing is cut short, and no text is markup.

    A column that is empty in every row is left out.
    """
    cells = [
        ["" if cell is None else str(cell) for cell in row] for row in (header, *rows, *footer)
    ]
    used = [i for i in range(len(header)) if not rows or any(row[i] for row in cells[1:])]
    widths = {i: max(_width(row[i]) for row in cells) for i in used}

    def line(row: Sequence[str]) -> str:
        gaps = {i: " " * (widths[i] - _width(row[i])) for i in used}
        padded = (row[i] + gaps[i] if align[i] == "<" else gaps[i] + row[i] for i in used)
        return "  ".join(padded).rstrip()

    head, *body = map(line, cells)
    rule = "-" * (sum(widths.values()) + 2 * len(used) - 2)
    foot = [rule, *map(bold, body[len(rows) :])] if footer and rows else body[len(rows) :]
    return [bold(head), rule, *body[: len(rows)], *foot]


def facts(pairs: Sequence[tuple[str, object]]) -> list[str]:
    """Labels and their values, in two columns. A value of None is left out."""
    shown = [(label, value) for label, value in pairs if value is not None]
    width = max(len(label) for label, _value in shown)
    return [f"{label:<{width}}  {value}" for label, value in shown]


def _width(text: str) -> int:
    # Up to the combining marks every character is one cell wide, which spares a slow import.
    if max(text, default="") < "\u0300":
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))
