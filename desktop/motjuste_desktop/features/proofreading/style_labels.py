"""The interface's names for style rules."""

from motjuste.proofreading.findings import StyleRule
from motjuste_desktop.translation import tr


def get_rule_label(rule: StyleRule) -> str:
    """Return the translated name of `rule`."""
    return {
        StyleRule.WORD: tr("Repeated words"),
        StyleRule.FAMILY: tr("Word families"),
        StyleRule.PHRASE: tr("Repeated phrases"),
        StyleRule.OPENING: tr("Sentence openings"),
        StyleRule.OVERUSE: tr("Overused words"),
        StyleRule.WEAK_VERB: tr("Weak verbs"),
        StyleRule.ADVERBS: tr("Adverbs in -ment"),
        StyleRule.PLEONASM: tr("Pleonasms"),
        StyleRule.DOUBLED_WORD: tr("Doubled words"),
        StyleRule.LONG_SENTENCE: tr("Long sentences"),
    }[rule]
