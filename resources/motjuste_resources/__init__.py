"""Compiled lexicon, trained parameters, icons, translations and sample texts."""

from pathlib import Path

RESOURCE_DIRECTORY = Path(__file__).parent
