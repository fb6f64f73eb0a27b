"""Count the repetition and style findings of novels, and print a random sample to label."""

import random
from collections import Counter
from pathlib import Path

from motjuste import Engine

CONTEXT_LENGTH = 220
# The other findings of a phrase or of an opening can be several sentences away.
CONTEXT_LENGTH_BY_RULE = {"phrase": 600, "opening": 600, "long-sentence": 0}
MESSAGE_BY_RULE = {
    "word": "repeated word",
    "family": "words of one family",
    "phrase": "repeated phrase",
    "opening": "sentences that start alike",
    "overuse": "used throughout the book at least 2.5 times as often as in fiction",
    "weak-verb": "a more precise verb exists",
    "adverbs": "run of adverbs in -ment",
    "pleonasm": "redundant words",
    "doubled-word": "word typed twice",
    "long-sentence": "long sentence that is hard to follow",
}


def format_finding(text, finding, findings):
    """Return the message and the context of `finding`, with the nearby `findings` of its group."""
    radius = CONTEXT_LENGTH_BY_RULE.get(finding.rule, CONTEXT_LENGTH)
    offset, end, excerpt = max(0, finding.start - radius), finding.end + radius, ""
    for item in findings:
        is_in_group = (item.rule, item.label) == (finding.rule, finding.label)
        if is_in_group and offset <= item.start and item.end <= end:
            excerpt += f"{text[offset : item.start]}[{item.text}]"
            offset = item.end
    excerpt = " ".join((excerpt + text[offset:end]).replace("\n", " ¶ ").split())
    fixes = f" -> {' / '.join(finding.replacements)}" if finding.replacements and radius else ""
    return f"{finding.rule}: {MESSAGE_BY_RULE[finding.rule]} ({finding.label}){fixes}\n{excerpt}\n"


def add_arguments(parser):
    parser.add_argument("novels", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)


def run_benchmark(arguments):
    findings, word_count = [], 0
    for path in arguments.novels:
        text = path.read_text("utf-8")
        word_count += len(text.split())
        items = Engine().check(text, skip=["spelling", "typography"], substitutes=0)
        findings += [(text, item, items) for item in items]
        print(path.name, *(overuse.lemma for overuse in Engine().repetitions(text, top=8)))
    print(f"{len(findings):,} findings in {word_count:,} words")
    print(dict(Counter(finding.rule for _, finding, _ in findings).most_common()))
    sample = random.Random(arguments.seed).sample(findings, min(arguments.sample, len(findings)))
    print("Sample:", dict(Counter(finding.rule for _, finding, _ in sample).most_common()))
    for number, row in enumerate(sample, 1):
        print(f"{number}.", format_finding(*row))
