"""Generate the constructions of fiction from treebank clauses, so that their trees are known."""
# ruff: noqa: SIM905

from collections.abc import Callable
from random import Random

from motjuste.lexicon.forms import PAST_TENSES, Morph, Tense
from motjuste.tagging.tree import SUBJECT_RELATIONS
from syntax.clauses import (
    SUBJECT_PRONOUNS,
    AugmentationError,
    TreebankClause,
    attach_phrase,
    create_dependent,
    extract_pruned_phrase,
    find_children,
    find_root,
)
from syntax.corpora import TreebankSentence, TreebankWord
from syntax.word_sampler import WordSampler

SPEECH_VERBS = """dire dire dire dire répondre demander murmurer reprendre ajouter crier faire
    penser songer répéter répliquer soupirer continuer souffler lancer avouer insister""".split()
SUBJUNCTIVE_GOVERNING_VERBS = (
    "vouloir souhaiter craindre attendre exiger regretter préférer falloir falloir".split()
)
MODAL_VERBS = "vouloir pouvoir devoir aller venir oser savoir".split()
SENTENCE_INITIAL_ADVERBS = (
    "alors puis enfin soudain ainsi demain maintenant aujourd'hui oui non jamais".split()
)
# Each tense is repeated in proportion to its sampling weight.
MAIN_CLAUSE_TENSES = [
    *[Tense.PRESENT] * 5,
    *[Tense.IMPERFECT] * 2,
    *[Tense.SIMPLE_PAST] * 3,
    Tense.FUTURE,
    Tense.CONDITIONAL,
]
SPEECH_TAG_TENSES = [*[Tense.SIMPLE_PAST] * 3, *[Tense.PRESENT] * 2, Tense.IMPERFECT]
INDEFINITE_PRONOUNS = "tout chacun ça cela quelqu'un celui-ci personne rien nul".split()


