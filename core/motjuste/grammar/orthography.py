"""Adapt a rewrite to the way its sentence is typed: capitals, hyphens and inclusive endings."""

import re
from collections.abc import Callable
from typing import NamedTuple

from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.sentence import TargetSentence
from motjuste.lexicon.forms import Morph, Tense
from motjuste.text.edits import Edit
from motjuste.text.inclusive import build_inclusive_form
from motjuste.text.letters import copy_case, fold_word

_LATER_CAPITALISED_WORD = re.compile(r"(?<=[ '’-])[A-ZÀ-Ý]\w+")
_DEMONYM_SUFFIX = re.compile(r"(?:[ié]en|ais|ois|ain|and|ol)(?:n?e)?s?$")
_HYPHEN = re.compile(r"(?<=\w)[-\u2010\u2011](?=\w)")


class Rewrite(NamedTuple):
    """The substitute as it appears in the sentence, and all the edits that insert it."""

    form: str
    edits: tuple[Edit, ...]

    def map_text(self, function: Callable[[str], str]) -> "Rewrite":
        """Apply `function` to the form and to the text of each edit."""
        edits = tuple(Edit(edit.start, edit.end, function(edit.text)) for edit in self.edits)
        return Rewrite(function(self.form), edits)


def restore_proper_nouns(rewrite: Rewrite, lemma: str) -> Rewrite:
    """Keep the capitals that `lemma` has after its first word: "de France", "grâce à Dieu"."""
    if lemma.isupper() or not (capitalised_words := _LATER_CAPITALISED_WORD.findall(lemma)):
        return rewrite
    name_by_folded_form = {fold_word(name): name for name in capitalised_words}
    return rewrite.map_text(
        lambda text: re.sub(r"\w+", lambda m: name_by_folded_form.get(m[0], m[0]), text)
    )


def remove_demonym_capital(rewrite: Rewrite, sentence: TargetSentence) -> Rewrite:
    """Lowercase a common noun that replaces a demonym: "habitants de Paris" for "Parisiens"."""
    index = sentence.target_index
    is_mid_sentence = sentence.pos[index - 1] in ("DET", "ADP", "ADJ", "NUM")
    is_demonym = sentence.pos[index] == "NOUN" and _DEMONYM_SUFFIX.search(sentence.words[index])
    if not (is_mid_sentence and is_demonym and sentence.get_source_text(index).istitle()):
        return rewrite
    # A demonym is also an adjective, and so is a substitute that keeps the capital.
    if not _is_adjective(sentence, sentence.words[index]) or _is_adjective(sentence, rewrite.form):
        return rewrite
    word = rewrite.form.split()[0]
    return rewrite.map_text(lambda text: text.replace(word, word.lower()))


def _is_adjective(sentence: TargetSentence, form: str) -> bool:
    return any(entry.pos == "ADJ" for entry in sentence.forms.get_readings(fold_word(form)))


def restore_hyphens(rewrite: Rewrite, sentence: TargetSentence) -> Rewrite:
    """Use the sentence's own hyphen, such as a no-break one."""
    start, end = sentence.tokens[0].start, sentence.tokens[sentence.length - 1].end
    hyphen = _HYPHEN.search(sentence.text, start, end)
    if not hyphen or hyphen[0] == "-":
        return rewrite
    return rewrite.map_text(lambda text: text.replace("-", hyphen[0]))


def restore_inclusive_ending(
    rewrite: Rewrite, sentence: TargetSentence, substitute: Lexeme
) -> Rewrite:
    """Give an inclusive ending to the substitute of a word that has one: "apprenant·es"."""
    source_text = sentence.get_source_text(sentence.target_index)
    if source_text.isalpha() or not substitute.pos:
        return rewrite
    tense = Tense.PAST_PARTICIPLE if substitute.pos == "VERB" else ""
    masculine, feminine, plural = (
        substitute.inflect_head(sentence.forms, Morph(tense, "", gender, number))
        for gender, number in ("ms", "fs", "mp")
    )
    inclusive_form = (
        masculine and feminine and build_inclusive_form(masculine.form, feminine.form, source_text)
    )
    if not masculine or not inclusive_form:
        return rewrite
    pattern = re.compile(rf"\b(?:{(plural or masculine).form}|{masculine.form})\b", re.IGNORECASE)
    return rewrite.map_text(
        lambda text: pattern.sub(lambda m: copy_case(m[0], inclusive_form), text)
    )
