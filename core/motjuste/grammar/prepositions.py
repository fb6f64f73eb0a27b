"""Add, change or remove the preposition that links a complement to the word that governs it."""

from collections.abc import Iterator

from motjuste.grammar import clauses
from motjuste.grammar.arguments import ArgumentLink, Realisation
from motjuste.grammar.complement_phrases import NON_CLITIC_OBJECT_PRONOUNS
from motjuste.grammar.draft import DraftWord, SentenceDraft
from motjuste.grammar.liaison import ARTICLE_ROLE
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import extract_preposition, get_definite_article
from motjuste.lexicon.forms import Tense
from motjuste.lexicon.sense_format import ComplementCategory

ARTICLE_BY_CONTRACTION = {"du": "le", "au": "le", "des": "les", "aux": "les"}
_GOAL_PREPOSITIONS = ("à", "dans", "sur", "vers")
_PARTITIVE_ARTICLES = ("de", "du", "des")


def get_old_preposition(sentence: TargetSentence, link: ArgumentLink) -> str:
    """Return the preposition that the argument of `link` has in `sentence`."""
    if link.old_complement.category == ComplementCategory.LOCATIVE:
        return extract_preposition(sentence.words[link.argument.start])
    return link.old_complement.preposition


def can_replace_preposition(sentence: TargetSentence, link: ArgumentLink) -> bool:
    """Return whether `replace_preposition` can give a phrase the new preposition of `link`."""
    start, new_preposition = link.argument.start, link.new_complement.preposition
    if (
        link.argument.realisation != Realisation.PHRASE
        or link.new_complement.category == ComplementCategory.LOCATIVE
    ):
        return False
    if link.new_complement.category != ComplementCategory.NOUN_PHRASE:
        return link.new_complement.category in (
            ComplementCategory.INFINITIVE,
            ComplementCategory.ATTRIBUTE,
        )
    old_preposition = get_old_preposition(sentence, link)
    if old_preposition == new_preposition:
        return True
    if new_preposition == "en" or (
        link.old_complement.category == ComplementCategory.LOCATIVE
        and old_preposition not in _GOAL_PREPOSITIONS
    ):
        return False
    if not old_preposition:
        if new_preposition == "dans" and sentence.pos[start] == "PROPN":
            return False
        # The "de" of a negation or a quantity stands for an article.
        is_bare = sentence.words[start] == "de" and sentence.pos[start + 1] in ("NOUN", "ADJ")
        return sentence.pos[start] != "NOUN" and not (
            is_bare and new_preposition not in ("à", "de")
        )
    if sentence.words[start] != old_preposition:  # "du" and "aux" hold an article
        return True
    pos = sentence.pos[start + 1]
    if pos == "PROPN":
        return old_preposition != "en"  # "en France" has no article to restore
    if pos == "PRON" and sentence.words[start + 1] not in NON_CLITIC_OBJECT_PRONOUNS:
        return bool(new_preposition)
    return pos in ("DET", "NUM", "PRON") or _has_implicit_plural_article(sentence, start)


def _has_implicit_plural_article(sentence: TargetSentence, index: int) -> bool:
    """Return whether "de" at `index` stands for "de des", as in "hériter de terres"."""
    is_bare = sentence.words[index] == "de" and sentence.pos[index + 1] == "NOUN"
    return is_bare and sentence.get_agreement_morph(index + 1).number == "p"


def write_prepositions(draft: SentenceDraft, links: tuple[ArgumentLink, ...]) -> None:
    """Change the preposition of each phrase among `links`."""
    for link in links:
        if link.is_changed and link.argument.realisation == Realisation.PHRASE:
            old_preposition = get_old_preposition(draft.sentence, link)
            replace_preposition(
                draft, link.argument.start, old_preposition, link.new_complement.preposition
            )


def replace_preposition(
    draft: SentenceDraft, start: int, old_preposition: str, new_preposition: str
) -> None:
    """Change the preposition of the complement at token `start`; "" means no preposition."""
    sentence, words = draft.sentence, draft.sentence.words
    for index in (
        find_conjunct_starts(sentence, start, old_preposition)
        if old_preposition != new_preposition
        else ()
    ):
        # A partitive article is dropped after "de": "il craint des ennuis", "il a peur d'ennuis".
        is_article_dropped = (
            new_preposition == "de" and words[index + bool(old_preposition)] in _PARTITIVE_ARTICLES
        )
        is_article_dropped &= words[index] not in ARTICLE_BY_CONTRACTION or not old_preposition
        if is_article_dropped:
            draft.set_words(index + bool(old_preposition))
        if old_preposition:
            article_form = ARTICLE_BY_CONTRACTION.get(words[index], "")
            article_form = "des" if _has_implicit_plural_article(sentence, index) else article_form
            draft.set_words(
                index,
                *(
                    word
                    for word in (DraftWord(new_preposition), DraftWord(article_form, ARTICLE_ROLE))
                    if word.form
                ),
            )
        elif new_preposition == "à" and words[index] == "de" and sentence.pos[index + 1] == "NOUN":
            # "Il n'utilise pas d'armes" gives "il ne recourt pas aux armes".
            draft.set_words(
                index,
                DraftWord(new_preposition),
                DraftWord(
                    get_definite_article(sentence.get_agreement_morph(index + 1)), ARTICLE_ROLE
                ),
            )
        elif index == start and sentence.pos[index - 1] != "PUNCT":  # outside any quotation marks
            draft.append_words(draft.find_neighbour(index, -1), DraftWord(new_preposition))
        else:
            draft.prepend_words(index, DraftWord(new_preposition))


def _is_juxtaposed_infinitive(sentence: TargetSentence, verb: int, preposition: str) -> bool:
    """Return whether `verb` is an infinitive after `preposition` and a comma or a conjunction."""
    marker = clauses.skip_clitics_backward(sentence, verb)
    return (
        sentence.get_tense(verb) == Tense.INFINITIVE
        and sentence.words[marker] == preposition
        and (sentence.words[marker - 1] == "," or sentence.pos[marker - 1] == "CCONJ")
    )


def find_conjunct_starts(
    sentence: TargetSentence, start: int, expected_preposition: str
) -> Iterator[int]:
    """Yield the first index of each conjunct, which repeats the preposition.

    Example: "de dormir et de rêver".
    """
    yield start
    later_indexes = range(start, sentence.length)
    head = next(
        (i for i in later_indexes if sentence.pos[i] in ("NOUN", "PROPN", "VERB", "AUX")), -1
    )
    conjunct_heads = {head}
    for index in range(start + 1, sentence.length):
        if sentence.is_finite(index):
            return
        has_same_tense = sentence.get_tense(index) == sentence.get_tense(head)
        relation = sentence.tokens[index].relation
        # The parser may label a juxtaposed infinitive as a complement of the previous one.
        is_conjunct = relation == "conj" or (
            relation == "xcomp" and _is_juxtaposed_infinitive(sentence, index, expected_preposition)
        )
        if sentence.heads[index] in conjunct_heads and is_conjunct and has_same_tense:
            if sentence.get_tense(index) == Tense.INFINITIVE:
                conjunct_heads.add(index)
            separator_indexes = (
                i for i in later_indexes if sentence.pos[i] == "CCONJ" or sentence.words[i] == ","
            )
            conjunct_start = max((i + 1 for i in separator_indexes if i < index), default=start)
            conjunct_preposition = (
                extract_preposition(sentence.words[conjunct_start])
                if expected_preposition or sentence.pos[conjunct_start] == "ADP"
                else ""
            )
            if conjunct_start != start and conjunct_preposition == expected_preposition:
                yield conjunct_start
