"""Detect a subjunctive clause, since forms such as "mange" or "mangions" are ambiguous."""

from motjuste.lexicon.forms import Tense
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.tree import DependencyTree
from motjuste.text.words import parse_word_set

# The words that immediately precede "que".
SUBJUNCTIVE_CONJUNCTIONS = parse_word_set(
    """bien pour afin avant sans pourvu encore quoi quel quelle quels quelles où qui soit non peur
    crainte condition attendant supposer à_moins à_ce en_sorte de_façon de_manière le_fait"""
)
INDICATIVE_CONJUNCTIONS = parse_word_set(
    """parce tandis alors dès pendant depuis aussitôt sitôt tant ainsi vu puis peut-être voici voilà
    ce -ce"""
)
SUBJUNCTIVE_GOVERNORS = parse_word_set(
    """falloir vouloir souhaiter désirer exiger ordonner demander permettre défendre interdire
    empêcher éviter craindre redouter trembler nier regretter déplorer préférer aimer adorer
    détester attendre accepter refuser consentir tolérer souffrir supporter suffire importer valoir
    mériter proposer suggérer conseiller recommander prier supplier étonner réjouir veiller plaire
    approuver apprécier réclamer peur crainte envie besoin honte hâte dommage temps souhait désir
    possible impossible nécessaire indispensable essentiel important utile inutile urgent normal
    naturel juste injuste bon mauvais mieux rare étrange curieux bizarre étonnant surprenant
    préférable souhaitable regrettable douteux heureux content ravi triste désolé fâché fier
    surpris étonné furieux honteux ravir désoler fâcher surprendre"""
)
# "Je crois qu'il ment", but "je ne crois pas qu'il mente".
GOVERNORS_IF_NEGATED = {"croire", "penser", "trouver", "imaginer", "sûr", "certain", "vrai"}
# Whether the verb governs the subjunctive when it has a pronoun before it, or when it has none:
# "il se peut qu'il mente", but "il me semble qu'il ment" and "je me doute qu'il ment".
GOVERNORS_BY_PRONOUN = {"pouvoir": True, "sembler": False, "douter": False}
# "Il est si triste qu'il pleure": this "que" belongs to the adverb.
COMPARATIVES = {"si", "plus", "moins", "aussi", "tant", "tellement", "autant"}
# "Qu'elle chante bien !" is an exclamation, not a command.
EXCLAMATION_ADVERBS = {"bien", "mal", "vite", "donc"}


def _find_conjunction(tree: DependencyTree, clause: ParsedWord) -> ParsedWord | None:
    words = tree.get_children(clause, "mark")
    # A conjunction immediately before the subject pronoun is found even if the parser missed it.
    subject = tree.find_subject(clause)
    if subject and subject.pos == "PRON" and subject.head == clause.index:
        words += tree.get_preceding_words(subject, 1)
    return next(
        (word for word in words[::-1] if get_bare_form(word.form) in ("que", "quoique")), None
    )


def _governs_subjunctive(tree: DependencyTree, governor: ParsedWord) -> bool:
    preceding_forms = [get_bare_form(word.form) for word in tree.get_preceding_words(governor, 3)]
    if governor.lemma in GOVERNORS_IF_NEGATED:
        return "ne" in preceding_forms
    if governor.lemma in GOVERNORS_BY_PRONOUN:
        has_pronoun = not {"me", "te", "se", "lui", "leur"}.isdisjoint(preceding_forms)
        return has_pronoun == GOVERNORS_BY_PRONOUN[governor.lemma]
    is_compared = governor.pos == "ADJ" and not COMPARATIVES.isdisjoint(preceding_forms[-1:])
    return governor.lemma in SUBJUNCTIVE_GOVERNORS and not is_compared


def is_subjunctive(tree: DependencyTree, clause: ParsedWord) -> bool:
    """Return whether the context requires the subjunctive in the clause headed by `clause`."""
    conjunction = _find_conjunction(tree, clause)
    is_coordinated = clause.relation == "conj"
    if conjunction is None:
        shares_subject = is_coordinated and not tree.get_children(clause, "nsubj", "nsubj:pass")
        return shares_subject and is_subjunctive(tree, tree.get_head(clause))
    if get_bare_form(conjunction.form) == "quoique":
        return True
    preceding_words = tree.get_preceding_words(conjunction, 2)
    if not preceding_words or preceding_words[-1].pos in ("CCONJ", "PUNCT"):
        if is_coordinated:
            return is_subjunctive(tree, tree.get_head(clause))
        if clause.relation in ("root", "advcl"):  # "Qu'il entre !"
            adverbs = {word.form for word in tree.get_children(clause, "advmod")}
            return (
                conjunction.pos == "SCONJ"
                and not adverbs & EXCLAMATION_ADVERBS
                and tree.words[-1].form != "?"
            )
        head = tree.get_head(clause)
        if head.index < clause.index and _find_conjunction(
            tree, head
        ):  # "qu'il entre, qu'il parle"
            return is_subjunctive(tree, head)
        return head.morph.tense == Tense.IMPERATIVE or _governs_subjunctive(tree, head)
    first, last = preceding_words[0], preceding_words[-1]
    if last.form == "bien" and (first.pos == "VERB" or first.form == "si"):
        return first.lemma in SUBJUNCTIVE_GOVERNORS  # "je sais bien qu'il ment"
    if {last.form, f"{first.form} {last.form}"} & SUBJUNCTIVE_CONJUNCTIONS:
        return True
    if last.form in INDICATIVE_CONJUNCTIONS or conjunction.pos == "PRON":
        return False
    governors = (tree.get_head(clause), *preceding_words)
    return any(
        _governs_subjunctive(tree, governor) for governor in governors if governor is not clause
    )
