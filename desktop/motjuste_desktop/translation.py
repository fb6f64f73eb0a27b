"""Translation of the interface. All strings share one Qt context, core's messages included."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from motjuste.errors import MotjusteError
from motjuste_resources import RESOURCE_DIRECTORY

TRANSLATION_CONTEXT = "motjuste"


def tr(template: str, /, **values: object) -> str:
    """Translate `template` and format it with `values`.

    The translations recipe collects every literal template.
    """
    return QCoreApplication.translate(TRANSLATION_CONTEXT, template).format(**values)


def translate_error(error: MotjusteError) -> str:
    """Return the message of `error` in the interface language."""
    values = error.values
    if cause := values.get("cause"):
        values = values | {"cause": _translate_os_errors().get(cause, cause)}
    return tr(error.template, **values)


def _translate_os_errors() -> dict[str, str]:
    """Map common OS error messages, always English on Windows and macOS, to translations."""
    return {
        "Permission denied": tr("Permission denied"),
        "Operation not permitted": tr("Operation not permitted"),
        "No space left on device": tr("No space left on device"),
        "Read-only file system": tr("Read-only file system"),
        "No such file or directory": tr("No such file or directory"),
        "Is a directory": tr("Is a directory"),
        "Input/output error": tr("Input/output error"),
    }


def get_interface_language() -> str:
    """Return the code of the interface's language: "en" or "fr"."""
    application = QCoreApplication.instance()
    return "fr" if application and application.findChildren(QTranslator) else "en"


def install_translators(application: QCoreApplication, locale: QLocale) -> QLocale:
    """Install our translator and Qt's for the first supported language of `locale`.

    Return the locale that formats numbers in that language: `LANGUAGE=fr` selects the interface's
    language, but not the system's number format.
    """
    for translator in application.findChildren(QTranslator):
        application.removeTranslator(translator)
        translator.setParent(None)
    for language_tag in locale.uiLanguages():
        language = language_tag.partition("-")[0]
        if language == "en":
            return QLocale(language_tag)
        app_translator, qt_translator = QTranslator(), QTranslator()
        if app_translator.load(f"motjuste_{language}", str(RESOURCE_DIRECTORY / "translations")):
            qt_translator.load(
                f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
            )
            for translator in (qt_translator, app_translator):
                translator.setParent(application)
                application.installTranslator(translator)
            return QLocale(language_tag)
    return locale
