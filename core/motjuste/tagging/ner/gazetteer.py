"""A gazetteer of the names that French texts often use without a title or other cue."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.keys import strip_accents, to_lookup_key, to_skeleton
from motjuste_resources import RESOURCE_DIRECTORY

PERSON_SCORE_BY_KIND = {"person": 3.0, "place": -3.0}
_KIND_BY_LIST_NAME = {
    "others": "other",
    "places": "place",
    "forenames": "person",
    "persons": "person",
}
_PLACE_AFFIX = re.compile(
    r"^(ville|bourg|pont|port|château)-|-(le|la|les|sur|en)-"
    r"|(bourg|polis|[np]ople|pole|lande|stan|ville|court)$"
)
_LATIN_LETTER = re.compile("[ao](?=e.)")
# "Agathocles" and "Ovidius" are listed as Agathocle and Ovide.
_LATIN_PERSON_ENDING = re.compile("(?<=....)(?:es|i?us)$")
_SILENT_LETTER = re.compile(r"(?<=[trl])h|(?<=n)c(?=t)|([a-z])(?=\1)")


@lru_cache(maxsize=20_000)
def get_name_key(spelling: str) -> str:
    """Return a key shared by spelling variants of a name.

    For example "Conty" and "CONTI", or "Sainct Thomas" and "Saint-Tomas".
    """
    return _SILENT_LETTER.sub("", to_skeleton(to_lookup_key(spelling)).replace("ph", "f"))


def _get_unaccented_key(spelling: str) -> str:
    return strip_accents(to_lookup_key(spelling))


def _get_variant_key(spelling: str) -> str:
    """Return a key that Latin spellings share too: "Caesar" and "César", "Adrian" and "Adrien"."""
    return _LATIN_LETTER.sub("", get_name_key(spelling.replace("ian", "ien")))


def _read_names(list_name: str) -> list[str]:
    """Return the names in the resource names/`list_name`.txt, where "#" starts a comment."""
    lines = (RESOURCE_DIRECTORY / "names" / f"{list_name}.txt").read_text("utf-8").splitlines()
    return [name for line in lines for name in line.partition("#")[0].split()]


def list_names() -> list[str]:
    """Return every name of the gazetteer."""
    return [name for list_name in _KIND_BY_LIST_NAME for name in _read_names(list_name)]


@cache
def _load_forename_keys() -> frozenset[str]:
    return frozenset(map(get_name_key, _read_names("forenames")))


@cache
def _load_kind_by_key(get_key: Callable[[str], str]) -> dict[str, str]:
    """Map `get_key` of each listed name to its kind; of two lists, the later one prevails."""
    return {
        get_key(name): kind
        for list_name, kind in _KIND_BY_LIST_NAME.items()
        for name in _read_names(list_name)
    }


def is_forename(spelling: str) -> bool:
    """Return whether `spelling` is a variant of a listed forename."""
    return get_name_key(spelling) in _load_forename_keys()


@lru_cache(maxsize=20_000)
def look_up_name_kind(spelling: str) -> str:
    """Return "person", "place", "other", or "" if `spelling` is not listed.

    A common word matches only a name with the same letters: "Terre" is not Térée. An unlisted name
    that begins with a forename or a listed person is a person: "Jupiter Ammon".
    """
    if kind := _load_kind_by_key(_get_unaccented_key).get(_get_unaccented_key(spelling)):
        return kind
    if _has_only_common_readings(spelling):
        return ""
    kind_by_key, key = _load_kind_by_key(_get_variant_key), _get_variant_key(spelling)
    if key in kind_by_key:
        return kind_by_key[key]
    # "Athene" and "Londre" are listed with a final s.
    if key.endswith("e") and kind_by_key.get(f"{key}s") == "place":
        return "place"
    first_word, _, other_words = spelling.partition(" ")
    is_person = (
        kind_by_key.get(_LATIN_PERSON_ENDING.sub("e", key)) == "person"
        or is_forename(first_word)
        or (other_words and look_up_name_kind(first_word) == "person")
    )
    return "person" if is_person else ""


def has_place_affix(spelling: str) -> bool:
    """Return whether `spelling` has an affix typical of place names, such as "-bourg"."""
    return bool(_PLACE_AFFIX.search(spelling.lower().replace(" ", "-")))


def _has_only_common_readings(spelling: str) -> bool:
    readings = get_lexicon().get_readings(spelling)
    return bool(readings) and all(entry.pos != "PROPN" for entry in readings)


@lru_cache(maxsize=20_000)
def is_never_name(spelling: str) -> bool:
    """Return whether `spelling` is in the lexicon, and never as a name."""
    return _has_only_common_readings(spelling) and not look_up_name_kind(spelling)
