"""The panel that shows a token in context and corrects its lemma, tag and morphology."""

from functools import lru_cache, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.tags import find_closest_morph, get_tagset, list_morphologies
from motjuste.annotation.tokens import AnnotatedToken, collapse_whitespace
from motjuste.tagging.cattex import TagComponent, describe_tag
from motjuste.text.edits import Edit, Span
from motjuste_desktop.features.annotation.formatting import format_tag_components
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.correction_field import CorrectionField
from motjuste_desktop.widgets.layouts import (
    create_column,
    create_labelled_field,
    create_row,
    create_wrapping_label,
)
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.preview import SentencePreview
from motjuste_desktop.widgets.theme import create_serif_font

_CONTEXT_LENGTH = 250
_WIDTH_IN_DIGITS = 47
_ROW_STEP_BY_KEY = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


def _create_combo_box() -> QComboBox:
    combo_box = QComboBox(maxVisibleItems=18)
    combo_box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return combo_box


class TokenCard(QFrame):
    """Edit the lemma, tag and morphology of one token.

    `apply_requested` carries whether the correction applies to all similar tokens, and
    `step_requested` the number of rows by which to move.
    """

    apply_requested = Signal(bool)
    reset_requested = Signal()
    step_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._period = self._chosen_morph = ""
        self.title_label = create_wrapping_label()
        self.title_label.setFont(create_serif_font(23))
        self.modern_label = create_label(role="muted")
        self.context_preview = SentencePreview()
        self.context_preview.setAccessibleName(tr("Context"))
        self.lemma_field = CorrectionField(maxLength=200)
        self.lemma_field.setFont(create_serif_font(17))
        self.tag_combo, self.morph_combo = _create_combo_box(), _create_combo_box()
        self.apply_here_button = create_button(
            tr("Apply &Here"), partial(self.apply_requested.emit, False), "primary"
        )
        self.apply_everywhere_button = create_button("", partial(self.apply_requested.emit, True))
        self.reset_button = create_button(
            tr("&Restore the Proposal"), self.reset_requested.emit, "link"
        )
        self.tag_combo.currentIndexChanged.connect(self._fill_morphologies)
        self.morph_combo.activated.connect(self._remember_morphology)
        self._build_layout()

    def _build_layout(self) -> None:
        fields = {
            tr("&Lemma"): self.lemma_field,
            tr("&Tag"): self.tag_combo,
            tr("&Morphology"): self.morph_combo,
        }
        layout = create_column(
            create_row(self.title_label, self.modern_label, stretch=self.title_label),
            self.context_preview,
        )
        for name, field in fields.items():
            layout.addLayout(create_labelled_field(name, field))
        shortcut_hint = tr(
            "Enter applies and moves on. With Shift: to all like this.\n↑ ↓ change token."
        )
        layout.addSpacing(6)
        layout.addLayout(
            create_column(
                self.apply_here_button,
                self.apply_everywhere_button,
                create_row(self.reset_button, None),
                None,
            ),
            1,
        )
        layout.addWidget(create_wrapping_label(shortcut_hint, "muted"))
        layout.setContentsMargins(18, 10, 18, 12)
        self.setLayout(layout)
        self.setFixedWidth(_WIDTH_IN_DIGITS * self.fontMetrics().horizontalAdvance("0"))

    @property
    def field_values(self) -> tuple[str, str, str]:
        """The lemma, tag and morphology currently entered."""
        return self.lemma_field.text(), self.tag_combo.currentData(), self.morph_combo.currentData()

    def show_token(self, annotated: Annotated, token: AnnotatedToken) -> None:
        """Show `token` in its context, and fill the fields with its analysis."""
        if annotated.period != self._period:
            self._period = annotated.period
            self.tag_combo.clear()
            for tag in get_tagset(self._period):
                self.tag_combo.addItem(
                    f"{tag} · {format_tag_components(describe_tag(tag, ''))}", tag
                )
        form = collapse_whitespace(token.form)
        self.title_label.setText(form[:40])
        self.modern_label.setText(
            tr("today: {word}", word=token.modern) if token.modern != form else ""
        )
        context_span = Span(max(0, token.start - _CONTEXT_LENGTH), token.end + _CONTEXT_LENGTH)
        token_text = annotated.text[token.start : token.end]
        self.context_preview.show_edits(
            annotated.text, context_span, [Edit(token.start, token.end, token_text)]
        )
        self.lemma_field.setText(token.lemma)
        self.lemma_field.selectAll()
        self.tag_combo.setCurrentIndex(self.tag_combo.findData(token.pos))
        self.morph_combo.setCurrentIndex(self._ensure_morphology_item(token.pos, token.morph))
        self._remember_morphology()
        similar_count = format_integer(len(annotated.find_similar_tokens(token.index)))
        self.apply_everywhere_button.setText(
            tr("Apply to &All Like This ({count})", count=similar_count)
        )
        self.reset_button.setEnabled(token.corrected)

    def _remember_morphology(self) -> None:
        """Store the chosen morphology, so that intermediate tags do not erase it.

        Typing "PROper" first selects PRE, which has no morphology.
        """
        self._chosen_morph = self.morph_combo.currentData()

    def _fill_morphologies(self) -> None:
        """List the selected tag's morphologies, and keep the chosen features that it accepts.

        A noun's gender and number, for example, also apply to an adjective.
        """
        tag = self.tag_combo.currentData() or ""
        self.morph_combo.clear()
        for morph in list_morphologies(tag, self._period):
            self._ensure_morphology_item(tag, morph)
        self.morph_combo.setCurrentIndex(
            self._ensure_morphology_item(
                tag, find_closest_morph(self._chosen_morph, tag, self._period)
            )
        )

    def _ensure_morphology_item(self, tag: str, morph: str) -> int:
        """Return the row of `morph`, adding it if needed: a token may have an unusual one."""
        if self.morph_combo.findData(morph) < 0:
            self.morph_combo.addItem(
                format_tag_components(get_morphology_components(tag, morph)) or tr("unspecified"),
                morph,
            )
        return self.morph_combo.findData(morph)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Apply the correction on Enter, and move to another token on Up or Down."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.apply_requested.emit(Qt.KeyboardModifier.ShiftModifier in event.modifiers())
        elif event.key() in _ROW_STEP_BY_KEY:
            self.step_requested.emit(_ROW_STEP_BY_KEY[event.key()])
        else:
            super().keyPressEvent(event)


@lru_cache(maxsize=2_000)
def get_morphology_components(tag: str, morph: str) -> tuple[TagComponent, ...]:
    """Return the components that `morph` adds to those that `tag` already implies."""
    tag_components = describe_tag(tag, "")
    return tuple(
        component for component in describe_tag(tag, morph) if component not in tag_components
    )
