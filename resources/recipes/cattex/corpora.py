"""Read CATTEX-tagged sentences: cornMol's, and the treebanks' with their tags converted."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motjuste.documents.pyrrha import PyrrhaRow, read_tables
from motjuste.lexicon.forms import Forms, Tense
from motjuste.tagging import cattex, segments
from motjuste.tagging.features import get_bare_form
from motjuste.text.letters import fold_word
from syntax.corpora import TRAINING_TREEBANK_PATHS, TreebankSentence, TreebankWord, read_treebank


class CattexTrainingWord(NamedTuple):
    """A word whose correct tag is among `tags`, or unknown if `tags` is empty.

    `tag_probabilities` is the teacher model's distribution over all tags.
    """

    text: str
    tags: tuple[str, ...]
    tag_probabilities: NDArray[np.float32] | None = None


def _index_tags_by_word(words_by_tags: dict[str, str]) -> dict[str, str]:
    return {word: tags for tags, words in words_by_tags.items() for word in words.split()}


_TOUT_FORMS = "tout toute tous toutes"
_QUEL_FORMS = "quel quelle quels quelles"
_INDEFINITE_FORMS = "autre autres même mêmes tel telle tels telles"
# Where the two tag sets' categories differ, several tags are allowed and cornMol disambiguates.
TAGS_BY_FORM = _index_tags_by_word({
    "PRE.DETdef": "au aux du",
    "PRE.PROrel": "auquel auxquels auxquelles duquel desquels desquelles",
    "VERcjg": "voici voilà",
    "ADVgen": "parce tandis donc puis oui près lors loin autour ci plutôt ainsi alors",
    "ADVgen PRE": "auprès afin quant sinon",
    "ADVgen PROind": "peu beaucoup",
    "ADVneg": "ne non",
    "ADVint ADVsub": "comment pourquoi combien",
    "CONsub": "comme quand lorsque puisque quoique",
    "PROadv": "y",
    "PROind": "on rien chacun chacune quelqu'un autrui quiconque",
    "PROrel": "dont",
    "PROrel PROint": "où quoi",
    "DETint DETrel": _QUEL_FORMS,
    "DETind": "quelque quelques chaque",
    "ADJqua NOMcom": "dernier dernière derniers dernières",
})  # fmt: skip
TAGS_BY_POS_AND_FORM = {
    "DET": _index_tags_by_word({
        "DETdef": "le la les l'", "DETndf": "un une des", "DETdem": "ce cet cette ces", "PRE": "de",
        "DETpos": "mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs",
        "DETind": f"{_TOUT_FORMS} aucun aucune nul nulle plusieurs certains certaines",
        "DETind ADJind": _INDEFINITE_FORMS,
        "DETind ADJqua": "divers diverses différents différentes",
    }),
    "PRON": _index_tags_by_word({
        "PROper": "je me moi tu te toi ils elle elles eux lui leur le la les l' se soi nous vous",
        "PROper PROimp": "il", "PROadv": "en", "PROrel PROint": "qui",
        "PROrel PROint CONsub": "que",
        "PROdem": "ce ça cela ceci celui celle ceux celles",
        "PROrel": "lequel laquelle lesquels lesquelles",
        "PROind": (f"{_TOUT_FORMS} {_INDEFINITE_FORMS} aucun aucune "
"nul plusieurs certains certaines uns unes"),
        "PROind PROcar": "un une", "PROind NOMcom": "personne",
    }),
    "ADJ": _index_tags_by_word({
        "DETind ADJind PROind": f"{_INDEFINITE_FORMS} certain certaine certains certaines",
        "DETind": _TOUT_FORMS,
    }),
    "ADV": _index_tags_by_word({"ADVneg": "pas point", "CONsub": "que"}),
    "ADP": _index_tags_by_word({"PRE.DETdef": "des"}),
    "NOUN": _index_tags_by_word({"PROind": f"{_INDEFINITE_FORMS} uns unes",
    "PROind NOMcom": "un une tout"}),
    "SCONJ": _index_tags_by_word({"CONsub": "si se"}),
    "NUM": _index_tags_by_word({"DETndf DETcar PROcar PROind": "un une"}),
}  # fmt: skip
DEFAULT_TAG_BY_POS = {
    "NOUN": "NOMcom", "PROPN": "NOMpro", "ADJ": "ADJqua", "ADV": "ADVgen", "ADP": "PRE",
    "CCONJ": "CONcoo", "SCONJ": "CONsub", "INTJ": "INJ",
}  # fmt: skip
_ORDINALS = ("premier", "second")


def _convert_numeral_tag(sentence: TreebankSentence, word: TreebankWord) -> str:
    if word.relation != "nummod" or word.head is None or word.head.pos != "NOUN":
        return "ADJcar" if word.text.isdigit() and len(word.text) == 4 else "ADJcar PROcar"
    if sentence.index(word.head) < sentence.index(word):
        return "ADJcar"
    siblings = [other for other in sentence if other.head is word.head]
    has_determiner = any(
        other.relation == "det" or fold_word(other.text) in ("aux", "des") for other in siblings
    )
    return "ADJcar" if has_determiner else "DETcar"


def _convert_to_cattex_tags(
    sentence: TreebankSentence, word: TreebankWord, participles: set[str]
) -> str:
    """Return the CATTEX tags compatible with a treebank word, separated by spaces."""
    form = get_bare_form(fold_word(word.text))
    if word.pos == "PUNCT":
        return " ".join(cattex.get_possible_tags(word.text))
    if form == "il" and word.relation == "nsubj":
        return "PROper"
    if form == "il" and word.relation == "expl:subj" and word.text[0] != "-":
        return "PROimp"
    if form in ("qui", "que", "où") and word.head and word.head.relation == "acl:relcl":
        return "CONsub PROrel" if word.pos == "SCONJ" else "PROrel"
    if word.pos != "PROPN" and (
        tags := TAGS_BY_POS_AND_FORM.get(word.pos, {}).get(form) or TAGS_BY_FORM.get(form)
    ):
        return tags
    if word.pos in ("VERB", "AUX"):
        tense = word.morph.tense
        return next(
            (tag for tag, tenses in cattex.TENSES_BY_VERB_TAG.items() if tense in tenses), ""
        )
    if word.pos == "NUM":
        return _convert_numeral_tag(sentence, word)
    if word.lemma in _ORDINALS or word.lemma.endswith("ième"):
        return "ADJord PROord"
    if word.pos == "ADJ" and form in participles:
        return "ADJqua VERppe VERppa"
    if word.pos == "PROPN" and not word.text[0].isupper():
        return ""
    # The treebanks are inconsistent on "l'Assemblée" and "les Français".
    is_capitalised_noun = word.pos == "NOUN" and word.text[0].isupper() and word is not sentence[0]
    if is_capitalised_noun:
        return "NOMcom NOMpro"
    return DEFAULT_TAG_BY_POS.get(word.pos, "")


def read_converted_treebanks(
    corpus_directory: Path, forms: Forms
) -> list[list[CattexTrainingWord]]:
    """Return the treebanks' training sentences with their tags converted to CATTEX."""
    sentences = [
        sentence
        for name in TRAINING_TREEBANK_PATHS
        for sentence in read_treebank(corpus_directory / name)
    ]
    adjective_forms = {
        fold_word(word.text) for sentence in sentences for word in sentence if word.pos == "ADJ"
    }
    participles = {
        form
        for form in adjective_forms
        for stem in {form, form.removesuffix("s").removesuffix("e")}
        if any(
            entry.morph.tense in (Tense.PAST_PARTICIPLE, Tense.PRESENT_PARTICIPLE)
            for entry in forms.get_readings(stem)
        )
    }
    return [
        [
            CattexTrainingWord(
                word.text, tuple(_convert_to_cattex_tags(sentence, word, participles).split())
            )
            for word in sentence
        ]
        for sentence in sentences
    ]


def read_cornmol_passages(corpus_directory: Path) -> list[list[PyrrhaRow]]:
    """Return the rows of each passage of cornMol."""
    [passages] = read_tables([corpus_directory / "freem-lpm/cornMol_gold.tsv"]).values()
    return passages


def segment_passages(passages: list[list[PyrrhaRow]]) -> Iterator[list[CattexTrainingWord]]:
    """Yield the sentences of `passages`, segmented as the annotator segments them."""
    rows = (row for passage in passages for row in passage)
    for block in segments.segment_tokens(
        ([row.form for row in passage_rows] for passage_rows in passages), None
    ):
        for sentence in block:
            yield [
                CattexTrainingWord(word, (row.pos,) if index == segment.head_index else ())
                for segment, row in zip(sentence, rows, strict=False)
                for index, word in enumerate(segment.words)
            ]
