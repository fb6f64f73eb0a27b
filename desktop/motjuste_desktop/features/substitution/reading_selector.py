"""Buttons for the readings of a word: "ferme" as the verb fermer or as the noun."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from motjuste.tagging.target import Reading
from motjuste.text.words import iter_token_spans
from motjuste_desktop.widgets.controls import create_button, escape_mnemonics, escape_tooltip
from motjuste_desktop.widgets.display_names import get_pos_label

_MAX_READING_COUNT = 5


class ReadingSelector(QWidget):
    """One button per reading. `reading_selected` carries the `Reading` that the user selects."""

    reading_selected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.readings: list[Reading] = []
        self._current_index = -1
        self.buttons: list[QPushButton] = []
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(5)
        for index in range(_MAX_READING_COUNT):
            reading_button = create_button("", partial(self._select_reading, index), "reading")
            reading_button.setCheckable(True)
            reading_button.setMinimumWidth(36)
            reading_button.setCursor(Qt.CursorShape.PointingHandCursor)
            self.buttons.append(reading_button)
            layout.addWidget(reading_button)
        layout.addStretch()

    def set_readings(self, readings: Sequence[Reading], current_reading: Reading) -> None:
        """Show a button for each of `readings`, and check that of `current_reading`."""
        # The buttons keep their order when the engine lists the selected reading first.
        listed_readings = [reading for reading in readings if get_pos_label(reading.pos)][
            :_MAX_READING_COUNT
        ]
        if set(listed_readings) != set(self.readings):
            self.readings = listed_readings
        self._current_index = (
            self.readings.index(current_reading) if current_reading in self.readings else -1
        )
        pos_tags = [reading.pos for reading in self.readings]
        lemmas = [reading.lemma for reading in self.readings]
        # The lemmas then show how to narrow "coup d'œil" to "coup".
        has_expression = len({len(list(iter_token_spans(lemma))) for lemma in lemmas}) > 1
        for index, (lemma, pos) in enumerate(self.readings):
            reading_button = self.buttons[index]
            full_label = f"{lemma}, {get_pos_label(pos)}"
            if has_expression:
                reading_button.setText(
                    escape_mnemonics(lemma) if lemmas.index(lemma) == index else get_pos_label(pos)
                )
            else:
                reading_button.setText(
                    escape_mnemonics(full_label) if pos_tags.count(pos) > 1 else get_pos_label(pos)
                )
            reading_button.setToolTip(escape_tooltip(full_label))
        for index, reading_button in enumerate(self.buttons):
            reading_button.setVisible(index < len(self.readings))
            reading_button.setChecked(index == self._current_index)

    def cycle_reading(self, delta: int) -> None:
        """Select the reading `delta` positions from the current one, wrapping around."""
        if self.readings:
            self._select_reading((self._current_index + delta) % len(self.readings))

    def _select_reading(self, index: int) -> None:
        has_changed = index != self._current_index
        self.set_readings(self.readings, self.readings[index])
        if has_changed:
            self.reading_selected.emit(self.readings[index])
