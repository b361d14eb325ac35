"""How to play one set-up: the ruleset's paragraphs, with what its variants make of them."""

from tablegame._core.moment import just_dealt
from tablegame._core.rules import Rules
from tablegame._model.declarations import RuleDeclaration, title_of
from tablegame._model.paragraphs import Paragraph
from tablegame._play.card_game import CardGame
from tablegame._play.card_state import limit_of
from tablegame._plugins import hookspecs
from tablegame._show.narration import as_sentence
from tablegame._words.messages import Translator


def how_to_play(rules: Rules, say: Translator) -> list[dict[str, str]]:
    """One paragraph per topic. Plugins see a freshly dealt game, so no real secret can show."""
    said = _said_by_each(rules, say)
    silent = [plugin for plugin in rules.plugins if plugin not in said]
    changes = [one for variant in rules.variants for one in said.get(variant, ()) if one.replaces]
    replaced = {one.topic for one in changes if one.replaces is True}
    named = {
        (one.topic, one.name) for one in said.get(rules.ruleset, ()) if one.topic not in replaced
    }
    in_place = [one for one in changes if (one.topic, one.replaces) in named]
    topics: list[str] = []
    titles: dict[str, str] = {}
    texts: dict[str, list[str]] = {}
    for plugin in rules.plugins:
        for one in said.get(plugin) or [_summary(plugin, say)]:
            if one.topic not in topics:
                place = topics.index(one.after) + 1 if one.after in topics else len(topics)
                topics.insert(place, one.topic)
                titles[one.topic], texts[one.topic] = one.title or title_of(plugin, say), []
            if plugin is not rules.ruleset:
                texts[one.topic] += [] if one in in_place else [one.text]
            elif one.topic not in replaced:
                instead = [
                    c.text for c in in_place if (c.topic, c.replaces) == (one.topic, one.name)
                ]
                line_break = "\n" if one.text.startswith("\n") else ""
                texts[one.topic] += [line_break + text for text in instead] or [one.text]
    for one in (one for one in said.get(rules.ruleset, ()) if one.rests_on):
        changers = {name for hook in one.rests_on for name in rules.setup.changed_by(hook)}
        names = [say("“{title}”", title=title_of(p, say)) for p in silent if p.name in changers]
        if names:
            warning = say("This may differ under {names:and}: see below.", names=names)
            texts[one.topic].append(warning)
    return [
        {"topic": topic, "title": titles[topic], "text": _joined(texts[topic])}
        for topic in topics
        if any(texts[topic])
    ]


def _joined(texts: list[str]) -> str:
    """A text that starts with a line break needs no space before it."""
    return " ".join(filter(None, texts)).replace(" \n", "\n").strip()


def _said_by_each(rules: Rules, say: Translator) -> dict[RuleDeclaration, list[Paragraph]]:
    plugins = {plugin.name: plugin for plugin in rules.plugins}
    said: dict[RuleDeclaration, list[Paragraph]] = {}
    with rules.blaming():
        dealt = rules.kept(just_dealt)
        for name, explain in rules.calls.answerers(hookspecs.how_to_play):
            if paragraphs := explain(rules.setup, dealt, say):
                said.setdefault(plugins[name], []).extend(paragraphs)
    if isinstance(game := rules.ruleset, CardGame) and game not in said:
        with rules.blaming():
            said[game] = _of_a_card_game(rules, game, say)
    return said


def _of_a_card_game(rules: Rules, game: CardGame, say: Translator) -> list[Paragraph]:
    """Its own `rules`, and what its declaration says of the end."""
    options = {option.name: value for option, value in rules.option_values()}
    own = [say(text, **options) for text in game.paragraphs] or [_summary(game, say).text]
    end = [say("The lowest total wins.") if game.lowest_wins else say("The highest total wins.")]
    if any(map(rules.is_answered, ("merit", "scores"))):
        end = []
    if (limit := limit_of(rules.setup)) and not rules.is_answered(hookspecs.match_over):
        end.insert(0, say("The match ends when a total reaches {limit}.", limit=limit))
    return [
        *(
            Paragraph("rules", f"\n{text}", title=say("How to play"), name=str(number))
            for number, text in enumerate(own, 1)
        ),
        Paragraph("end", " ".join(end) if limit or game.lowest_wins else "", title=say("The end")),
    ]


def _summary(plugin: RuleDeclaration, say: Translator) -> Paragraph:
    text = say(plugin.summary) or say("Its author hasn't described it")
    return Paragraph(plugin.name, as_sentence(text))
