"""A self-contained HTML page: no script, and nothing to fetch."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from indic_exp.reports.tables import Table

#: A plain string is a paragraph, and is escaped. Plots and headings are `Markup`.
Block = str | Markup | Table

_PAGE = Markup("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
{notice}
{body}
</body>
</html>
""")


def page(title: str, blocks: Iterable[Block], notice: str | None = None) -> str:
    style = Markup(Path(__file__).with_name("page.css").read_text(encoding="utf-8"))
    body = Markup("\n").join(
        block if isinstance(block, Markup | Table) else Markup("<p>{}</p>").format(block)
        for block in blocks
    )
    banner = Markup('<p class="notice">{}</p>').format(notice) if notice else ""
    return str(_PAGE.format(title=title, style=style, notice=banner, body=body))


def heading(text: str) -> Markup:
    return Markup("<h2>{}</h2>").format(text)


def side_by_side(*blocks: Markup | Table) -> Markup:
    """In a row where the window is wide enough."""
    cells = Markup().join(Markup("<div>{}</div>").format(block) for block in blocks)
    return Markup('<div class="row">{}</div>').format(cells)


def folded(summary: str, text: str) -> Markup:
    """Preformatted text that a click opens."""
    return Markup("<details><summary>{}</summary><pre>{}</pre></details>").format(summary, text)


def bullets(lines: Iterable[str]) -> Markup:
    return Markup("<ul>{}</ul>").format(Markup().join(map(Markup("<li>{}</li>").format, lines)))


def listed(words: Iterable[str]) -> Markup:
    """With commas between, and in order even if the words are written from the right."""
    return Markup(", ").join(map(Markup("<bdi>{}</bdi>").format, words))
