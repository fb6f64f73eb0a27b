"""The evaluation window, with one page per evaluated task."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent

from motjuste_desktop.features.evaluation.normalisation_page import NormalisationPage
from motjuste_desktop.features.evaluation.semdis_page import SemdisPage
from motjuste_desktop.features.evaluation.tagging_page import TaggingPage
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.job_panel import JobPanel
from motjuste_desktop.widgets.pages import PageTabs, configure_tool_window


class EvaluationWindow(PageTabs):
    """Hold the substitution, normalisation and tagging pages. Closing it cancels no run."""

    def __init__(
        self,
        semdis_page: SemdisPage,
        normalisation_page: NormalisationPage,
        tagging_page: TaggingPage,
    ) -> None:
        super().__init__(
            {
                tr("Substitutes"): semdis_page,
                tr("Normalisation"): normalisation_page,
                tr("Tagging"): tagging_page,
            }
        )
        self.semdis_page, self.normalisation_page, self.tagging_page = (
            semdis_page,
            normalisation_page,
            tagging_page,
        )
        self.setWindowTitle(f"{tr('Evaluation')} — motjuste")
        self.setMinimumSize(1200, 540)
        configure_tool_window(self)

    @property
    def is_busy(self) -> bool:
        """Whether any page has a running job."""
        return any(activity.job for activity in self.findChildren(JobPanel))

    def changeEvent(self, event: QEvent) -> None:
        """Reload the stored runs when the window becomes active."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.semdis_page.reload_runs()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Stop the layers tab's engine to free its memory."""
        self.semdis_page.layers_tab.stop_engine()
