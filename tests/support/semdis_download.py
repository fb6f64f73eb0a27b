"""The SemDis download task, redirected to a mock server inside the task's process."""

from motjuste.evaluation.semdis import benchmark, downloading
from motjuste_desktop.features.evaluation import tasks


def download_from_mock_server(url, checksums, progress, cancelled):
    """Run the download task against `url`, expecting `checksums`."""
    downloading.BASE_URL = url
    benchmark.CHECKSUMS.update(checksums)
    return tasks.download_semdis(progress, cancelled)
