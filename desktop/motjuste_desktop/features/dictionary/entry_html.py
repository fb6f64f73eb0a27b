"""Render a lookup as HTML in which each French word is a link. All text is escaped."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from urllib.parse import quote

from PySide6.QtCore import QUrl
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from motjuste.lookup.entries import DictionaryEntry, EntrySense, EntrySubstitute, LookupResult
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.display_names import get_pos_label, get_register_label

_WORD_OR_SEPARATOR = re.compile(r"([^\W\d_]+(?:-[^\W\d_]+)*)|[\W\d_]+")
_STYLESHEET = """
    a {{ color: {text}; text-decoration: none; }}
    a.term {{ color: {link}; }}
    .muted {{ color: {muted}; }}
    p {{ margin-top: 2px; margin-bottom: 2px; }}
    p.section {{ margin-top: 12px; }}
    p.detail {{ margin-left: 16px; }}
    h2 {{ margin-top: 14px; margin-bottom: 0; }}
"""


def render_result(result: LookupResult) -> str:
    """Return the HTML document of `result`, in the application's colours."""
    palette, roles = QApplication.palette(), QPalette.ColorRole
    stylesheet = _STYLESHEET.format(
        text=palette.color(roles.Text).name(),
        link=palette.color(roles.Link).name(),
        muted=palette.color(roles.PlaceholderText).name(),
    )
    blocks = [block for entry in result.entries for block in _render_entry(entry)]
    if not blocks:
        blocks = [f"<p>{escape(tr('No entry for “{word}”.', word=result.word))}</p>"]
        blocks += _render_word_list(tr("Did you mean"), result.corrections)
    return f"<html><head><style>{stylesheet}</style></head><body>{''.join(blocks)}</body></html>"


def get_linked_word(url: QUrl) -> str:
    """Return the word to which a link of `render_result` leads."""
    return url.path()


def _render_entry(entry: DictionaryEntry) -> Iterator[str]:
    yield f"<h2>{_render_text(entry.lemma)}</h2><p>{_render_note(_describe_class(entry))}</p>"
    for number, sense in enumerate(entry.senses, 1):
        yield from _render_sense(number, sense)
    yield from _render_word_list(tr("Synonyms"), entry.synonyms)
    yield from _render_word_list(tr("Antonyms"), entry.antonyms)
    yield from _render_word_list(tr("Expressions"), entry.expressions)
    if len(entry.forms) > 1:
        title = tr("Conjugation") if entry.pos == "VERB" else tr("Inflection")
        yield f'<p class="section"><b>{escape(title)}</b></p>'
        for tense, forms in groupby(entry.forms, lambda form: form.tense):
            label = _render_note(_get_tense_label(tense)) + "<br>" if entry.pos == "VERB" else ""
            yield f"<p>{label}{', '.join(_render_link(form.form) for form in forms)}</p>"


def _render_sense(number: int, sense: EntrySense) -> Iterator[str]:
    heading = f"<b>{number}. {_render_prose(sense.gloss)}</b>{_render_register(sense.label)}"
    yield f'<p class="section">{heading}</p>'
    example = sense.example.replace("[", "").replace("]", "")
    collocates = ", ".join(map(_render_link, sense.collocates))
    details = (
        sense.construction and _render_note(sense.construction),
        ", ".join(map(_render_substitute, sense.substitutes)),
        f"<i>{_render_prose(example)}</i>",
        collocates and f"{_render_note(tr('Often with:'))} {collocates}",
    )
    yield from (f'<p class="detail">{detail}</p>' for detail in details if detail)


def _render_substitute(substitute: EntrySubstitute) -> str:
    preposition = substitute.preposition and f" {_render_text(substitute.preposition)}"
    return _render_link(substitute.lemma, "term") + preposition + _render_register(substitute.label)


def _render_word_list(title: str, words: Iterable[str]) -> Iterator[str]:
    if links := ", ".join(_render_link(word, "term") for word in words):
        yield f'<p class="section"><b>{escape(title)}</b></p><p>{links}</p>'


def _render_prose(text: str) -> str:
    matches = _WORD_OR_SEPARATOR.finditer(text)
    return "".join((_render_link if match[1] else _render_text)(match[0]) for match in matches)


def _render_link(word: str, css_class: str = "") -> str:
    return f'<a class="{css_class}" href="word:{quote(word, safe="")}">{_render_text(word)}</a>'


def _render_register(label: str) -> str:
    return label and " " + _render_note(f"({get_register_label(label)})")


def _render_note(text: str) -> str:
    return f'<span class="muted">{_render_text(text)}</span>'


def _render_text(text: str) -> str:
    return escape(text.replace("'", "’"))


def _describe_class(entry: DictionaryEntry) -> str:
    genders = {form.gender for form in entry.forms}
    if entry.pos == "NOUN" and genders in ({"m"}, {"f"}):
        return tr("masculine noun") if genders == {"m"} else tr("feminine noun")
    return get_pos_label("SCONJ" if entry.pos == "CONJ" else entry.pos)


def _get_tense_label(tense: str) -> str:
    return {
        "present": tr("present"),
        "imperfect": tr("imperfect"),
        "simple_past": tr("simple past"),
        "future": tr("future"),
        "conditional": tr("conditional"),
        "present_subjunctive": tr("present subjunctive"),
        "imperfect_subjunctive": tr("imperfect subjunctive"),
        "imperative": tr("imperative"),
        "infinitive": tr("infinitive"),
        "present_participle": tr("present participle"),
        "past_participle": tr("past participle"),
    }.get(tense, "")
