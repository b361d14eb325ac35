"""A page with a chart of each difference, and a line in it for each set-up. It needs no script."""

from collections.abc import Mapping
from html import escape

from tablegame._show import assets
from tablegame._studies.comparison.differences import TITLES, Comparison, Difference, figure
from tablegame._words.wording import printable

_OPENING = """<h1>{title}</h1>
<p class="faint">{games} deals at each table, seed {seed}. A dot is the difference from the base,
and its bar is the 95% interval. A bar that crosses the line shows no difference.</p>"""


def write_page(title: str, comparisons: Mapping[str, Comparison]) -> str:
    """The page for some set-ups, each by its label."""
    first = next(iter(comparisons.values()))
    charts = (
        _chart(name, {label: one.rows[name] for label, one in comparisons.items()})
        for name in first.rows
    )
    title = escape(printable(title))
    style = assets.files("tablegame._show")["page.css"]
    style += assets.files("tablegame._studies.comparison")["comparison.css"]
    opening = _OPENING.format(title=title, games=first.games, seed=first.seed)
    return assets.page(title, style, "\n".join([opening, *charts]))


def _chart(name: str, rows: Mapping[str, Difference]) -> str:
    ends = [abs(end) for row in rows.values() for end in (row.low, row.high) if end]
    reach, base = max(ends, default=1), next(iter(rows.values())).base
    lines = "".join(
        f"<b>{escape(printable(label))}</b>{_bar(name, row, reach)}<p>{row.sentence}</p>"
        for label, row in rows.items()
    )
    at_the_base = "" if base is None else f" <small>base: {figure(name, base)}</small>"
    return f'<section class="panel"><h2>{TITLES[name]}{at_the_base}</h2>{lines}</section>'


def _bar(name: str, row: Difference, reach: float) -> str:
    if row.difference is None or row.low is None or row.high is None:
        return ""
    numbers = row.difference, row.low, row.high
    dot, left, right = (f"{0.5 + 0.48 * number / reach:.1%}" for number in numbers)
    words = "{} ({} to {})".format(*(figure(name, one, is_a_difference=True) for one in numbers))
    return (
        f'<span>{words}</span><svg class="{"found" if row.low * row.high > 0 else "faint"}"'
        f' role="img" aria-label="{words}"><line class="zero" x1="50%" x2="50%" y2="100%"/>'
        f'<line x1="{left}" x2="{right}" y1="50%" y2="50%"/><circle cx="{dot}" cy="50%" r="6"/>'
        "</svg>"
    )
