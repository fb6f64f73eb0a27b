"""Find the lexicon's words that an unknown spelling may represent.

The normaliser leaves uncertain words unchanged, because users read its output. For tagging, a
guess is enough.
"""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from motjuste.lexicon.forms import Forms
from motjuste.tagging.early_modern.archaisms import ARCHAISMS

_VOWEL, _CONSONANT = "[aeiouyàâéèêëîïôûùü]", "[bcçdfgjklmnpqrstvxz]"
# Each pattern maps to its replacements, where "*" is the matched text and "_" is the empty string.
_REWRITES_BY_COST = {
    0.15: {
        "y(?![aeiouéè])": "i", r"([flt])(?=\1[sz]?$)": "_", "(?<=[nr])ss": "s c", "cq": "q",
        "(?<=.)[eé]i(?=e?[sz]?$)": "é", "oe(?![iu])": "oi", "oe(?=t$)": "ai",
        "oent$": "aient", "(?<=.)erent$": "èrent", "(?<=[tdf])z$": "s",
    },
    0.3: {
        "[eéèêë]": "e é è ê ë", "[aàâ]": "a à â", "[iîïy]": "i î ï", "[oô]": "o ô",
        "[uûùü]": "u û", "c(?=[aou])": "ç", "o[iy]s(?=t)": "aî",
        "ez$": "és ès", "z$": "s x", "(?<=n)s$": "ts ds",
        "(?<=m)s$": "ps", "o[iy](?=(?:s|t|e?nt|e)$)": "ai", "ngn": "gn", "^s[cç]": "s",
        f"[eé]s(?={_CONSONANT})": "é ê è", f"as(?={_CONSONANT})": "â", f"os(?={_CONSONANT})": "ô",
        f"[iy]s(?={_CONSONANT})": "î",
        f"us(?={_CONSONANT})": "û", f"(?<={_VOWEL})u(?={_VOWEL}|r)": "v",
        f"^v(?={_CONSONANT})": "u", f"^i(?={_VOWEL})": "j", "ae": "ai", "w": "u ou",
        "(?<=[ae]i)nn": "n", "(?<=[ao])in(?=gn)": "i _", "oes(?=t)": "aî", "cion(?=s?$)": "tion",
        # Old conjugations: "vindrent", "print", "mins", "mettera", "estants".
        "indrent$": "inrent irent", "(?:(?<=pr)|(?<=m))in(?=s?t$|se?s?$)": "i", "(?<=n)t[sz]$": "s",
        "(?:(?<=pr)|(?<=m))int[sz]$": "is", "(?<=[dtpv])e(?=r(?:o[ie]|a|ont))": "_",
        "(?<=an)t?[sz]$": "t", "(?<=[iu])t[sz]$": "s", "^sub(?=m)": "sou",
        "(?<=o)n?gn(?=[ou])": "nn", "(?<=me)ct": "tt t", "(?<=^sou)bs": "_ s",
        "(?<=...)oes$": "ais", "(?<=e)sr": "rr", "[sz]ff?": "f",
    },
    0.5: {
        rf"({_CONSONANT})(?=\1)": "_", f"(?<={_VOWEL})[cflmnprt](?={_VOWEL}|[lr])": "**",
        "[sx]$": "s x",
        f"(?<={_VOWEL})s(?={_CONSONANT})": "_", f"(?<=[uio])l(?={_CONSONANT})": "_",
        "c(?=[tq])": "_", "ï": "y",
        "(?<=.)b(?=[vtjsm])": "_", "(?<=.)[pdf](?=v)": "_", "p(?=[tm])": "_", "d(?=j)": "_",
        "(?<=n)g(?=s?$)": "_", "(?<=.)z(?=.)": "s", "n(?=[bpm])": "m", "m(?=[nf])": "n",
        "e[uûü]": "u û", "(?<=[yi])$": "s", "(?<=.)e(?=[nm])": "a", "(?<=.)a(?=[nm])": "e",
        "(?<![aeo])u(?=[nml])": "o", "ue(?=il|[fv])": "eu", "(?<=n)u(?=[eiéoa])": "v",
        "(?<=ch)i(?=[eé])": "_", "(?<=g)i(?=[eé]r)": "_", "ph": "f", "(?<=u)[dc](?=s?$)": "_",
        # Norman and Picard: "pieche", "fourque", "gardin", "meir", "marchy", "allit".
        "s?ch": "c ss ç", "qu(?=[eé])": "ch", "^c(?=a)": "ch", "^g(?=a)": "j", "ei": "e",
        "(?:(?<=ch)|(?<=ll)|(?<=gn)|(?<=ss)|(?<=g))i(?=e?s?$)": "é", "(?<=ll|gn|ss)i(?=é|er$)": "_",
        "(?<=[^aeiou])it$": "a", "(?<=[^aeiou])irent$": "èrent", "(?<=n)c(?=[sz]?$)": "g",
        "(?<=r)t(?=[sz]?$)": "d", "d(?=g)": "_", "(?<=[aeio])z(?=[aeio])": "s",
    },
    0.8: {
        "o[iy]": "ai ei", "o(?!u)": "ou au eu", "ou": "o eu", "eu": "ou œu", "au": "o a",
        "ai": "e è ei a é", "ei": "ai i è", "e(?=.)": "ai", "e(?=r)": "a", "a(?=r)": "e",
        "i[eé]": "è e é", "i": "y", "i(?=gn)": "_", "h": "_", f"^{_VOWEL}": "h*", "[tr]": "*h",
        "f": "ph", "c(?=[eiéè])": "s ss", "ss?(?=[eiéè])": "c", "(?<=.)s(?=.)": "ss z",
        "ss": "ç", "qu": "c", "[ck]": "qu c", "t(?=s?$)": "d _", "d(?=s?$)": "t _",
        "[ct](?=i)": "c t", "g(?=[eé])": "j", "(?<=[nr])$": "s ds", "(?<=.)e(?=[mr].)": "_",
        "(?<=[iué])(?=[mr].)": "e", "(?<=.)y(?=r)": "ie", "-": "_", "^ra": "re ré",
        "(?<=[aeiou])n(?=[ds])": "_", "c(?=[ei])": "ch", "(?<=[ae])ll": "ill", "(?<=[sl])e$": "_",
        "(?<=[^aeiou])i(?=ll)": "ei", "ell?$": "eau", "(?<=v)er$": "oir", "o(?=n[dt])": "e",
        "(?<=[rn])s(?=[aou])": "ç", "o[iy](?=m)": "aie",
    },
}  # fmt: skip
_RULES = [
    (re.compile(pattern), spellings.replace("_", "").split(" "), cost)
    for cost, rules in _REWRITES_BY_COST.items()
    for pattern, spellings in rules.items()
]
_MAX_COST_PER_LETTER, _MAX_COST, _MAX_FORM_LENGTH = 0.22, 1.5, 24
# The cost reduction for a word that is ten times as frequent.
_FREQUENCY_WEIGHT = 0.2
# "pensers" is not panzers.
_MAX_ADJUSTED_COST = 0.6
_ARCHAISM_PREFIXES = {form[:end] for form in ARCHAISMS for end in range(len(form) + 1)}
# The frequency assumed for an archaism in a text of its period.
_ARCHAISM_ZIPF = 4.0


