"""No style sheet, script or template needs more than iOS 14.0 and its Android peers have."""

import pytest

from papayoo_league.presentation import printing
from tests.old_phones.sources import in_page, in_script, in_style, names_made_by
from tests.support.commands import PROJECT

# A browser that lacks one of these ignores it, and the page works and reads the same.
HARMLESS = {
    *("accent-color", "color-scheme", "forced-colors", "prefers-color-scheme", ":focus-visible"),
    *("text-decoration-thickness", "text-underline-offset", "text-wrap", "break-after.avoid"),
    *("scroll-margin-top", "autofocus", "enterkeyhint", "autocapitalize"),
    *("overscroll-behavior-y", "cursor", "font-family.system-ui"),
    "wakeLock",  # The projector asks for it only where it is there.
    *("@page", "print"),  # Printing is done from the laptop.
}
SCRIPTS = sorted((PROJECT / "papayoo_league").rglob("*.js"))
SOURCES = [
    path
    for folder in ("papayoo_league", "docs/examples")
    for path in sorted((PROJECT / folder).rglob("*"))
    if path.suffix in (".css", ".js", ".html")
]


def test_nothing_is_needed_that_old_phones_lack():
    ours = set().union(*(names_made_by(path.read_text("utf-8")) for path in SCRIPTS))
    readers = {".css": in_style, ".html": in_page, ".js": lambda text: in_script(text, ours)}
    assert {path.suffix for path in SOURCES} == readers.keys()
    found = {path.name: set() for path in SOURCES} | {"printing": set(in_script(printing.SCRIPT))}
    for path in SOURCES:
        found[path.name].update(readers[path.suffix](path.read_text("utf-8")))
    needed = [f"{name}: {one}" for name, used in found.items() for one in sorted(used - HARMLESS)]
    assert not needed, "\n".join(needed)


@pytest.mark.parametrize(
    ("read", "source", "lacked"),
    [
        (in_style, "@media (width < 40rem) { a { color: red } }", "a range in a media query"),
        (in_style, "@media print { a:has(b) { color: red } }", ":has"),
        (in_style, "a :is(b, i) { color: red }", ":is"),
        (in_style, "a:hover, a:focus-visible { color: red }", ":focus-visible in a list"),
        (in_style, "a:not(.b, .c) { color: red }", "several selectors in :not()"),
        (in_style, "a { display: flex; gap: 0 }", "gap, in a rule that does not say display: grid"),
        (in_style, "a { display: flex; align-items: end }", "end for flex-end"),
        (in_style, "a { inset: 0 }", "inset"),
        (in_style, "a { padding-block: 0 }", "padding-block"),
        (in_style, "a { user-select: none }", "user-select"),
        (in_style, "a { overflow-wrap: anywhere }", "overflow-wrap.anywhere"),
        (in_style, "a { height: calc(100dvh - 1em) }", "dvh"),
        (in_style, "a { color: color-mix(in srgb, red, blue) }", "color-mix"),
        (in_style, "a { b { color: red } }", "a nested rule"),
        (in_style, "@layer base { a { color: red } }", "@layer"),
        (in_script, "form.requestSubmit()", "requestSubmit"),
        (in_script, "holder?.replaceChildren()", "replaceChildren"),
        (in_script, "AbortSignal.timeout?.(1)", "AbortSignal.timeout"),
        (in_script, "structuredClone(hand)", "structuredClone"),
        (in_script, "left ||= 1", "||="),
        (in_script, "/(?<=p)1/.test(word)", "(?<="),
        (in_script, "document.querySelector('p:has(b)')", ":has"),
        (in_page, "<dialog></dialog>", "<dialog>"),
        (in_page, "<p{% if shut %} inert{% endif %}>", "inert"),
        (in_page, "<p style='aspect-ratio: 1'>", "aspect-ratio"),
        (in_page, "<script>const hand = { at: 1 }; [hand.at].at(-1)</script>", "at"),
    ],
)
def test_what_they_lack_is_found(read, source, lacked):
    assert list(read(source)) == [lacked]
