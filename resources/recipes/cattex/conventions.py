"""Extract cornMol's lemma and morphology for a form and tag where the lexicon's would differ."""

from collections import Counter, defaultdict

from motjuste.documents.pyrrha import PyrrhaRow
from motjuste.tagging.early_modern.layer import CorpusConventions
from motjuste.tagging.early_modern.lemmas import OPEN_CLASS_TAGS, Lemmatiser
from motjuste.tagging.early_modern.unknown_words import ProxyWordFinder
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.segments import split_modern_form

_UNCONJUGATED_VERBS = ("voici", "voilà")


def _select_morphologies(rows: list[PyrrhaRow]) -> str:
    """Return the most frequent morphology, and the other gender's if attested: "votre", "ses"."""
    counts = Counter(row.morph for row in rows)
    [(most_frequent, _)] = counts.most_common(1)
    gender_variants = {
        most_frequent.replace("GENRE=m", "GENRE=f"),
        most_frequent.replace("GENRE=f", "GENRE=m"),
    }
    return " ".join(
        sorted(morph for morph in gender_variants if counts[morph] > 0.05 * counts[most_frequent])
    )


def extract_conventions(
    unknown_word_resolver: ProxyWordFinder, rows: list[PyrrhaRow]
) -> CorpusConventions:
    """Map "tag form" to cornMol's lemma and morphology, where they override the lexicon's."""
    rows_by_tag_and_form: dict[tuple[str, str], list[PyrrhaRow]] = defaultdict(list)
    for row in rows:
        words, head_index = split_modern_form(row.form)
        rows_by_tag_and_form[
            row.pos,
            get_bare_form(
                unknown_word_resolver.feature_extractor.get_lexicon_spelling(words[head_index])
            ),
        ].append(row)
    lemmatiser = Lemmatiser(unknown_word_resolver, {})
    overrides = {}
    # A form's most frequent tag comes last, because the lemmatiser takes its lemma from the last.
    for (tag, form), group in sorted(
        rows_by_tag_and_form.items(), key=lambda item: (len(item[1]), item[0])
    ):
        [(lemma, lemma_count)] = Counter(row.lemma for row in group).most_common(1)
        if tag not in OPEN_CLASS_TAGS or form in _UNCONJUGATED_VERBS:
            overrides[f"{tag} {form}"] = lemma, _select_morphologies(group)
            continue
        analyses = lemmatiser.get_candidates(form.title() if tag == "NOMpro" else form, tag)
        best_analysis = max(analyses, key=lambda analysis: analysis.prior)
        # The context disambiguates between two verbs, and a single occurrence may be an error.
        candidates = analyses if tag == "VERcjg" else [best_analysis]
        is_attested = lemma_count == len(group) and (
            lemma_count > 1 or best_analysis.confidence < 1
        )
        case_matches_tag = lemma[0].isupper() == (tag == "NOMpro")
        if (
            is_attested
            and case_matches_tag
            and all(analysis.lemma != lemma for analysis in candidates)
        ):
            overrides[f"{tag} {form}"] = lemma, ""
    return overrides
