"""The CATTEX tags and morphology of FreEM LPM, their UD equivalents, and their meaning."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category

from motjuste.lexicon.forms import FINITE_TENSES, NON_FINITE_TENSES, Morph, Tense

EMPTY_MORPH = "MORPH=empty"
_KINDS_BY_CATEGORY = {
    "NOM": "com pro",
    "VER": "cjg inf ppe ppa",
    "ADJ": "qua ind car ord pos",
    "PRO": "per imp adv pos dem ind car ord rel int com",
    "DET": "def ndf dem pos ind car rel int com",
    "ADV": "gen neg int sub",
    "CON": "coo sub",
    "PON": "fbl frt pga pdr pxx",
}
CATTEX_TAGS = (
    *(start + end for start, ends in _KINDS_BY_CATEGORY.items() for end in ends.split()),
    *("PRE", "PRE.DETdef", "PRE.DETrel", "PRE.DETcom", "PRE.PROrel", "PRE.PROint", "PRE.PROdem"),
    *("PRE.NOMcom", "INJ", "ETR", "ABR", "OUT"),
)
TAGS_BY_PUNCTUATION = {
    mark: tuple(tags.split())
    for tags, marks in {
        "PONfrt": ".!?…", "PONfbl": ",;:/-–—", "PONpga": "([«“‹„",
        "PONpdr": ")]»”›", "PONpga PONpdr": '"',
    }.items()
    for mark in marks
}  # fmt: skip
_WORD_TAGS = tuple(tag for tag in CATTEX_TAGS if not tag.startswith("PON"))
_CONTRACTED_RELATIVE = re.compile("(?i)(?:aux?|du|des)quel(?:le)?s?")
_CONTRACTED_RELATIVE_TAGS = ("PRE.PROrel", "PRE.PROint", "PRE.DETrel")
_UPOS_BY_TAG = {
    "NOMpro": "PROPN", "CONcoo": "CCONJ", "CONsub": "SCONJ", "DETcar": "NUM", "ADJcar": "NUM",
    "PROcar": "NUM", "PROord": "ADJ", "NOM": "NOUN", "VER": "VERB", "ADJ": "ADJ", "PRO": "PRON",
    "DET": "DET", "ADV": "ADV", "PRE": "ADP", "PON": "PUNCT", "INJ": "INTJ",
}  # fmt: skip
# Lefff's letter for a tense, in CATTEX and in UD.
FEATURES_BY_TENSE: dict[str, tuple[str, str]] = {
    Tense.PRESENT: ("MODE=ind|TEMPS=pst", "Mood=Ind|Tense=Pres|VerbForm=Fin"),
    Tense.IMPERFECT: ("MODE=ind|TEMPS=ipf", "Mood=Ind|Tense=Imp|VerbForm=Fin"),
    Tense.SIMPLE_PAST: ("MODE=ind|TEMPS=psp", "Mood=Ind|Tense=Past|VerbForm=Fin"),
    Tense.FUTURE: ("MODE=ind|TEMPS=fut", "Mood=Ind|Tense=Fut|VerbForm=Fin"),
    Tense.CONDITIONAL: ("MODE=con", "Mood=Cnd|Tense=Pres|VerbForm=Fin"),
    Tense.PRESENT_SUBJUNCTIVE: ("MODE=sub|TEMPS=pst", "Mood=Sub|Tense=Pres|VerbForm=Fin"),
    Tense.IMPERFECT_SUBJUNCTIVE: ("MODE=sub|TEMPS=ipf", "Mood=Sub|Tense=Imp|VerbForm=Fin"),
    Tense.IMPERATIVE: ("MODE=imp", "Mood=Imp|Tense=Pres|VerbForm=Fin"),
    Tense.INFINITIVE: ("", "VerbForm=Inf"),
    Tense.PRESENT_PARTICIPLE: ("", "Tense=Pres|VerbForm=Part"),
    Tense.PAST_PARTICIPLE: ("", "Tense=Past|VerbForm=Part"),
}
TENSES_BY_VERB_TAG = {
    "VERcjg": tuple(tense for tense in Tense if tense in FINITE_TENSES),
    "VERinf": (Tense.INFINITIVE,),
    "VERppa": (Tense.PRESENT_PARTICIPLE,),
    "VERppe": (Tense.PAST_PARTICIPLE,),
}
_UD_FEATURES_BY_KIND = {
    "def": "Definite=Def|PronType=Art", "ndf": "Definite=Ind|PronType=Art", "dem": "PronType=Dem",
    "pos": "Poss=Yes", "ind": "PronType=Ind", "rel": "PronType=Rel", "int": "PronType=Int",
    "per": "PronType=Prs", "imp": "PronType=Prs", "adv": "PronType=Prs", "car": "NumType=Card",
    "ord": "NumType=Ord", "neg": "Polarity=Neg", "ETR": "Foreign=Yes", "ABR": "Abbr=Yes",
}  # fmt: skip

_CATEGORY_LABELS = {
    "NOM": "noun", "VER": "verb", "ADJ": "adjective", "PRO": "pronoun", "DET": "determiner",
    "ADV": "adverb", "PRE": "preposition", "CON": "conjunction", "PON": "punctuation",
    "INJ": "interjection", "ETR": "foreign word", "ABR": "abbreviation", "OUT": "other",
}  # fmt: skip
_KIND_LABELS = {
    "NOMcom": "common", "pro": "proper", "cjg": "conjugated", "inf": "infinitive",
    "ppe": "past participle", "ppa": "present participle", "qua": "qualifying",
    "ind": "indefinite", "car": "cardinal", "ord": "ordinal", "pos": "possessive",
    "per": "personal", "imp": "impersonal", "adv": "adverbial", "dem": "demonstrative",
    "rel": "relative", "int": "interrogative", "com": "compound", "def": "definite article",
    "ndf": "indefinite article", "neg": "negative", "coo": "coordinating", "sub": "subordinating",
    "fbl": "weak", "frt": "strong", "pga": "opening", "pdr": "closing",
}  # fmt: skip
_TAG_BY_UPOS = {
    "NOUN": "NOMcom", "PROPN": "NOMpro", "VERB": "VER", "AUX": "VER", "ADP": "PRE", "PRON": "PRO",
    "CCONJ": "CONcoo", "SCONJ": "CONsub", "NUM": "ADJcar", "PUNCT": "PON", "INTJ": "INJ",
    "X": "OUT", "SYM": "OUT",
}  # fmt: skip
_FEATURE_CODES_BY_LABEL = {
    "mood": {
        "indicative": "MODE=ind Mood=Ind", "subjunctive": "MODE=sub Mood=Sub",
        "conditional": "MODE=con Mood=Cnd", "imperative": "MODE=imp Mood=Imp",
    },
    "tense": {
        "present": "TEMPS=pst Tense=Pres", "imperfect": "TEMPS=ipf Tense=Imp",
        "simple past": "TEMPS=psp Tense=Past", "future": "TEMPS=fut Tense=Fut",
    },
    "person": {
        "first person": "PERS.=1 Person=1", "second person": "PERS.=2 Person=2",
        "third person": "PERS.=3 Person=3",
    },
    "gender": {
        "masculine": "GENRE=m Gender=Masc", "feminine": "GENRE=f Gender=Fem", "neuter": "GENRE=n",
    },
    "number": {"singular": "NOMB.=s Number=Sing", "plural": "NOMB.=p Number=Plur"},
    "case": {"subject": "CAS=n", "object": "CAS=r", "indirect object": "CAS=i"},
}  # fmt: skip


class TagComponent(NamedTuple):
    """One readable component of a tag, such as ("number", "plural").

    `field` is category, kind, mood, tense, person, gender, number or case.
    """

    field: str
    value: str


TAG_COMPONENTS = (
    *(TagComponent("category", value) for value in _CATEGORY_LABELS.values()),
    *(TagComponent("kind", value) for value in _KIND_LABELS.values()),
    *(
        TagComponent(field, value)
        for field, values in _FEATURE_CODES_BY_LABEL.items()
        for value in values
    ),
)


def get_possible_tags(word: str) -> tuple[str, ...]:
    """Return the CATTEX tags that the characters of `word` allow."""
    if any(map(str.isalnum, word)):
        return _CONTRACTED_RELATIVE_TAGS if _CONTRACTED_RELATIVE.fullmatch(word) else _WORD_TAGS
    if all(category(character)[0] == "P" and character not in "&⁊§¶*#%@†" for character in word):
        return TAGS_BY_PUNCTUATION.get(word[0], ("PONfbl",))
    return ("CONcoo",) if word in ("&", "⁊") else ("OUT",)


def parse_features(morph: str) -> dict[str, str]:
    """Parse a "NAME=value|NAME=value" string into a dictionary."""
    return dict(pair.split("=", 1) for pair in morph.split("|") if "=" in pair)


def describe_tag(pos: str, morph: str) -> list[TagComponent]:
    """Return the components of a CATTEX or UD tag and its morphology, in reading order.

    Each one is in TAG_COMPONENTS.
    """
    feature_pairs = set(morph.split("|"))
    pos = _TAG_BY_UPOS.get(pos, pos)
    if pos == "VER":
        for tag, (tense, *_) in TENSES_BY_VERB_TAG.items():
            if (
                tense in NON_FINITE_TENSES
                and set(FEATURES_BY_TENSE[tense][1].split("|")) <= feature_pairs
            ):
                pos, feature_pairs = (
                    tag,
                    feature_pairs - set(FEATURES_BY_TENSE[tense][1].split("|")),
                )
    components = []
    for tag in pos.split("."):
        if tag[:3] in _CATEGORY_LABELS:
            components.append(TagComponent("category", _CATEGORY_LABELS[tag[:3]]))
            if kind := _KIND_LABELS.get(tag) or _KIND_LABELS.get(tag[3:]):
                components.append(TagComponent("kind", kind))
    for field, values in _FEATURE_CODES_BY_LABEL.items():
        components += [
            TagComponent(field, value)
            for value, codes in values.items()
            if feature_pairs & {*codes.split()}
        ]
    return components


@lru_cache(maxsize=2_000)
def format_morph(tag: str, morph: Morph) -> str:
    """Format `morph` in Pyrrha's notation, with the fields that `tag` takes."""
    number, gender = f"NOMB.={morph.number or 'x'}", f"GENRE={morph.gender or 'x'}"
    if tag == "VERcjg":
        return f"{FEATURES_BY_TENSE[morph.tense][0]}|PERS.={morph.person or 'x'}|{number}"
    if tag in ("PROper", "PROimp"):
        return f"PERS.={morph.person or 'x'}|{number}|{gender}|CAS=x"
    is_inflected = tag.startswith(("NOM", "ADJ", "DET", "PRO", "VERpp", "PRE.")) and tag != "PROadv"
    return f"{number}|{gender}" if is_inflected else EMPTY_MORPH


