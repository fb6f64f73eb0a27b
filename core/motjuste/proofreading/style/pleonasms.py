"""Redundant words: common pleonasms, and a word typed twice."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.style.passages import Passage
from motjuste.proofreading.style.rewriting import replace_tokens
from motjuste.text.edits import Edit, Span
from motjuste.text.words import parse_word_set, split_tokens

# Model-written. A word matches a form or a lemma, and the redundant words are in brackets.
# A final "!" excludes a complement with "de": "monter en haut de la tour" is no pleonasm.
_PLEONASMS = """monter [en haut]!, descendre [en bas]!, sortir [dehors], entrer [dedans],
    entrer [à l'intérieur]!, sortir [à l'extérieur]!, reculer [en arrière]!, avancer [en avant]!,
    suivre [derrière]!, prévoir [à l'avance], prévoir [d'avance], prévenir [à l'avance],
    prévenir [d'avance], prédire [à l'avance], prédire [d'avance], pressentir [d'avance],
    préparer [à l'avance], anticiper [à l'avance], planifier [à l'avance], réserver [à l'avance],
    collaborer [ensemble], coopérer [ensemble], réunir [ensemble], comparer [ensemble],
    cohabiter [ensemble], mélanger [ensemble], joindre [ensemble], unir [ensemble],
    entraider [mutuellement], concerter [ensemble], ajouter [en plus]!, répéter [de nouveau],
    répéter [à nouveau], recommencer [de nouveau], recommencer [à nouveau], refaire [de nouveau],
    refaire [à nouveau], relire [de nouveau], recommencer [encore], marcher [à pied],
    applaudir [des deux mains], suffire [simplement], suffire [seulement], exterminer [totalement],
    anéantir [complètement], achever [complètement], abolir [entièrement], geler [de froid],
    [puis] ensuite, [puis] après!, [et puis] ensuite, car [en effet], mais [cependant],
    mais [pourtant], mais [néanmoins], mais [toutefois], donc [par conséquent], voire [même],
    comme [par exemple], [ainsi] par exemple, [au jour d'] aujourd'hui, [tous] unanime,
    optimiser [au maximum], hasard [imprévu], surprise [inattendu], bénévole [volontaire],
    [faux] prétexte, [petit] détail, [petit] nain, [petit] maisonnette, [premier] priorité,
    [principal] protagoniste, protagoniste [principal], monopole [exclusif], panacée [universel],
    apparence [extérieur], projet [d'avenir], perspective [d'avenir], dune [de sable],
    hémorragie [de sang], tollé [général], opportunité [favorable], illusion [trompeur],
    mirage [trompeur], tri [sélectif], cadeau [gratuit], talonner [de près], averse [de pluie]"""
_COMPLEMENT_WORDS = parse_word_set(
    """de d' du des que qu' le la l' les un une avoir être lui elle eux ce cet cette ces mon ma mes
    son sa ses leur leurs quelque quelques plusieurs deux trois"""
)
# These depend on the next word, which cannot be deleted: "de faux prétextes", "le plus petit".
_DEPENDENT_WORDS = parse_word_set("de d' plus moins très si trop aussi tout")
# Correct when doubled: "nous nous", "faire faire", "en en parlant", "très très", "son son".
_REPEATABLE_WORDS = parse_word_set(
    """nous vous faire en très si non oui bien tout son été pas ha ah oh ho hé hi eh là cela ça
    lui elle elles eux moi toi jamais vite loin fait qui mieux leu donnant"""
)


class _Pleonasm(NamedTuple):
    """A pattern. `redundant` holds the indices in `words` to delete, at its start or its end."""

    label: str
    words: list[str]
    redundant: range
    excludes_complement: bool


def _index_pleonasms() -> dict[str, list[_Pleonasm]]:
    """Map each first word to its patterns."""
    patterns = defaultdict(list)
    for row in map(str.strip, _PLEONASMS.split(",")):
        parts = row.rstrip("!").replace("]", "[").split("[")
        before, redundant, after = map(split_tokens, parts)
        words = before + redundant + after
        label = " ".join(words).replace("' ", "'").replace("'", "’")
        indices = range(len(before), len(before) + len(redundant))
        patterns[words[0]].append(_Pleonasm(label, words, indices, row.endswith("!")))
    return dict(patterns)


_PLEONASMS_BY_WORD = _index_pleonasms()


def find_pleonasms(passage: Passage) -> Iterator[StyleFinding]:
    """Yield each pleonasm, with a fix that deletes its redundant words."""
    stop = 0
    for start, (word, lemma) in enumerate(zip(passage.words, passage.lemmas, strict=True)):
        key = word if word in _PLEONASMS_BY_WORD or not lemma else lemma.text
        for pattern in _PLEONASMS_BY_WORD.get(key, ()):
            if start >= stop and _matches_pattern(passage, start, pattern):
                stop = start + len(pattern.words)
                if pattern.redundant.start:
                    kept = range(start, start + pattern.redundant.start)
                    fix = Edit(*passage.get_span(start, stop), passage.get_text(start, kept.stop))
                else:
                    kept = range(start + pattern.redundant.stop, stop)
                    fix = replace_tokens(passage, start, stop, passage.get_text(kept.start, stop))
                target = passage.find_target(kept.start, kept.stop)
                span = Span(fix.start, fix.end)
                yield StyleFinding(StyleRule.PLEONASM, pattern.label, span, target, (fix,))


def _matches_pattern(passage: Passage, start: int, pattern: _Pleonasm) -> bool:
    stop = start + len(pattern.words)
    return (
        all(passage.has_lemma(index, word) for index, word in enumerate(pattern.words, start))
        and passage.is_contiguous(start, stop)
        and (pattern.redundant.start > 0 or passage.get_word(start - 1) not in _DEPENDENT_WORDS)
        and not (pattern.excludes_complement and passage.get_word(stop) in _COMPLEMENT_WORDS)
    )


def find_doubled_words(passage: Passage) -> Iterator[StyleFinding]:
    """Yield each word that is typed twice, with a fix that keeps the first."""
    for index, (word, next_word) in enumerate(pairwise(passage.words)):
        if (
            word == next_word
            and word[0].isalpha()
            and word not in _REPEATABLE_WORDS
            # A second capital marks a name, and a third use an onomatopoeia.
            and passage.get_text(index + 1).islower()
            and word not in (passage.get_word(index - 1), passage.get_word(index + 2))
            and passage.is_contiguous(index, index + 2)
        ):
            span = passage.get_span(index, index + 2)
            fix = Edit(*span, passage.get_text(index))
            label, target = f"{word} {word}", passage.get_span(index)
            yield StyleFinding(StyleRule.DOUBLED_WORD, label, span, target, (fix,))
