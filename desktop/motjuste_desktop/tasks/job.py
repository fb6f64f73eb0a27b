"""Jobs: long functions, each in a low-priority process of its own."""

from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer

from motjuste.errors import MotjusteError
from motjuste.processes import ChildProcess
from motjuste_desktop.tasks.relay import GuiThreadRelay
from motjuste_desktop.tasks.task import Task
from motjuste_desktop.tasks.worker import JobFunction, JobOutcome, JobProgress, run_job

_KILL_TIMEOUT_MS = 1500


def start_job(function: JobFunction, parent: QObject) -> Task[Any]:
    """Run `function(progress, cancelled)`, which is picklable and from a module without Qt.

    The task's progress is `(done, total)`. A cancelled task ends once its process has stopped.
    Quitting kills the process; deleting `parent` does not, so cancel the task first.
    """
    return _JobProcess(function, parent).task


class _JobProcess(QObject):
    def __init__(self, function: JobFunction, parent: QObject) -> None:
        super().__init__(parent)
        self.task: Task[Any] = Task(self._request_stop, waits_for_worker=True)
        self._relay = relay = GuiThreadRelay(self, self._handle_message, self._handle_exit)
        self._child = ChildProcess(run_job, (), relay.post_message, relay.post_end)
        # As an argument, a large `function` would block the window until the process had started.
        self._child.send_message(function, lambda error: relay.post_message(JobOutcome(error)))
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._kill_process)

    def _request_stop(self) -> None:
        self._child.send_message("cancel")
        QTimer.singleShot(_KILL_TIMEOUT_MS, self, self._child.kill)

    def _kill_process(self) -> None:
        self._relay.close()
        self._child.kill()

    def _handle_message(self, message: JobProgress | JobOutcome) -> None:
        if isinstance(message, JobProgress):
            self.task.report_progress(*message)
        else:
            self._finish_task(message.value)

    def _handle_exit(self) -> None:
        self._finish_task(MotjusteError("The task stopped before its end. Try again."))

    def _finish_task(self, outcome: object) -> None:
        self._kill_process()
        self.task.set_outcome(outcome)
        self.deleteLater()
