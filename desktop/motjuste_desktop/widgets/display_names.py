"""Translated display names for the engine's identifiers."""

from pathlib import PurePath

from PySide6.QtCore import QLocale

from motjuste_desktop.translation import tr

_LABEL_BY_MODEL = {
    "almanach/camembert-base": "CamemBERT",
    "FacebookAI/xlm-roberta-base": "XLM-R",
    "pjox/dalembert": "D’AlemBERT",
}


def get_model_label(model: str) -> str:
    """Return the short name of `model`: a hub identifier, a directory or "none"."""
    return (
        tr("Dictionaries only")
        if model == "none"
        else _LABEL_BY_MODEL.get(model, PurePath(model).name)
    )


def get_period_label(period: str) -> str:
    """Return the label of a period, or of "auto"."""
    return {
        "auto": tr("Detect in each text"),
        "modern": tr("Modern French"),
        "early-modern": tr("Early Modern French"),
    }[period]


def get_method_label(method: str) -> str:
    """Return the label of a ranking method."""
    return {
        "hybrid": tr("Hybrid (recommended)"),
        "zhou": tr("Zhou et al."),
        "validation": tr("Validation score alone"),
        "espasa": tr("Espasa et al."),
    }[method]


def get_device_label(device: str) -> str:
    """Return the label of a compute device, or of "auto"."""
    return {
        "auto": tr("Automatic"),
        "cpu": tr("Processor"),
        "cuda": tr("NVIDIA GPU (CUDA)"),
        "mps": tr("Apple GPU (MPS)"),
    }[device]


def get_level_label(level: str) -> str:
    """Return the label of a normalisation level."""
    return {"regularised": tr("Regularised"), "modernised": tr("Modernised")}[level]


def get_pos_label(pos: str) -> str:
    """Return the label of a UPOS tag, or "" if such words have no substitutes."""
    labels = {"NOUN": tr("noun"), "VERB": tr("verb"), "ADJ": tr("adjective"), "ADV": tr("adverb")}
    labels |= {"ADP": tr("preposition"), "SCONJ": tr("conjunction"), "CCONJ": tr("conjunction")}
    return labels.get(pos, "")


def get_register_label(register: str) -> str:
    """Return the short label of a marked `Register`."""
    return {
        "familiar": tr("informal"),
        "slang": tr("slang"),
        "pejorative": tr("pejorative"),
        "dated": tr("dated"),
        "regional": tr("regional"),
        "rare": tr("rare"),
        "literary": tr("literary"),
        "early-modern": tr("classical"),
    }[register]


def format_file_size(byte_count: int) -> str:
    """Format `byte_count` in SI units, for the user's locale."""
    return QLocale().formattedDataSize(byte_count, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
