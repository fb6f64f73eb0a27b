"""Extract short clauses from treebank sentences, and transform them into narrative clauses."""
# ruff: noqa: SIM905

from dataclasses import replace
from random import Random

from motjuste.lexicon.forms import Forms, Morph, Tense
from motjuste.tagging.rules.adjectives import ETRE_AUXILIARY_VERBS
from motjuste.tagging.rules.agreement import LINKING_VERBS
from motjuste.tagging.tree import AUXILIARY_RELATIONS, SUBJECT_RELATIONS
from syntax.corpora import TreebankSentence, TreebankWord

OPTIONAL_RELATIONS = {
    "nmod",
    "obl:mod",
    "advcl",
    "appos",
    "conj",
    "acl",
    "acl:relcl",
    "parataxis",
    "dep",
}
# Each subject with its person, gender and number, and its reflexive.
SUBJECT_PRONOUNS = {
    "je": ("1", "", "s", "me"), "tu": ("2", "", "s", "te"), "il": ("3", "m", "s", "se"),
    "elle": ("3", "f", "s", "se"), "on": ("3", "", "s", "se"), "nous": ("1", "", "p", "nous"),
    "vous": ("2", "", "p", "vous"), "ils": ("3", "m", "p", "se"), "elles": ("3", "f", "p", "se"),
}  # fmt: skip
POSTVERBAL_CLITICS = {"me": "moi", "te": "toi", "l'": "le"}
PLACE_AND_TIME_ADVERBS = "là ici hier tôt tard loin dehors ensemble vite demain ailleurs".split()


class AugmentationError(Exception):
    """The requested variant cannot be built: the tree does not fit, or the lexicon lacks a form."""


def create_dependent(text: str, pos: str, relation: str, head: TreebankWord) -> TreebankWord:
    """Return a new word that depends on `head` by `relation`."""
    return TreebankWord(text, text, pos, head=head, relation=relation)


def find_root(words: TreebankSentence) -> TreebankWord:
    """Return the first word that has no head or is its own head."""
    return next(word for word in words if word.head in (word, None))


def attach_phrase(phrase: TreebankSentence, head: TreebankWord, relation: str) -> TreebankSentence:
    """Attach the root of `phrase` to `head` by `relation`, in place, and return `phrase`."""
    root = find_root(phrase)
    root.head, root.relation = head, relation
    return phrase


def copy_words(words: TreebankSentence, root: TreebankWord | None = None) -> TreebankSentence:
    """Return a deep copy of `words`, in which `root`, if given, becomes its own head."""
    copies = {word: replace(word) for word in words}
    for word, copy in copies.items():
        copy.head = copy if word is root else word.head and copies[word.head]
    return list(copies.values())


def find_children(words: TreebankSentence, head: TreebankWord, *relations: str) -> TreebankSentence:
    """Return the dependents of `head` that have one of `relations`."""
    return [w for w in words if w.head is head and w is not head and w.relation in relations]


def find_subtree(words: TreebankSentence, subtree_root: TreebankWord) -> TreebankSentence:
    """Return `subtree_root` and its descendants, in sentence order."""
    descendants = {subtree_root}
    while new_descendants := {word for word in words if word.head in descendants} - descendants:
        descendants |= new_descendants
    return [word for word in words if word in descendants]


def extract_pruned_phrase(
    words: TreebankSentence, subtree_root: TreebankWord, random: Random
) -> TreebankSentence:
    """Return a copy of a subtree without its introductory words and some optional dependents."""
    words = find_subtree(words, subtree_root)
    removed_branches = find_children(
        words, subtree_root, "mark", "cc", "case", "punct", "parataxis:insert"
    )
    removed_branches += [
        w
        for w in words
        if w is not subtree_root and w.relation in OPTIONAL_RELATIONS and random.random() < 0.7
    ]
    removed_words = {word for branch in removed_branches for word in find_subtree(words, branch)}
    remaining_words = [word for word in words if word not in removed_words]
    while remaining_words[0].pos == "PUNCT":
        remaining_words.pop(0)
    while remaining_words[-1].text in (",", ":", ";"):
        remaining_words.pop()
    if len(remaining_words) > 13 or any(
        word.head not in remaining_words for word in remaining_words if word is not subtree_root
    ):
        raise AugmentationError
    phrase = copy_words(remaining_words, subtree_root)
    find_root(phrase).relation = ""
    return phrase


