"""Read the treebanks and cornMol into sentences with the project's tokenisation."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from motjuste.lexicon.forms import Morph, Tense
from motjuste.text.letters import fold_word
from motjuste.text.words import iter_token_spans


@dataclass(eq=False)
class TreebankWord:
    """A word of a training sentence, with its gold annotation.

    An empty tag or a `head` of None is not annotated in the corpus. The root is its own head.
    """

    text: str
    lemma: str = ""
    pos: str = ""
    morph: Morph = field(default_factory=Morph)
    head: "TreebankWord | None" = None
    relation: str = ""


TreebankSentence = list[TreebankWord]

TRAINING_TREEBANK_PATHS = [
    f"ud-french/fr_{name}.conllu" for name in ("sequoia-ud-train", "sequoia-ud-dev", "gsd-ud-dev")
]
TENSE_BY_UD_FEATURES: dict[str, str] = {
    "Ind Pres": Tense.PRESENT,
    "Ind Imp": Tense.IMPERFECT,
    "Ind Past": Tense.SIMPLE_PAST,
    "Ind Fut": Tense.FUTURE,
    "Cnd Pres": Tense.CONDITIONAL,
    "Sub Pres": Tense.PRESENT_SUBJUNCTIVE,
    "Sub Imp": Tense.IMPERFECT_SUBJUNCTIVE,
    "Sub Past": Tense.IMPERFECT_SUBJUNCTIVE,
    "Imp Pres": Tense.IMPERATIVE,
    "Inf ": Tense.INFINITIVE,
    "Part Pres": Tense.PRESENT_PARTICIPLE,
    "Part Past": Tense.PAST_PARTICIPLE,
    "Part ": Tense.PAST_PARTICIPLE,
}
# Distinctions that the treebanks make differently, or too seldom to be learnt.
MERGED_RELATIONS = {
    "obj:lvc": "obj", "obj:agent": "obj", "iobj:agent": "iobj", "nsubj:caus": "nsubj",
    "nsubj:outer": "nsubj", "csubj:pass": "csubj", "dep:comp": "dep", "goeswith": "dep",
    "flat:foreign": "flat", "flat:name": "flat", "advcl:cleft": "acl:relcl", "obl": "obl:mod",
    "aux": "aux:tense", "root": "dep",
}  # fmt: skip
TENSE_BY_CATTEX_FEATURES: dict[str, str] = {
    "ind pst": Tense.PRESENT,
    "ind ipf": Tense.IMPERFECT,
    "ind psp": Tense.SIMPLE_PAST,
    "ind fut": Tense.FUTURE,
    "con ": Tense.CONDITIONAL,
    "con pst": Tense.CONDITIONAL,
    "sub pst": Tense.PRESENT_SUBJUNCTIVE,
    "sub ipf": Tense.IMPERFECT_SUBJUNCTIVE,
    "imp ": Tense.IMPERATIVE,
    "VERinf": Tense.INFINITIVE,
    "VERppa": Tense.PRESENT_PARTICIPLE,
    "VERppe": Tense.PAST_PARTICIPLE,
}
POS_BY_CATTEX_TAG = {
    "NOMcom": "NOUN", "NOMpro": "PROPN", "DETcar": "NUM", "ADJcar": "NUM", "PROcar": "NUM",
    "CONcoo": "CCONJ", "CONsub": "SCONJ", "INJ": "INTJ", "VER": "VERB", "PRO": "PRON", "PRE": "ADP",
    "PON": "PUNCT", "DET": "DET", "ADJ": "ADJ", "ADV": "ADV",
}  # fmt: skip
# CATTEX and UD classify these words differently, so their part of speech is left unannotated.
AMBIGUOUS_POS_LEMMAS = {
    "être", "avoir", "tout", "comme", "donc", "voici", "voilà", "de_le", "quel", "tel", "même",
    "autre", "jusque", "puis", "oui", "non",
}  # fmt: skip


def parse_features(column: str) -> dict[str, str]:
    """Parse a column of the form "name=value|name=value"."""
    return dict(pair.split("=", 1) for pair in column.split("|") if "=" in pair)


def parse_ud_morph(column: str) -> Morph:
    """Convert a CoNLL-U FEATS column to a `Morph`."""
    get_feature = parse_features(column).get
    tense = TENSE_BY_UD_FEATURES.get(
        f"{get_feature('Mood') or get_feature('VerbForm')} {get_feature('Tense', '')}", ""
    )
    return Morph(
        tense,
        get_feature("Person", ""),
        get_feature("Gender", "")[:1].lower(),
        get_feature("Number", "")[:1].lower(),
    )


def parse_ud_sentence(rows: list[list[str]]) -> TreebankSentence:
    """Convert the CoNLL-U `rows` of a sentence to words with the project's tokenisation."""
    words = {
        row[0]: TreebankWord(
            row[1],
            fold_word(row[2]),
            row[3],
            parse_ud_morph(row[5]),
            None,
            MERGED_RELATIONS.get(row[7], row[7]),
        )
        for row in rows
        if row[0].isdigit()
    }
    text = ""
    words_by_offset: list[list[TreebankWord]] = []  # the treebank's words under each character
    covered_words: set[TreebankWord] = set()
    for row in rows:
        first, _, last = row[0].partition("-")
        parts = [words[str(n)] for n in range(int(first), int(last or first) + 1)]
        if not last:
            parts[0].head = words.get(row[6], parts[0])
        if parts[0] not in covered_words:
            covered_words.update(parts)
            text += row[1] + ("" if "SpaceAfter=No" in row[9] else " ")
            words_by_offset += [parts] * (len(text) - len(words_by_offset))

    # "du" is de + le, and takes the annotation of "de"; "M." is M + ".", which depends on "M".
    sentence = []
    token_by_treebank_word: dict[TreebankWord | None, TreebankWord] = {}
    for start, end in iter_token_spans(text):
        parts = list(
            dict.fromkeys(
                word for offset_words in words_by_offset[start:end] for word in offset_words
            )
        )
        head_word = next((w for w in parts if w.head is w or w.head not in parts), parts[0])
        word = replace(head_word, text=text[start:end])
        if head_word in token_by_treebank_word:
            is_punctuation = not word.text[0].isalnum()
            word = TreebankWord(
                word.text, "", "PUNCT" if is_punctuation else head_word.pos, head=head_word
            )
            word.relation = "punct" if is_punctuation else "flat"
        elif len(parts) > 1 and parts[-1].pos == "DET":
            word.morph = parts[-1].morph
        for part in parts:
            token_by_treebank_word.setdefault(part, word)
        sentence.append(word)
    for word in sentence:
        word.head = token_by_treebank_word[word.head]
    return sentence


