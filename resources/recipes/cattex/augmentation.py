"""Add to modern sentences the noise that remains in normalised text printed before 1800."""

import re
from random import Random

from cattex.corpora import CattexTrainingWord
from motjuste.text.words import parse_word_set

# Words that the normaliser confuses with each other.
CONFUSABLE_WORDS = {
    "à": "a",
    "a": "à",
    "où": "ou",
    "ou": "où",
    "là": "la",
    "dès": "des",
    "dû": "du",
}
# Archaic spellings that the normaliser may leave in a rare word.
ARCHAIC_SPELLING_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("[éê](?=[tcp])", "es"), ("[éè](?=..)", "e"), ("(?<=.)i", "y"), ("(?<=.)t(?=.)", "ct"),
        ("(?<=[aeou])([lptf])(?=[aeiou])", r"\1\1"), (r"(.)\1", r"\1"), ("au(?=.)", "aul"),
        ("(?<=.)an(?=..)", "en"), ("(?<=.)en(?=..)", "an"), ("(?<=.)ou", "o"), ("(?<=.)o", "ou"),
        ("(?<=[^e])s$", "z"), ("és$", "ez"), ("(?<=.)ai(?=..)", "oi"), ("(?<=..)v", "fv"),
    )
]  # fmt: skip
_OMISSIBLE_SUBJECTS = {"je", "j'", "il", "ils", "tu"}
_ARTICLE_TAGS = (("DETdef",), ("DETndf",))
# Names that the lexicon knows as common words.
_AMBIGUOUS_NAMES = sorted(
    parse_word_set(
        "Constant Fidèle Prudent Aimé Désiré Modeste Parfait Juste Innocent Félicité Victoire "
        "Olive Violette Marguerite Jasmin Basque Champagne Lépine Boucher Berger Marchand Meunier "
        "Fontaine Rivière Sablé Tours Sens Vienne Lance Brillant Sylvain Narcisse Ange Céleste"
    )
)
_WORDS_PER_VERSE = 9
_SPEAKER_HEADING_COUNT = 250


def _apply_archaic_spelling(word: str, random: Random) -> str:
    for pattern, replacement in random.sample(ARCHAIC_SPELLING_RULES, len(ARCHAIC_SPELLING_RULES)):
        if (archaic_spelling := pattern.sub(replacement, word, count=1)) != word:
            return archaic_spelling
    return word


def augment_sentence(
    sentence: list[CattexTrainingWord], random: Random, is_verse: bool
) -> list[CattexTrainingWord]:
    """Return `sentence` with random archaic spellings, omitted words and changes of case."""

    def sample_bool(probability: float) -> bool:
        return random.random() < probability

    is_archaic, capitalises_nouns = sample_bool(0.35), sample_bool(0.3)
    is_title = len(sentence) < 12 and sample_bool(0.03)
    simulates_verse, simulates_prose = (
        not is_verse and sample_bool(0.25),
        is_verse and sample_bool(0.4),
    )
    words = []
    for index, (text, tags, tag_probabilities) in enumerate(sentence):
        tag = tags[0] if tags else ""
        is_open_class = tag.startswith(("NOMcom", "VER", "ADJqua", "ADVgen"))
        if simulates_prose and index and tag != "NOMpro":
            text = text.lower()
        if (
            is_archaic
            and text.lower() in _OMISSIBLE_SUBJECTS
            and len(sentence) > 3
            and sample_bool(0.15)
        ):
            continue
        if is_archaic and index and tags in _ARTICLE_TAGS and sample_bool(0.06):
            continue
        if tag == "NOMpro" and sample_bool(0.04):
            text, tag_probabilities = random.choice(_AMBIGUOUS_NAMES), None
        if is_archaic and text in CONFUSABLE_WORDS and sample_bool(0.2):
            text = CONFUSABLE_WORDS[text]
        elif is_archaic and is_open_class and sample_bool(0.15):
            # "trouue" is trouve or trouvé.
            text = re.sub("é(?=e?s?$)", "e", text) if "é" in text[-3:] else text
            text = re.sub("(?<=..)e$", "é", text) if tag == "VERcjg" and sample_bool(0.3) else text
        elif is_archaic and is_open_class and len(text) > 4 and sample_bool(0.15):
            text = _apply_archaic_spelling(text, random)
        elif is_archaic and tag == "NOMpro" and sample_bool(0.08):
            text = text.lower()
        is_capitalised = capitalises_nouns and sample_bool(
            {"NOMcom": 0.35, "ADJqua": 0.08}.get(tag, 0)
        )
        if is_capitalised or (simulates_verse and sample_bool(1 / _WORDS_PER_VERSE)):
            text = text[0].upper() + text[1:]
        is_upper = is_title or (tag == "NOMpro" and sample_bool(0.04))
        words.append(
            CattexTrainingWord(text.upper() if is_upper else text, tags, tag_probabilities)
        )
    return words


def generate_speaker_headings(
    sentences: list[list[CattexTrainingWord]], random: Random
) -> list[list[CattexTrainingWord]]:
    """Return random speaker headings for a play, which cornMol omits."""
    words = [word for sentence in sentences for word in sentence]
    names = [word for word in words if word.tags == ("NOMpro",)]
    comma, full_stop = (
        next(word for word in words if word.text == punctuation) for punctuation in ",."
    )
    headings = []
    for _ in range(_SPEAKER_HEADING_COUNT):
        convert_case = random.choice([str.upper, str.upper, str.title])
        speaker_names = random.sample(names, random.choice([1, 1, 1, 2, 3]))
        heading = [
            token
            for name in speaker_names
            for token in (name._replace(text=convert_case(name.text)), comma)
        ]
        headings.append(heading[:-1] + [full_stop] * (random.random() < 0.8))
    return headings
