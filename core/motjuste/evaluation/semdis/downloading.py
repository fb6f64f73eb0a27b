"""Download the first edition of SemDis. Show `LICENCE_NOTICE` to the user first."""

from pathlib import Path

from motjuste.documents import write_atomically
from motjuste.errors import MotjusteError
from motjuste.evaluation.semdis.benchmark import CHECKSUMS, matches_published_checksum
from motjuste.storage.directories import create_private_directory, get_data_directory

BASE_URL = (
    "https://raw.githubusercontent.com/henry-grafe/BERT-semdis2014/"
    "a1c0b3a36c2df7508a672811b23f3039b5613cb1/"
)
OFFICIAL_PAGE_URL = "http://redac.univ-tlse2.fr/datasets/semdis-gold/lexicalsubstitution/"
LICENCE_NOTICE = MotjusteError(
    "SemDis 2014 is the work of {authors}, under the licence {licence} ({terms}): credit its "
    "authors, make no commercial use of it, and share what you derive from it on the same terms.",
    authors="Fabre et al. (2014)",
    licence="CC BY-NC-SA 3.0",
    terms="https://creativecommons.org/licenses/by-nc-sa/3.0/",
)
_TIMEOUT_SECONDS = 15


def find_downloaded_benchmark() -> Path | None:
    """Return the directory of an earlier complete download, or None."""
    return (
        _get_benchmark_directory()
        if all((_get_benchmark_directory() / name).is_file() for name in CHECKSUMS)
        else None
    )


def download_benchmark() -> Path:
    """Download the four files, save them if all checksums match, and return the directory."""
    files = {name: _fetch_file(name) for name in CHECKSUMS}
    for name, data in files.items():
        path = _get_benchmark_directory() / name
        try:
            create_private_directory(path.parent)
        except OSError as error:
            raise MotjusteError(
                "{folder} could not be made ({cause}). Check the disk and try again.",
                folder=path.parent,
                cause=error.strerror,
            ) from error
        write_atomically(path, data)
    return _get_benchmark_directory()


def _fetch_file(name: str) -> bytes:
    import httpx2

    from motjuste.encoders.proxy import translate_proxy_errors

    url = BASE_URL + name
    try:
        with translate_proxy_errors():
            client = httpx2.Client(timeout=_TIMEOUT_SECONDS, follow_redirects=True)
        with client:
            response = client.get(url)
        response.raise_for_status()
    except httpx2.HTTPError as error:
        is_status_error = isinstance(error, httpx2.HTTPStatusError)
        raise MotjusteError(
            "{url} could not be downloaded ({cause}). Check the connection, "
            "or get the files from {page} and choose their folder.",
            url=url,
            cause=f"HTTP {response.status_code}"
            if is_status_error
            else str(error) or type(error).__name__,
            page=OFFICIAL_PAGE_URL,
        ) from error
    if not matches_published_checksum(name, response.content):
        raise MotjusteError(
            "{url} is not the expected file: its checksum differs. Try again, "
            "or get the files from {page} and choose their folder.",
            url=url,
            page=OFFICIAL_PAGE_URL,
        )
    return response.content


def _get_benchmark_directory() -> Path:
    return get_data_directory() / "semdis"