def read_treebank(path: Path) -> Iterator[TreebankSentence]:
    """Yield the sentences of the CoNLL-U file at `path`."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        yield parse_ud_sentence([line.split("\t") for line in block.split("\n") if line[0] != "#"])


def parse_cattex_word(text: str, lemma: str, tag: str, column: str) -> TreebankWord:
    """Convert a cornMol row to a word with a UD part of speech and no head."""
    get_feature = parse_features(column).get
    tense = TENSE_BY_CATTEX_FEATURES.get(tag) or TENSE_BY_CATTEX_FEATURES.get(
        f"{get_feature('MODE')} {get_feature('TEMPS', '')}", ""
    )
    # On a possessive, the person is the possessor's.
    person = get_feature("PERS.", "") if tag in ("VERcjg", "PROper") else ""
    morph = Morph(
        tense, person, get_feature("GENRE", "").strip("xn"), get_feature("NOMB.", "").strip("x")
    )
    has_ambiguous_pos = lemma in AMBIGUOUS_POS_LEMMAS and tag != "NOMcom"
    pos = (
        ""
        if has_ambiguous_pos
        else POS_BY_CATTEX_TAG.get(tag) or POS_BY_CATTEX_TAG.get(tag[:3], "")
    )
    return TreebankWord(text, fold_word(lemma), pos, morph)


def read_cornmol_sentences(path: Path) -> Iterator[TreebankSentence]:
    """Yield cornMol's sentences as prose: no verse-initial capitals, and "-t-il" as one word."""
    sentence: TreebankSentence = []
    for line in path.read_text("utf-8").splitlines()[1:]:
        word = parse_cattex_word(*line.split("\t"))
        if "_" in word.text:  # the title of the next play
            continue
        if sentence and word.text in ("-même", "-mêmes"):
            sentence[-1].text += word.text
            continue
        if sentence and sentence[-1].text.endswith("-t"):  # "a-t" + "-il"
            sentence[-1].text = sentence[-1].text.removesuffix("-t")
            word.text = "-t" + word.text
        if sentence and word.pos != "PROPN":
            word.text = word.text.lower()
        # CATTEX counts the "que" of "ne ... que" among the conjunctions.
        if word.lemma == "que" and word.pos == "SCONJ":
            preceding_lemmas = {earlier.lemma for earlier in sentence[-5:]}
            word.pos = (
                ""
                if "ne" in preceding_lemmas and not preceding_lemmas & {"pas", "point"}
                else word.pos
            )
        sentence.append(word)
        if word.text in (".", "!", "?", "…", "...") or (word.text == ";" and len(sentence) > 25):
            if len(sentence) > 1:
                yield sentence
            sentence = []


def load_corpus_split(
    corpus_directory: Path,
) -> tuple[list[TreebankSentence], dict[str, list[TreebankSentence]]]:
    """Return the training sentences, and the held-out ones: GSD's test and a tenth of cornMol."""
    training = [
        sentence
        for name in TRAINING_TREEBANK_PATHS
        for sentence in read_treebank(corpus_directory / name)
    ]
    held_out = {
        "GSD test": list(read_treebank(corpus_directory / "ud-french/fr_gsd-ud-test.conllu")),
        "cornMol": [],
    }
    for sentence_index, sentence in enumerate(
        read_cornmol_sentences(corpus_directory / "freem-lpm/cornMol_gold.tsv")
    ):
        (held_out["cornMol"] if sentence_index // 50 % 10 == 9 else training).append(sentence)
    return training, held_out