class TreebankClause:
    """A predicate with its subject and conjugated verb; each method changes it in place."""

    def __init__(self, words: TreebankSentence, forms: Forms, random: Random) -> None:
        self.words, self.forms, self.random = words, forms, random
        self.root = find_root(words)
        self.subject = self.find_root_children(*SUBJECT_RELATIONS)[0]
        self.verb = (*self.find_root_children(*AUXILIARY_RELATIONS), self.root)[0]
        if not self.verb.morph.person or words.index(self.subject) > words.index(self.verb):
            raise AugmentationError

    def find_root_children(self, *relations: str) -> TreebankSentence:
        """Return the dependents of the root that have one of `relations`."""
        return find_children(self.words, self.root, *relations)

    def remove_subtree(self, subtree_root: TreebankWord) -> int:
        """Remove `subtree_root` and its descendants, and return the index where they started."""
        removed_words = find_subtree(self.words, subtree_root)
        if not removed_words:
            raise AugmentationError
        index = self.words.index(removed_words[0])
        self.words = [word for word in self.words if word not in removed_words]
        return index

    def inflect_word(self, word: TreebankWord, morph: Morph) -> None:
        """Replace the text of `word` with the form of its lemma for `morph`."""
        entry = self.forms.inflect_lemma(word.lemma, "ADJ" if word.pos == "ADJ" else "VERB", morph)
        if entry is None:
            raise AugmentationError
        word.text, word.morph = entry.form, morph

    def conjugate_verb(self, tense: str, person: str = "", number: str = "") -> None:
        """Conjugate the verb, and the coordinated verbs that share its subject."""
        morph = Morph(tense, person or self.verb.morph.person, "", number or self.verb.morph.number)
        for other in self.find_root_children("conj"):
            if other.morph.person and not find_children(self.words, other, *SUBJECT_RELATIONS):
                self.inflect_word(other, morph)
        self.inflect_word(self.verb, morph)

    def set_subject_pronoun(self, pronoun: str) -> None:
        """Replace the subject with `pronoun`, and update the agreement and the reflexives."""
        if self.subject.relation == "expl:subj" or self.subject.lemma == "ce":
            return
        person, gender, number, reflexive = SUBJECT_PRONOUNS[pronoun]
        subject = create_dependent(pronoun, "PRON", self.subject.relation, self.root)
        subject.morph = Morph("", person, gender, number)
        index = self.remove_subtree(self.subject)
        # Nothing but clitics comes between a subject pronoun and its verb.
        for word in self.words[index : self.words.index(self.verb)]:
            if (
                word in self.words
                and word.head is self.root
                and word.pos != "PRON"
                and word.lemma != "ne"
            ):
                self.remove_subtree(word)
        self.words.insert(index, subject)
        self.subject = subject
        self.conjugate_verb(self.verb.morph.tense, person, number)
        for clitic in self.find_root_children("expl:pv", "expl:pass", "obj", "iobj"):
            if clitic.text in ("se", "s'"):
                clitic.text, clitic.morph = reflexive, Morph(person=person)
        if any(verb.lemma == "être" for verb in self.find_root_children(*AUXILIARY_RELATIONS)):
            gender = gender or self.random.choice("mf")
            if self.root.pos in ("ADJ", "VERB"):
                self.inflect_word(self.root, Morph(self.root.morph.tense, "", gender, number))

    def set_subject(self, phrase: TreebankSentence) -> None:
        """Replace the subject pronoun with `phrase`."""
        if self.subject.text not in SUBJECT_PRONOUNS or self.subject.relation == "expl:subj":
            raise AugmentationError
        index, relation = self.remove_subtree(self.subject), self.subject.relation
        self.subject = find_root(phrase)
        self.words[index:index] = attach_phrase(phrase, self.root, relation)

    def insert_near_verb(self, word: TreebankWord, offset: int) -> None:
        """Insert `word` before the verb if `offset` is 0, or after it if `offset` is 1."""
        self.words.insert(self.words.index(self.verb) + offset, word)

    def pronominalise_object(self) -> None:
        """Add a random object clitic; a direct one replaces the noun object."""
        for complement in self.find_root_children("obj"):
            if complement.pos == "NOUN" and self.root is self.verb:
                clitic = self.random.choice("le la les le la me te nous vous lui leur".split())
                if clitic not in ("lui", "leur"):
                    self.remove_subtree(complement)
                relation = "iobj" if clitic in ("lui", "leur") else "obj"
                self.insert_near_verb(create_dependent(clitic, "PRON", relation, self.root), 0)

    def add_negation(self, adverb: str) -> None:
        """Insert "ne" after a subject pronoun, and `adverb`, if not empty, after the verb."""
        if self.subject.pos == "PRON" and all(word.lemma != "ne" for word in self.words):
            index = self.words.index(self.subject)
            self.words.insert(index + 1, create_dependent("ne", "ADV", "advmod", self.root))
            if adverb:
                self.insert_near_verb(create_dependent(adverb, "ADV", "advmod", self.root), 1)

    def convert_to_compound_tense(self, auxiliary: str, agreement: Morph) -> None:
        """Convert a simple tense to its compound tense with `auxiliary`."""
        verb = create_dependent(auxiliary, "AUX", "aux:tense", self.root)
        self.inflect_word(verb, self.verb.morph)
        self.insert_near_verb(verb, 0)
        self.verb = verb
        self.inflect_word(
            self.root, Morph(Tense.PAST_PARTICIPLE, "", agreement.gender or "m", agreement.number)
        )

    def convert_to_motion_clause(self) -> None:
        """Replace the predicate with a motion or location: "elle est partie", "elle est là"."""
        if self.subject.relation == "expl:subj":
            raise AugmentationError
        complements = ("obj", "iobj", "xcomp", "ccomp", "conj", "obl:agent", "expl:pv", "expl:pass")
        for word in self.find_root_children(*complements, *AUXILIARY_RELATIONS):
            self.remove_subtree(word)
        self.root.lemma, self.root.morph, self.subject.relation = "être", self.verb.morph, "nsubj"
        self.verb = self.root
        if self.random.random() < 0.6:
            adverb = self.random.choice(PLACE_AND_TIME_ADVERBS)
            self.insert_near_verb(create_dependent(adverb, "ADV", "advmod", self.root), 1)
        if self.random.random() < 0.85:
            self.root.lemma = self.random.choice(sorted(ETRE_AUXILIARY_VERBS))
            self.convert_to_compound_tense(
                "être", self.subject.morph._replace(number=self.verb.morph.number)
            )

    def convert_to_linking_verb(self) -> None:
        """Replace the copula with a linking verb: "elle est triste" to "elle semble triste"."""
        adjective, self.root = self.root, self.verb
        for word in self.words[: self.words.index(self.verb) + 1]:
            word.head = self.verb if word.head is adjective else word.head
        adjective.head, adjective.relation = self.verb, "xcomp"
        self.verb.lemma = self.random.choice(LINKING_VERBS)
        self.verb.pos, self.verb.relation = "VERB", ""

    def invert_subject(self) -> None:
        """Move a subject pronoun after the verb: "parle-t-il"."""
        if self.subject.text.lower() in (*SUBJECT_PRONOUNS, "ce", "c'"):
            self.words.remove(self.subject)
            pronoun = self.subject.text.lower().replace("c'", "ce")
            is_euphonic = self.verb.text[-1] in "ae" and pronoun[0] in "ieo"
            self.subject.text = ("-t-" if is_euphonic else "-") + pronoun
            self.insert_near_verb(self.subject, 1)

    def convert_to_imperative(self) -> None:
        """Convert the clause to the imperative, moving the clitics unless it is negative."""
        if self.subject.text not in ("tu", "nous", "vous") or self.find_root_children(
            "aux:tense", "aux:pass"
        ):
            raise AugmentationError
        self.conjugate_verb(Tense.IMPERATIVE)
        self.remove_subtree(self.subject)
        if all(word.lemma != "ne" for word in self.words):
            for clitic in reversed(self.words[: self.words.index(self.verb)]):
                if clitic.pos == "PRON" and clitic.head is self.root:
                    self.words.remove(clitic)
                    clitic.text = "-" + POSTVERBAL_CLITICS.get(clitic.text, clitic.text)
                    self.insert_near_verb(clitic, 1)
