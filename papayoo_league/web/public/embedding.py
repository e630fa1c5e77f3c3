"""A table in a frame on another site: its height, its HTML, and its answer to oEmbed."""

import math

from markupsafe import Markup

from papayoo_league.presentation import phrases
from papayoo_league.web.rendering import Page

USUAL_WIDTH, NARROWEST = 600, 340
MOST_ROWS = 20
"""A longer table scrolls within its frame, as one does that grows later."""

# In pixels, as `embed.css` sets them. The legend takes more lines in a narrower frame.
_AROUND, _ROW, _LINE, _LEGEND_LENGTH = 125, 40, 18, 1700


def height(page: Page, width: int) -> int:
    table = page.facts["standings"]
    lines = table.lines[: page.facts["top"] or MOST_ROWS] if table else ()
    remarks = sum(any(phrases.remarks(line, table.scoring)) for line in lines)
    legend = math.ceil(_LEGEND_LENGTH / max(width, NARROWEST))
    return _AROUND + _ROW * max(len(lines), 3) + _LINE * (remarks + legend)


def iframe(address: str, title: str, width: int | str, tall: int) -> str:
    tag = Markup('<iframe src="{}" title="{}" width="{}" height="{}"></iframe>')
    return str(tag.format(address, title, width, tall))


def oembed(
    page: Page, address: str, club: str, widest: int | None, tallest: int | None
) -> dict[str, object]:
    width = widest or USUAL_WIDTH
    tall = min(filter(None, (height(page, width), tallest)))
    return {
        "version": "1.0",
        "type": "rich",
        "title": page.title,
        "provider_name": club,
        "width": width,
        "height": tall,
        "html": iframe(address, page.title, width, tall),
    }
