"""The style report as a tree: a row with a checkbox for each rule, and its findings below."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidgetItem

from motjuste.proofreading.findings import StyleRule
from motjuste.proofreading.style.report import RuleReport
from motjuste_desktop.features.proofreading.style_labels import get_rule_label
from motjuste_desktop.features.proofreading.widgets import PlainTextTable
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import escape_tooltip
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.theme import create_serif_font

_RIGHT_ALIGNMENT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CheckState = Qt.CheckState


class StyleTree(PlainTextTable):
    """List the rules, and the rows of those that are expanded.

    `rule_toggled` carries a rule's value, and whether it is now enabled.
    """

    rule_toggled = Signal(str, bool)

    def __init__(self, enabled_rules: Collection[StyleRule]) -> None:
        super().__init__(tr("Style findings"), ["", ""], [0])
        self.setHeaderHidden(True)
        self.setRootIsDecorated(True)
        self.setIndentation(14)
        self.setUniformRowHeights(False)
        self.setExpandsOnDoubleClick(False)
        self._reports: Mapping[StyleRule, RuleReport] = {}
        self.item_by_rule = {
            rule: QTreeWidgetItem(self, [get_rule_label(rule)]) for rule in StyleRule
        }
        for rule, item in self.item_by_rule.items():
            item.setCheckState(
                0, CheckState.Checked if rule in enabled_rules else CheckState.Unchecked
            )
            item.setTextAlignment(1, _RIGHT_ALIGNMENT)
        self.itemChanged.connect(self._emit_rule_toggled)
        self.itemExpanded.connect(self._populate_rows)
        self.itemClicked.connect(self._toggle_expansion)

    @property
    def selected_row(self) -> tuple[StyleRule, str] | None:
        """The rule and the label of the selected row, or None if a rule or nothing is selected."""
        for item in self.selectedItems():
            if parent := item.parent():
                return self._get_rule(parent), item.text(0)
        return None

    def show_reports(self, reports: Mapping[StyleRule, RuleReport]) -> None:
        """Show `reports`, keeping the scroll position, and the selection if its row remains."""
        previous_reports, self._reports = self._reports, reports
        scroll_position = self.verticalScrollBar().value()
        for rule, item in self.item_by_rule.items():
            report = reports.get(rule)
            if report != previous_reports.get(rule):
                policy = item.ChildIndicatorPolicy
                with QSignalBlocker(self):
                    item.setText(1, format_integer(report.row_count) if report else "")
                    item.setChildIndicatorPolicy(
                        policy.ShowIndicator
                        if report and report.rows
                        else policy.DontShowIndicatorWhenChildless
                    )
                self._populate_rows(item)
        self.verticalScrollBar().setValue(scroll_position)

    def _get_rule(self, item: QTreeWidgetItem) -> StyleRule:
        return list(StyleRule)[self.indexOfTopLevelItem(item)]

    def _populate_rows(self, parent: QTreeWidgetItem) -> None:
        """Create the rows of a rule, if it is expanded: creating them all would delay typing."""
        rule, selected_row, font = self._get_rule(parent), self.selected_row, create_serif_font(16)
        report = self._reports.get(rule)
        with QSignalBlocker(self):
            if selected_row and selected_row[0] is rule:
                self.setCurrentItem(parent)
            parent.takeChildren()
            for label, finding_count in report.rows if report and parent.isExpanded() else ():
                item = QTreeWidgetItem(parent, [label, format_integer(finding_count)])
                item.setFont(0, font)
                item.setToolTip(0, escape_tooltip(label))
                item.setTextAlignment(1, _RIGHT_ALIGNMENT)
                if (rule, label) == selected_row:
                    self.setCurrentItem(item)
        if self.selected_row != selected_row:
            self.itemSelectionChanged.emit()

    def _emit_rule_toggled(self, item: QTreeWidgetItem) -> None:
        self.rule_toggled.emit(self._get_rule(item).value, item.checkState(0) == CheckState.Checked)

    def _toggle_expansion(self, item: QTreeWidgetItem) -> None:
        if not item.parent():
            item.setExpanded(not item.isExpanded())
