"""Run by MkDocs: puts the docstrings of the modules that api.md lists at that page's end."""

import re


def public_modules(page):
    return re.findall(r"^\| `(elements_game[\w.]*)` \|", page, re.MULTILINE)


def on_page_markdown(markdown, page, **_):
    if page.file.src_uri != "api.md":
        return markdown
    return "\n\n".join([markdown, *(f"::: {module}" for module in public_modules(markdown))])