class Respelling(NamedTuple):
    """A word of the lexicon or an archaism, and the total cost of the rewrites that produce it."""

    form: str
    cost: float


class Respeller:
    """Search the lexicon by applying weighted spelling rewrites to a form."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._is_word_prefix = lru_cache(maxsize=50_000)(
            lambda prefix: prefix in _ARCHAISM_PREFIXES or forms.has_prefix(prefix)
        )
        self.find_respellings = lru_cache(maxsize=20_000)(self._search_respellings)

    def _get_zipf(self, form: str) -> float:
        return _ARCHAISM_ZIPF if form in ARCHAISMS else self._forms.get_zipf(form)

    def _search_respellings(self, form: str) -> list[Respelling]:
        """Return the respellings of the folded `form`, most probable first."""
        if len(form) > _MAX_FORM_LENGTH:
            return []
        edges_by_index = [{(index + 1, letter): 0.0} for index, letter in enumerate(form)] + [{}]
        # The rules are written with i, for which y stands anywhere.
        spellings = dict.fromkeys((form, form.replace("y", "i")))
        for (pattern, replacements, cost), spelling in product(_RULES, spellings):
            for match in pattern.finditer(spelling):
                texts = (replacement.replace("*", match[0]) for replacement in replacements)
                edges = edges_by_index[match.start()]
                for text in texts:
                    edges[match.end(), text] = min(cost, edges.get((match.end(), text), cost))
        max_cost = min(_MAX_COST, _MAX_COST_PER_LETTER * (len(form) + 1))
        cost_by_word: dict[str, float] = {}
        stack = [(0, "", 0.0)]
        while stack:
            index, prefix, prefix_cost = stack.pop()
            if index == len(form) and (prefix in self._forms or prefix in ARCHAISMS):
                cost_by_word[prefix] = min(prefix_cost, cost_by_word.get(prefix, prefix_cost))
            for (end, text), cost in edges_by_index[index].items():
                if prefix_cost + cost <= max_cost and self._is_word_prefix(prefix + text):
                    stack.append((end, prefix + text, prefix_cost + cost))
        cost_by_word.pop(form, None)
        adjusted_cost_by_word = {
            word: cost - _FREQUENCY_WEIGHT * self._get_zipf(word)
            for word, cost in cost_by_word.items()
        }
        ranked_words = sorted(cost_by_word, key=adjusted_cost_by_word.__getitem__)
        return [
            Respelling(word, cost_by_word[word])
            for word in ranked_words
            if adjusted_cost_by_word[word] < _MAX_ADJUSTED_COST
        ]
