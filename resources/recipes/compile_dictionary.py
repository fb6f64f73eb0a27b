"""Compile the sense dictionary. usage: compile_dictionary.py (after forms.py)"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from motjuste.grammar.lexemes import guess_lexeme
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import Forms, LexiconEntry, Morph, Tense
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_dictionary import DICTIONARY_DIRECTORY, write_dictionary
from motjuste.substitution.expression_matcher import split_expression
from motjuste.text.letters import fold_word
from sense_dictionary.source import list_source_files, read_source
from sense_dictionary.validation import DictionaryValidator

_IMPERFECT_ENDING = re.compile("ai(s|t|ent)$")


def generate_obsolete_forms(forms: Forms, headword: Headword) -> Iterator[LexiconEntry]:
    """Yield the regular forms of a single word, if the lexicon lacks it."""
    lemma, pos = headword
    if any(entry.pos == pos for entry in forms.get_readings(lemma)):
        return
    analogical_lexeme = guess_lexeme(lemma, pos) if pos in ("NOUN", "VERB", "ADJ") else None
    if not analogical_lexeme or not analogical_lexeme.inflection_model:
        yield LexiconEntry(lemma, lemma, pos, Morph(Tense.INFINITIVE if pos == "VERB" else ""))
        return
    for cell in forms.get_paradigm(analogical_lexeme.inflection_model[1], pos):
        if inflected := analogical_lexeme.inflect_head(forms, cell.morph):
            # The normaliser cannot modernise the ending of a word that it does not know.
            for form in {inflected.form, _IMPERFECT_ENDING.sub(r"oi\1", inflected.form)}:
                morph = cell.morph._replace(gender="") if pos == "NOUN" else cell.morph
                yield LexiconEntry(form, lemma, pos, morph)


def compile_dictionary(output_directory: Path = DICTIONARY_DIRECTORY) -> None:
    """Validate the text files, and write the compiled dictionary to `output_directory`."""
    forms = Forms()
    sense_lines: defaultdict[Headword, list[str]] = defaultdict(list)
    antonyms: defaultdict[Headword, set[str]] = defaultdict(set)
    source = read_source(list_source_files())
    if errors := list(DictionaryValidator(source).find_errors()):
        sys.exit("\n".join(errors))
    for entry in source.entries:
        lemma = fold_word(entry.headword)
        if entry.pos == "VERB":
            lemma = split_reflexive_pronoun(lemma)[0].removeprefix("s'")
        headword = Headword(lemma, entry.pos)
        sense_lines[headword] += entry.sense_lines
        antonyms[headword].update(entry.antonyms)
    words_by_headword = {headword: split_expression(headword.lemma) for headword in sense_lines}
    expression_words = {
        headword: parts for headword, parts in words_by_headword.items() if len(parts) > 1
    }
    obsolete_forms = [
        entry
        for headword, lines in sense_lines.items()
        if headword not in expression_words and all(line.startswith("0:") for line in lines)
        for entry in generate_obsolete_forms(forms, headword)
    ]
    write_dictionary(output_directory, sense_lines, antonyms, expression_words, obsolete_forms)
    sense_count = sum(map(len, sense_lines.values()))
    print(f"{len(sense_lines)} entries, {len(expression_words)} expressions, {sense_count} senses")


if __name__ == "__main__":
    compile_dictionary()
