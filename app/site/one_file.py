"""The site as one HTML file, which holds every page and every script."""

import re
from base64 import b64encode
from html import escape
from pathlib import Path
from urllib.parse import quote

from app.joining import FOLDER
from app.site.contents import Contents, policy_tag
from app.site.packages import SiteError
from app.site.pages import json_tag, rendered

_DOCTYPE = "<!doctype html>\n"
_START = f"{_DOCTYPE}<!-- Perceptron Playground as one file -->\n"
# Within a script, these would end it or hide its end. They occur only in strings and patterns.
_MARKUP = re.compile(r"<(?=/script|!--)", re.IGNORECASE)


def refuse_other_file(out: Path) -> None:
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise SiteError("With --one-file, name a file that ends in .html, such as playground.html.")
    if out.exists() and out.stat().st_size:
        with out.open("rb") as file:
            if file.read(len(_START)) != _START.encode():
                raise SiteError(f"{out} is not an earlier playground, so it is left alone. Name a new file.")


def file_of(contents: Contents) -> bytes:
    logo = "data:image/svg+xml;base64," + b64encode((FOLDER / "logo.svg").read_bytes()).decode()
    pages = rendered(
        contents.course, "file", lambda name: "?" + f"page={quote(name)}" * (name != "index"), logo
    )
    home = pages.pop("index")
    held = {
        "pages": {
            name: {
                "html": page.html.replace("<!--files-->", contents.site_tag(page, None), 1),
                "sheet": str(page.sheets),
            }
            for name, page in pages.items()
        },
        "sheets": {str(page.sheets): contents.sheet(page) for page in pages.values()},
    }
    texts = contents.bundle["choose_page"], contents.bundle["inline"], *contents.scripts.values()
    scripts = [_MARKUP.sub(r"\\x3c", text) for text in texts]
    choose_page, inline, *files = (f"<script>{script}</script>" for script in scripts)
    styles = f"<style>{contents.sheet(home)}</style>"
    head = policy_tag("", scripts), choose_page, styles, contents.site_tag(home, None)
    licences = f'<template id="licences">{escape(contents.licences, quote=False)}</template>'
    tail = json_tag("pages", held), choose_page, *files, licences, "</body>"
    page = home.html.replace("<!--files-->", "\n".join(head), 1).replace("<!--inline-->", inline, 1)
    page = page.removeprefix(_DOCTYPE).replace("</body>", "\n".join(tail), 1)
    return (_START + page).encode()
