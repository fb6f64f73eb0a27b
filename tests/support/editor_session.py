"""A script that runs a short editor session, then prints the heavy libraries that it loaded."""

import sys


def main():
    # The spawned engine process imports this module again, and must not load Qt.
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from motjuste.engine.settings import Settings
    from motjuste_desktop.application import show_main_window
    from motjuste_desktop.preferences import Preferences

    application = QApplication([])
    Preferences().engine_settings = Settings(model="none")
    window = show_main_window(application)
    window.substitution.show_substitutes(window.editor.document().find("maison"))
    while not window.substitution.panel.suggestions or window.engine_client.is_busy:
        application.processEvents()
    window.editor.selectAll()
    window.editor.copy()
    QTimer.singleShot(0, window.close)
    application.exec()
    print(sorted({"torch", "spacy", "transformers", "numpy"} & set(sys.modules)))


if __name__ == "__main__":
    main()