def parse_morph(tag: str, morph: str) -> Morph:
    """Parse a CATTEX morphology string; the inverse of `format_morph`."""
    get_feature = parse_features(morph).get
    tenses = TENSES_BY_VERB_TAG.get(tag, ())
    tense = next((tense for tense in tenses if morph.startswith(FEATURES_BY_TENSE[tense][0])), "")
    # On a possessive, PERS. is the person of the possessor.
    person = "" if tag.endswith("pos") else get_feature("PERS.", "").strip("x")
    return Morph(
        tense, person, get_feature("GENRE", "").strip("xn"), get_feature("NOMB.", "").strip("x")
    )


def get_upos(tag: str) -> str:
    """Return the Universal Dependencies part of speech of a CATTEX `tag`."""
    return _UPOS_BY_TAG.get(tag) or _UPOS_BY_TAG.get(tag[:3], "X")


@lru_cache(maxsize=2_000)
def format_ud_features(morph: Morph, kind_features: str = "") -> str:
    """Format `morph` and `kind_features` as UD's FEATS column, which is "_" when empty."""
    feature_pairs = [
        *kind_features.split("|"),
        *FEATURES_BY_TENSE.get(morph.tense, ("", ""))[1].split("|"),
        morph.person and f"Person={morph.person}",
        {"m": "Gender=Masc", "f": "Gender=Fem"}.get(morph.gender, ""),
        {"s": "Number=Sing", "p": "Number=Plur"}.get(morph.number, ""),
    ]
    return "|".join(sorted(filter(None, feature_pairs), key=str.lower)) or "_"


@lru_cache(maxsize=2_000)
def convert_to_ud(tag: str, morph: str) -> tuple[str, str]:
    """Return the UPOS and FEATS of a CATTEX tag and morphology. CATTEX has no auxiliaries."""
    return get_upos(tag), format_ud_features(
        parse_morph(tag, morph), _UD_FEATURES_BY_KIND.get(tag[-3:], "")
    )
