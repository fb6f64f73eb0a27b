"""Navigate the dependency tree of a parsed sentence."""

from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.features import get_bare_form
from motjuste.text.words import parse_word_set

SUBJECT_RELATIONS = ("nsubj", "nsubj:pass", "expl:subj")
AUXILIARY_RELATIONS = ("aux:tense", "aux:pass", "aux:caus", "cop")
SUBJECT_PRONOUNS = parse_word_set("je tu il ils on")
CLITICS = parse_word_set("ne me te se nous vous le la l' les lui leur y en")


class DependencyTree:
    """The words of a sentence, indexed by their syntactic head."""

    def __init__(self, words: list[ParsedWord]) -> None:
        self.words = words
        self._children: list[list[ParsedWord]] = [[] for _ in words]
        for word in words:
            if word.head != word.index:
                self._children[word.head].append(word)

    def get_head(self, word: ParsedWord) -> ParsedWord:
        """Return the head of `word`; the root is its own head."""
        return self.words[word.head]

    def get_children(self, word: ParsedWord, *relations: str) -> list[ParsedWord]:
        """Return the dependents of `word` that have one of `relations`."""
        return [child for child in self._children[word.index] if child.relation in relations]

    def get_preceding_words(self, word: ParsedWord, count: int) -> list[ParsedWord]:
        """Return at most `count` words immediately before `word`."""
        return self.words[max(0, word.index - count) : word.index]

    def get_predicate(self, verb: ParsedWord) -> ParsedWord:
        """Return the head of the clause of `verb`: "partie" for "est" in "elle est partie"."""
        return self.get_head(verb) if verb.relation in AUXILIARY_RELATIONS else verb

    def find_clitic_subject(self, verb: ParsedWord) -> ParsedWord | None:
        """Return the pronoun that is the subject by position: "je ne le lui dis", "dis-je"."""
        for word in self.words[verb.index + 1 : verb.index + 2]:
            if word.form[0] == "-" and get_bare_form(word.form) in {
                *SUBJECT_PRONOUNS,
                "elle",
                "elles",
            }:
                return word
        for word in reversed(self.get_preceding_words(verb, 4)):
            if word.form[0] != "-" and get_bare_form(word.form) in SUBJECT_PRONOUNS:
                return word
            if get_bare_form(word.form) not in CLITICS:
                break
        return None

    def find_subject(self, predicate: ParsedWord) -> ParsedWord | None:
        """Return the subject of `predicate`, if it has one.

        "qui" resolves to its antecedent. After "et" or "veut", it is the subject of the first verb.
        """
        for verb in (*self.get_children(predicate, *AUXILIARY_RELATIONS), predicate):
            if verb.pos in ("VERB", "AUX") and (pronoun := self.find_clitic_subject(verb)):
                return pronoun
        for subject in self.get_children(predicate, *SUBJECT_RELATIONS):
            is_relative = subject.form == "qui" and predicate.relation == "acl:relcl"
            return self.get_head(predicate) if is_relative else subject
        shares_subject = predicate.relation in ("conj", "xcomp")
        return self.find_subject(self.get_head(predicate)) if shares_subject else None
