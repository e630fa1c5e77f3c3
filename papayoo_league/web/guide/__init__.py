"""The organiser's guide, from a Markdown file and a folder of screenshots for each language.

It reads nothing from the club, which may be private, lost or not yet made.
"""

import struct
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, current_app, send_from_directory
from markupsafe import Markup

from papayoo_league.i18n import _, language
from papayoo_league.web import first_run, responses
from papayoo_league.web.rendering import Page

FOLDER = Path(__file__).parent
# At full size, a picture of a form is taken for the form.
_SCALE = 0.68

blueprint = Blueprint("guide", __name__)


@blueprint.get("/guide")
def show() -> Response:
    facts = {
        "text": _as_html(language()),
        "setting_up": first_run.pending() and not current_app.config.get(responses.SAMPLE),
    }
    return responses.html(Page("guide.html", _("Guide"), facts))


@blueprint.get("/static/guide/<path:name>.png")
def screenshot(name: str) -> Response:
    return send_from_directory(FOLDER, f"{name}.png", mimetype="image/png")


@cache
def _as_html(code: str) -> Markup:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt().enable("table")
    tokens = markdown.parse((FOLDER / f"{code}.md").read_text("utf-8"))
    for image in (one for token in tokens for one in token.children or () if one.type == "image"):
        name = str(image.attrs["src"])
        # With its size from the PNG's header, a section stays in view while the images load.
        size = struct.unpack_from(">II", (FOLDER / name).read_bytes(), 16)
        width, height = (round(pixels * _SCALE) for pixels in size)
        image.attrs.update(src=f"static/guide/{name}", width=width, height=height)
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))
