"""Write each language's .po and .mo, and list what is left to translate."""

from papayoo_league.i18n import catalogues

for code in catalogues.TRANSLATED:
    catalogue, po = catalogues.updated(code), catalogues.path(code, ".po")
    po.parent.mkdir(parents=True, exist_ok=True)
    po.write_bytes(catalogues.as_po(catalogue))
    catalogues.path(code, ".mo").write_bytes(catalogues.as_mo(catalogue))
    for message in catalogues.untranslated(catalogue):
        print(f"To translate in {po.relative_to(catalogues.PROJECT)}: {message.id!r}")
