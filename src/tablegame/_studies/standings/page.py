"""One page of standings to send round. It holds all three languages, and needs no script."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from tablegame._show import assets
from tablegame._studies.dates import in_words
from tablegame._studies.standings.chart import COLOURS, Chart
from tablegame._studies.standings.ratings import START, Stage
from tablegame._studies.standings.tables import Line, Standings
from tablegame._words.catalogues import ENGINE
from tablegame._words.messages import Translator, called
from tablegame._words.wording import folded, printable

_LANGUAGES = {"en": "English", "fr": "Français", "nl": "Nederlands"}
_BROWSERS_LANGUAGE = """
const choices = navigator.languages.map((tag) => document.getElementById(tag.slice(0, 2)));
(choices.find(Boolean) ?? {}).checked = true;
"""


def write_page(season: Sequence[Standings], not_counted: int, language: str | None) -> str:
    """The page. It opens in `language`, or else in the reader's own if scripts may run."""
    script, opening = "" if language else _BROWSERS_LANGUAGE, language or "en"
    writers = {one: _Writer(one) for one in _LANGUAGES}
    choices = (
        f'<input type="radio" name="language" id="{one}"{" checked" * (one == opening)}>'
        f'<label for="{one}" lang="{one}">{name}</label>'
        for one, name in _LANGUAGES.items()
    )
    versions = (
        f'<main lang="{one}">{"".join(writer.season(season, not_counted))}</main>'
        for one, writer in writers.items()
    )
    style = assets.files("tablegame._show")["page.css"]
    style += assets.files("tablegame._studies.standings")["season.css"]
    body = "\n".join(["".join(choices), *versions])
    return assets.page(writers[opening].say("Standings"), style, body, script, opening)


class _Writer:
    """Writes the page in one language. Users' text enters only through `_text`."""

    def __init__(self, language: str) -> None:
        self._language = language
        self.say = Translator(language, (ENGINE,))

    def season(self, season: Sequence[Standings], not_counted: int) -> Iterator[str]:
        say = self.say
        yield f"<h1>{say('Standings')}</h1>"
        if len(season) > 1:
            links = (
                f'<a class="button" href="#{self._id(s)}">{self._title(s)}</a>' for s in season
            )
            yield f'<nav class="row">{"".join(links)}</nav>'
        for standings in season:
            yield f'<section id="{self._id(standings)}">{"".join(self._game(standings))}</section>'
        notes = [
            say("Players are listed by wins, and then by the share of opponents beaten."),
            say(
                "A rating starts at {start}. It rises more for beating strong opponents, and"
                " less with a strong partner. After ± comes its uncertainty, which shrinks with"
                " play.",
                start=round(START),
            ),
        ]
        notes = notes if season else [say("No games were counted.")]
        if not_counted:
            notes.append(say("Records not counted: {count}.", count=not_counted))
        yield from (f'<p class="faint">{note}</p>' for note in notes)

    def _game(self, standings: Standings) -> Iterator[str]:
        say, lines = self.say, standings.lines
        days = (in_words(day, self._language).replace(" ", "\xa0") for day in standings.days or ())
        games = say("{count} {count:game|games}", count=standings.stages[-1].games)
        facts = " · ".join(filter(None, [games, " – ".join(dict.fromkeys(days))]))
        yield f'<h2>{self._title(standings)}</h2><p class="faint">{facts}</p>'
        headings = say("Player"), say("Games"), say("Wins"), say("Beaten"), say("Rating")
        yield _table(headings, self._league(lines), "league panel")
        title = say("Ratings through the season")
        chart = Chart(standings.stages, self._stage, title)
        best = [one.name for one in sorted(lines, key=lambda one: -one.rating.value)]
        keys = [(f"c{place}", self._name(name)) for place, name in enumerate(best[:COLOURS])]
        keys += [("rest", say("the others"))] if best[COLOURS:] else []
        yield f'<h3>{title}</h3><figure class="panel">{chart.of_all(best)}<ul class="keys">'
        yield from (f'<li class="{colour}">{name}' for colour, name in keys)
        yield f'</ul></figure><h3>{say("Player by player")}</h3><div class="row">'
        for line in sorted(lines, key=lambda one: folded(one.name)):
            yield f'<details class="panel">{"".join(self._player(line, chart))}</details>'
        yield "</div>"

    def _league(self, lines: Sequence[Line]) -> Iterator[Sequence[object]]:
        """Players who are level share a place."""
        places: dict[object, int] = {}
        for place, line in enumerate(lines, 1):
            name = f"<i>{places.setdefault(line.merit, place)}</i>{self._name(line.name)}"
            yield name, line.games, line.wins, self._share(line), self._rating(line)

    def _player(self, line: Line, chart: Chart) -> Iterator[str]:
        say = self.say
        yield f"<summary>{self._name(line.name)}</summary>{chart.of_one(line.name)}"
        against = say("Against"), say("Games"), say("Ahead"), say("Behind"), say("Level")
        together = say("With"), say("Games"), say("Wins")
        for headings, rows in (against, line.opponents()), (together, line.partners()):
            if rows:
                cells = ((self._name(str(name)), *counts) for name, *counts in rows)
                yield _table(headings, cells, "pairs")

    def _stage(self, stage: Stage) -> str:
        if stage.when:
            return in_words(stage.when.first, self._language)
        return self.say("game {number}", number=stage.games)

    def _rating(self, line: Line) -> str:
        value, spread = (f"{number:.1f}" for number in line.rating)
        rating = f"<b>{value}</b> <small>±{spread}</small>"
        return rating if self._language == "en" else rating.replace(".", ",")

    def _share(self, line: Line) -> str:
        return f"{line.beaten:.0%}".replace("%", "\u202f%" if self._language == "fr" else "%")

    def _name(self, name: str) -> str:
        return _text(called(self.say, name))

    def _title(self, standings: Standings) -> str:
        return _text(standings.titles[self._language])

    def _id(self, standings: Standings) -> str:
        return escape(f"{self._language}-{standings.game}")


def _text(text: str) -> str:
    return f"<bdi>{escape(printable(text))}</bdi>"


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]], style: str) -> str:
    """Each row's first cell is its heading. Cells are HTML, and their end tags are optional."""
    head = "".join(f"<th><span>{heading}</span>" for heading in headings)
    body = "".join(
        f"<tr><th>{name}{''.join(f'<td>{cell}' for cell in cells)}" for name, *cells in rows
    )
    return f'<table class="{style}"><thead><tr>{head}<tbody>{body}</table>'
