"""Annotate the sentences of an Early Modern text with CATTEX tags and lemmas."""

from motjuste.tagging import cattex
from motjuste.tagging.analysis import Annotation
from motjuste.tagging.early_modern.homographs import restore_adverb_accents
from motjuste.tagging.early_modern.layer import CattexScorer, ScoredSentence
from motjuste.tagging.early_modern.lemmas import Lemmatiser
from motjuste.tagging.early_modern.unknown_words import ProxyWord, ProxyWordFinder
from motjuste.tagging.parser import SentenceParser
from motjuste.tagging.segments import SegmentedSentence, get_sentence_words, iter_head_indices
from motjuste.tagging.tag_scores import select_best_pos

TagsWithProbabilities = list[tuple[str, float]]


class CattexAnnotator:
    """Combine the CATTEX layer and the lemmatiser."""

    def __init__(self, parser: SentenceParser) -> None:
        self._parser, self._scorer = parser, CattexScorer(parser.syntax)
        self._proxy_finder = ProxyWordFinder(parser.feature_extractor, parser.syntax.id_by_feature)
        self._lemmatiser = Lemmatiser(self._proxy_finder, self._scorer.conventions)

    def annotate_sentences(
        self, sentences: list[SegmentedSentence], external_tags: list[TagsWithProbabilities] | None
    ) -> list[list[Annotation]]:
        """Return the annotations of `sentences`; `external_tags` replace the layer's tags."""
        word_sentences = [restore_adverb_accents(get_sentence_words(s)) for s in sentences]
        proxies = [list(map(self._proxy_finder.find_proxy, words)) for words in word_sentences]
        proxy_sentences = [[proxy.word for proxy in sentence] for sentence in proxies]
        scored_sentences = self._parser.run_on_single_core(
            self._scorer.score_sentences, proxy_sentences
        )
        tags = external_tags or [
            _retag_nominal_participles(_override_archaism_tags(scored_sentence, sentence_proxies))
            for scored_sentence, sentence_proxies in zip(scored_sentences, proxies, strict=True)
        ]
        return list(map(self._annotate_sentence, sentences, word_sentences, tags, scored_sentences))

    def _annotate_sentence(
        self,
        sentence: SegmentedSentence,
        words: list[str],
        tags: TagsWithProbabilities,
        scored_sentence: ScoredSentence,
    ) -> list[Annotation]:
        annotations = []
        for (start, end, form, modern, _, _), index in iter_head_indices(sentence):
            (tag, probability), tag_scores = tags[index], scored_sentence.tag_scores[index]
            lemma, morph, lemma_confidence, _, _ = self._lemmatiser.select_best_candidate(
                words[index], tag, tag_scores
            )
            upos, feats = cattex.convert_to_ud(tag, morph)
            if (
                lemma in ("être", "avoir")
                and upos == "VERB"
                and select_best_pos(tag_scores) == "AUX"
            ):
                upos = "AUX"
            analysis = form, modern, lemma, tag, morph, upos, feats
            annotations.append(
                Annotation(*analysis, start, end, round(probability * lemma_confidence, 3))
            )
        return annotations


def _override_archaism_tags(
    scored_sentence: ScoredSentence, proxies: list[ProxyWord]
) -> TagsWithProbabilities:
    """Return the predicted tags, replaced by the fixed tag of each archaism that has one."""
    pairs = zip(proxies, scored_sentence.tags, strict=True)
    return [(proxy.tag or tag, probability) for proxy, (tag, probability) in pairs]


def _retag_nominal_participles(tags: TagsWithProbabilities) -> TagsWithProbabilities:
    """Return `tags`, with a noun for a participle that heads a noun phrase: "ledit déposant"."""
    corrected_tags = list(tags)
    for index in range(1, len(tags) - 1):
        tag, probability = tags[index]
        if (
            tag in ("VERppa", "VERppe")
            and tags[index - 1][0].startswith(("DET", "PRE.DET"))
            and not tags[index + 1][0].startswith(("NOM", "ADJ"))
        ):
            corrected_tags[index] = "NOMcom", probability
    return corrected_tags
