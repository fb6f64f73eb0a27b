"""Check that a loaded checkpoint predicts French.

Random weights and a mismatched tokenizer load without any error.
"""

import json

from motjuste.encoders.context import WordContext
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.probe import Probe, run_probes
from motjuste.errors import MotjusteError

# Set in the config.json of the test suite's toy checkpoints, which have random weights.
TEST_CHECKPOINT_KEY = "motjuste_test_checkpoint"
_TRAINING_RECORD_FILE = "training.json"

MODERN_CLOZES = (
    WordContext("Il ouvre la ", "porte", " de la maison."),
    WordContext("Elle boit un verre de ", "vin", " rouge."),
    WordContext("Le père et la ", "mère", " de cet enfant."),
    WordContext("Dieu a créé le ciel et la ", "terre", "."),
    WordContext("C'est une question de vie ou de ", "mort", "."),
)
EARLY_MODERN_CLOZES = (
    WordContext("Le Roy estoit à la ", "porte", " de la ville."),
    WordContext("Dieu a creé le ciel & la ", "terre", "."),
    WordContext("Ie ne sçay ", "pas", " ce qu'il veut."),
    WordContext("C'estoit vne question de vie & de ", "mort", "."),
    WordContext("Il auoit beu vn verre de ", "vin", "."),
)
# Frequent words that both periods spell alike, so that frequency alone ranks no answer high.
_DISTRACTORS = """
    de la le et les des en un une du que qui dans pour par sur au plus ne se ce il elle nous vous
    son ses leur avec sans sous mais comme tout bien encore moins donc alors entre contre depuis
    faire dire voir prendre donner parler venir mettre passer porter trouver demander entendre
    grand petit bon beau long jeune premier dernier autre seul fort haut nouveau
    homme femme jour main temps chose monde fois pays nom corps esprit raison guerre amour force
    place lieu mot fils prince cheval livre lettre heure argent feu mer sang pied voix ordre
""".split()  # noqa: SIM905
# A random ranking passes with a probability of 1 in 4,000.
_MAX_RANK = 3
_MIN_PASSED_COUNT = 3


def validate_predictions(encoder: Encoder, original_spelling: bool) -> None:
    """Raise MotjusteError unless `encoder` ranks obvious masked words among its first choices.

    Args:
        original_spelling: Use sentences in Early Modern spelling instead of modern spelling.
    """
    directory = encoder.checkpoint.directory
    if json.loads((directory / "config.json").read_bytes()).get(TEST_CHECKPOINT_KEY):
        return
    clozes = EARLY_MODERN_CLOZES if original_spelling else MODERN_CLOZES
    failed_clozes = []
    for tested_count, cloze in enumerate(clozes, 1):
        if not is_predicted(encoder, cloze):
            failed_clozes.append(cloze)
        if tested_count - len(failed_clozes) == _MIN_PASSED_COUNT:
            return
    left, word, right = failed_clozes[0]
    values = {"name": encoder.checkpoint.name, "sentence": f"{left}[{word}]{right}"}
    if (directory / _TRAINING_RECORD_FILE).is_file():
        raise MotjusteError(
            "{name} is undertrained: it does not predict obvious masked words, as in "
            "“{sentence}”. Train it for more steps on more text, or continue a pretrained model.",
            **values,
        )
    raise MotjusteError(
        "{name} does not predict obvious masked words, as in “{sentence}”: its weights are not "
        "trained on French, or its tokenizer is another model's. Copy or download the whole "
        "model again, or choose another.",
        **values,
    )


def is_predicted(encoder: Encoder, cloze: WordContext) -> bool:
    """Return whether `cloze.word` ranks within `_MAX_RANK` among the distractors.

    A tie or a NaN counts against the word.
    """
    words = [encoder.encode_word(word) for word in (cloze.word, *_DISTRACTORS)]
    [(scores, _)] = run_probes(encoder, [Probe(cloze, words)])
    return bool(len(scores) - (scores < scores[0]).sum() <= _MAX_RANK)