class DialogueGenerator:
    """Generate random annotated sentences typical of narrative and dialogue."""

    def __init__(
        self, trees: list[TreebankSentence], word_sampler: WordSampler, random: Random
    ) -> None:
        self.word_sampler, self.forms, self.random = word_sampler, word_sampler.forms, random
        self.choose = random.choice
        words = [(tree, word) for tree in trees for word in tree]
        self.predicates = [
            (tree, word)
            for tree, word in words
            if word.relation != "acl:relcl"
            and len(find_children(tree, word, *SUBJECT_RELATIONS)) == 1
        ]
        self.nouns = [(t, w) for t, w in words if w.pos == "NOUN" and find_children(t, w, "det")]
        self.construction_weights: dict[Callable[[str], TreebankSentence], int] = {
            self.generate_statement: 26, self.generate_coordination: 14,
            self.generate_imperative: 14, self.generate_question: 9,
            self.generate_subjunctive_complement: 6, self.generate_subordination: 6,
            self.generate_relative_clause: 7, self.generate_fragment: 7,
            self.generate_short_statement: 8, self.generate_detached_adjectives: 4,
            self.generate_bare_subjects: 2,
        }  # fmt: skip

    def sample_bool(self, probability: float) -> bool:
        """Return True with `probability`."""
        return self.random.random() < probability

    def generate_utterance(self) -> TreebankSentence:
        """Return a sentence with a random construction and tense."""
        [build] = self.random.choices(
            list(self.construction_weights), list(self.construction_weights.values())
        )
        return build(self.choose(MAIN_CLAUSE_TENSES))

    def sample_noun_phrase(self) -> TreebankSentence:
        """Return a pruned copy of a random treebank noun phrase."""
        return extract_pruned_phrase(*self.choose(self.nouns), self.random)

    def generate_person_name(self) -> TreebankSentence:
        """Return a proper name, sometimes with a title such as "Mme"."""
        name = self.word_sampler.sample_proper_name()
        if self.sample_bool(0.7):
            return attach_phrase([name], name, "")
        title = TreebankWord(self.choose(("M", "Mme", "madame", "monsieur", "maître")), pos="NOUN")
        full_stop = [create_dependent(".", "PUNCT", "punct", title)] * (title.text == "M")
        return attach_phrase([title, *full_stop, *attach_phrase([name], title, "flat")], title, "")

    def sample_clause(self, tense: str, pronoun: str = "") -> TreebankClause:
        """Return a randomly transformed treebank clause in `tense`, with `pronoun` if given."""
        clause = TreebankClause(
            extract_pruned_phrase(*self.choose(self.predicates), self.random),
            self.forms,
            self.random,
        )
        if pronoun or self.sample_bool(0.65):
            clause.set_subject_pronoun(
                pronoun or self.choose((*SUBJECT_PRONOUNS, "je", "je", "tu", "il", "il", "elle"))
            )
        elif self.sample_bool(0.25):
            clause.set_subject_pronoun(self.choose(("il", "elle")))
            clause.set_subject(self.generate_person_name())
        elif self.sample_bool(0.15):
            clause.set_subject_pronoun("il")
            clause.set_subject([TreebankWord(self.choose(INDEFINITE_PRONOUNS), pos="PRON")])
        if clause.root.pos == "VERB" and self.sample_bool(0.1):
            clause.convert_to_motion_clause()
        elif clause.root.pos == "ADJ" and clause.verb.relation == "cop" and self.sample_bool(0.3):
            clause.convert_to_linking_verb()
        if self.sample_bool(0.25):
            clause.pronominalise_object()
        if clause.subject.text in ("personne", "rien", "nul"):
            clause.add_negation("")
        elif self.sample_bool(0.12):
            clause.add_negation(self.choose(("pas", "pas", "point", "plus", "jamais", "guère")))
        clause.conjugate_verb(tense)
        return clause

    def build_minimal_clause(self, lemma: str, pronoun: str, tense: str) -> TreebankClause:
        """Return a clause of only a subject pronoun and a verb."""
        verb = TreebankWord(lemma, lemma, "VERB", Morph(tense, "3", "", "s"))
        subject = create_dependent(
            "il", "PRON", "expl:subj" if lemma == "falloir" else "nsubj", verb
        )
        clause = TreebankClause(attach_phrase([subject, verb], verb, ""), self.forms, self.random)
        clause.set_subject_pronoun(pronoun)
        clause.conjugate_verb(tense)
        return clause

    def sample_verb_lemma(self) -> str:
        """Return the lemma of a random verb."""
        return self.word_sampler.sample_word("VERB", Morph(Tense.PRESENT, "3", "", "s")).lemma

    def generate_adjectives(
        self, noun: TreebankWord, relation: str, head: TreebankWord
    ) -> TreebankSentence:
        """Return one adjective, or two coordinated ones, that agree with `noun`."""
        morph = Morph(gender=noun.morph.gender or self.choose("mf"), number=noun.morph.number)
        words = attach_phrase([self.word_sampler.sample_word("ADJ", morph)], head, relation)
        if self.sample_bool(0.25):
            second = self.word_sampler.sample_word("ADJ", morph)
            words += attach_phrase(
                [create_dependent("et", "CCONJ", "cc", second), second], words[0], "conj"
            )
        return words

    def generate_statement(self, tense: str) -> TreebankSentence:
        """Return a declarative clause."""
        return self.sample_clause(tense).words

    def generate_short_statement(self, tense: str) -> TreebankSentence:
        """Return a minimal statement: "le vent souffle", "ainsi parle la raison".

        The verb may be a modal: "elle voulait dormir".
        """
        subject = self.sample_noun_phrase()
        pronoun = "ils" if find_root(subject).morph.number == "p" else "il"
        if self.sample_bool(0.25):
            clause = self.build_minimal_clause(
                self.choose(MODAL_VERBS), self.choose(list(SUBJECT_PRONOUNS)), tense
            )
            return clause.words + attach_phrase(
                [self.word_sampler.sample_word("VERB", Morph(Tense.INFINITIVE))],
                clause.root,
                "xcomp",
            )
        clause = self.build_minimal_clause(self.sample_verb_lemma(), pronoun, tense)
        clause.set_subject(subject)
        if self.sample_bool(0.15):
            adverb = self.choose(("ainsi", "ici", "là", "alors", "bientôt"))
            return [create_dependent(adverb, "ADV", "advmod", clause.root), clause.root, *subject]
        if self.sample_bool(0.25):
            clitic = self.choose(("le", "la", "les", "me", "nous", "vous"))
            clause.insert_near_verb(create_dependent(clitic, "PRON", "obj", clause.root), 0)
        return clause.words

    def coordinate_clauses(
        self, first: TreebankSentence, second: TreebankSentence
    ) -> TreebankSentence:
        """Join two clauses with a coordinating conjunction or a punctuation mark."""
        connector = self.choose(("et", "et", "et", "mais", ",", ",", ";"))
        pos, relation = ("CCONJ", "cc") if connector.isalpha() else ("PUNCT", "punct")
        second = [create_dependent(connector, pos, relation, find_root(second)), *second]
        return first + attach_phrase(second, find_root(first), "conj")

    def generate_coordination(self, tense: str) -> TreebankSentence:
        """Return two coordinated clauses, which may share their subject."""
        first = self.sample_clause(tense)
        shared_pronoun = (
            first.subject.text
            if first.subject.text in SUBJECT_PRONOUNS and self.sample_bool(0.65)
            else ""
        )
        second = self.sample_clause(tense, shared_pronoun)
        if shared_pronoun:
            second.remove_subtree(second.subject)
        return self.coordinate_clauses(first.words, second.words)

    def generate_imperative(self, tense: str) -> TreebankSentence:
        """Return one imperative clause, or two coordinated ones."""
        pronoun = self.choose(("tu", "tu", "tu", "vous", "vous", "nous"))
        first = self.sample_clause(tense, pronoun)
        first.convert_to_imperative()
        if self.sample_bool(0.8):
            return first.words
        second = self.build_minimal_clause(self.sample_verb_lemma(), pronoun, tense)
        second.convert_to_imperative()
        return self.coordinate_clauses(first.words, second.words)

    def generate_question(self, tense: str) -> TreebankSentence:
        """Return a question, with inversion if the subject is a pronoun."""
        clause = self.sample_clause(tense)
        clause.invert_subject()
        interrogative = create_dependent(
            self.choose(("pourquoi", "comment", "où")), "ADV", "advmod", clause.root
        )
        question_mark = create_dependent("?", "PUNCT", "punct", clause.root)
        opening = [interrogative] if self.sample_bool(0.4) else []
        return [*opening, *clause.words, question_mark]

    def generate_subjunctive_complement(self, tense: str) -> TreebankSentence:
        """Return a clause with a subjunctive complement: "il faut que tu partes"."""
        main_clause = self.build_minimal_clause(
            self.choose(SUBJUNCTIVE_GOVERNING_VERBS), self.choose(list(SUBJECT_PRONOUNS)), tense
        )
        complement_clause = self.sample_clause(
            Tense.IMPERFECT_SUBJUNCTIVE if tense in PAST_TENSES else Tense.PRESENT_SUBJUNCTIVE
        )
        que = create_dependent("que", "SCONJ", "mark", complement_clause.root)
        return main_clause.words + attach_phrase(
            [que, *complement_clause.words], main_clause.root, "ccomp"
        )

    def generate_subordination(self, tense: str) -> TreebankSentence:
        """Return a main clause with an adverbial clause before or after it."""
        main_clause, subordinate_clause = self.sample_clause(tense), self.sample_clause(tense)
        conjunction = self.choose(("quand", "lorsque", "si", "comme", "puisque"))
        subordinator = create_dependent(conjunction, "SCONJ", "mark", subordinate_clause.root)
        words = attach_phrase([subordinator, *subordinate_clause.words], main_clause.root, "advcl")
        if self.sample_bool(0.4):
            return main_clause.words + words
        return [
            *words,
            create_dependent(",", "PUNCT", "punct", subordinate_clause.root),
            *main_clause.words,
        ]

    def generate_relative_clause(self, tense: str) -> TreebankSentence:
        """Return a clause whose subject has a relative clause.

        For example, "la femme qui chantait entra" or "les maisons qu'il a vues sont là".
        """
        noun = find_root(subject := self.sample_noun_phrase())
        if len(subject) > 4:
            raise AugmentationError
        pronoun = ("elle" if noun.morph.gender == "f" else "il") + "s" * (noun.morph.number == "p")
        main_clause = self.sample_clause(tense, pronoun)
        main_clause.set_subject(subject)
        if self.sample_bool(0.5):
            relative_clause = self.sample_clause(self.choose((tense, Tense.IMPERFECT)), pronoun)
            relative_clause.set_subject([TreebankWord("qui", pos="PRON")])
            del relative_clause.words[: relative_clause.words.index(relative_clause.subject)]
        else:
            relative_clause = self.build_minimal_clause(
                self.sample_verb_lemma(), self.choose(list(SUBJECT_PRONOUNS)), tense
            )
            relative_clause.words.insert(
                0, create_dependent("que", "PRON", "obj", relative_clause.root)
            )
            if self.sample_bool(0.5):
                relative_clause.convert_to_compound_tense("avoir", noun.morph)
        index = main_clause.words.index(subject[-1]) + 1
        main_clause.words[index:index] = attach_phrase(relative_clause.words, noun, "acl:relcl")
        return main_clause.words

    def generate_fragment(self, tense: str) -> TreebankSentence:
        """Return a verbless utterance: an adverb or a noun phrase."""
        if self.sample_bool(0.2):
            adverb = TreebankWord(self.choose(SENTENCE_INITIAL_ADVERBS), pos="ADV")
            return attach_phrase([adverb], adverb, "")
        words = self.sample_noun_phrase()
        return words[1:] if words[0].relation == "det" and self.sample_bool(0.3) else words

    def generate_detached_adjectives(self, tense: str) -> TreebankSentence:
        """Return a clause with detached adjectives.

        For example, "triste, elle sortit" or "la nuit, calme et douce, tombait".
        """
        clause = self.sample_clause(tense)
        subject = clause.subject
        follows_subject = subject.pos == "NOUN" and self.sample_bool(0.7)
        relation, head = ("amod", subject) if follows_subject else ("advcl", clause.root)
        words = self.generate_adjectives(subject, relation, head)
        commas = [create_dependent(",", "PUNCT", "punct", words[0]) for _ in range(2)]
        index = clause.words.index(subject) + 1 if follows_subject else 0
        clause.words[index:index] = [*commas[:follows_subject], *words, commas[1]]
        return clause.words

    def generate_bare_subjects(self, tense: str) -> TreebankSentence:
        """Return a clause whose subjects have no determiner: "chevaux et cavaliers passèrent"."""
        clause = self.sample_clause(tense, "ils")
        first, second = (
            self.word_sampler.sample_word("NOUN", Morph("", "", self.choose("mf"), "p"))
            for _ in "12"
        )
        second.head, second.relation = first, "conj"
        clause.set_subject([first, create_dependent("et", "CCONJ", "cc", second), second])
        return clause.words

    def generate_reporting_clause(self, root: TreebankWord) -> TreebankSentence:
        """Return a reporting clause attached to `root`: ", dit-elle" or ", répondit le docteur"."""
        lemma = self.sample_verb_lemma() if self.sample_bool(0.2) else self.choose(SPEECH_VERBS)
        pronoun = self.choose(("il", "il", "elle", "elle", "je"))
        clause = self.build_minimal_clause(lemma, pronoun, self.choose(SPEECH_TAG_TENSES))
        clause.invert_subject()
        if pronoun != "je" and self.sample_bool(0.55):
            speaker = (
                self.generate_person_name() if self.sample_bool(0.5) else self.sample_noun_phrase()
            )
            clause.words[1:] = attach_phrase(speaker, clause.root, "nsubj")
        if self.sample_bool(0.15):
            clause.insert_near_verb(create_dependent("lui", "PRON", "iobj", clause.root), 0)
        comma = create_dependent(",", "PUNCT", "punct", clause.root)
        return attach_phrase([comma, *clause.words], root, "parataxis:insert")
