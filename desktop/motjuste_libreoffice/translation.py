"""The French translation of the extension's messages, and of those that the engine sends."""

from __future__ import annotations

FRENCH_MESSAGES = {
    "All Substitutes…": "Tous les substituts…",
    "Substitutes": "Substituts",
    "Substitutes for “{word}”": "Substituts de « {word} »",
    "Likeliest senses": "Sens les plus probables",
    "Replace": "Remplacer",
    "Cancel": "Annuler",
    "Searching…": "Recherche…",
    "Replace with “{form}”": "Remplacer par « {form} »",
    "The paragraph has changed, so nothing was replaced.": (
        "Le paragraphe a changé : rien n’a été remplacé."
    ),
    "This text is protected.": "Ce texte est protégé.",
    # `EngineState`
    "motjuste is loading. Try again in a few seconds.": (
        "motjuste démarre. Réessayez dans quelques secondes."
    ),
    "motjuste is still searching. Try again in a moment.": (
        "motjuste cherche encore. Réessayez dans un instant."
    ),
    "motjuste stopped, and is restarting.": "motjuste s’est arrêté et redémarre.",
    "motjuste was moved or removed. Add it to LibreOffice again.": (
        "motjuste a été déplacé ou supprimé. Ajoutez-le de nouveau à LibreOffice."
    ),
    "motjuste could not start. Run “motjuste doctor” to find out why.": (
        "motjuste n’a pas pu démarrer. Lancez « motjuste doctor » pour en connaître la cause."
    ),
    "LibreOffice’s Snap or Flatpak sandbox keeps motjuste from starting.": (
        "Le bac à sable Snap ou Flatpak de LibreOffice empêche motjuste de démarrer."
    ),
    # The `reason` of a reply
    "This is a name.": "C’est un nom propre.",
    "This is a number.": "C’est un nombre.",
    "There is no word here.": "Il n’y a pas de mot ici.",
    "Select one word or a short expression.": "Sélectionnez un mot ou une courte expression.",
    "Grammar words, such as articles, pronouns and auxiliaries, have no substitutes.": (
        "Les mots grammaticaux (articles, pronoms, auxiliaires…) n’ont pas de substituts."
    ),
    "This word is not in the dictionary.": "Ce mot n’est pas dans le dictionnaire.",
    "No substitute is known for this word.": "Aucun substitut n’est connu pour ce mot.",
    "No other word fits this sentence in this sense.": (
        "Aucun autre mot ne convient à cette phrase dans ce sens."
    ),
    # The `label` of a sense or a substitute
    "familiar": "fam.",
    "slang": "argot",
    "pejorative": "péj.",
    "dated": "vieilli",
    "regional": "rég.",
    "rare": "rare",
    "literary": "litt.",
    "early-modern": "classique",
}
_ENGLISH_MESSAGES = {"familiar": "informal", "early-modern": "classical"}


class Translator:
    """Translate messages for a language tag: into French for "fr-CA", otherwise into English."""

    def __init__(self, language_tag: str) -> None:
        is_french = language_tag.partition("-")[0] == "fr"
        self._messages = FRENCH_MESSAGES if is_french else _ENGLISH_MESSAGES

    def translate(self, message: str) -> str:
        """Return the translation of `message`, or `message` itself if it has none."""
        return self._messages.get(message, message)

    def format_label(self, text: str, register: str | None) -> str:
        """Return `text`, followed by its `register` if it has one: "baraque (fam.)"."""
        return f"{text} ({self.translate(register)})" if register else text
