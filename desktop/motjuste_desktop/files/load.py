"""Parse files into documents that the garbage collector does not traverse.

A novel's markup is a tree of 150,000 objects. Python's cycle collector would pause every thread
for 0.1 s to traverse it, at any moment of typing, so the tree is frozen.
"""

from functools import partial
from pathlib import Path

from motjuste.documents import (
    Document,
    convert_for_path,
    create_document,
    parse_document,
    read_bytes,
    read_source_bytes,
)
from motjuste.runtime import freeze_heap, pause_garbage_collection
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.tasks.thread_runner import start_daemon_thread


def parse_source(file_bytes: bytes, name: Path | str) -> Document:
    """Parse `file_bytes` as the file `name`, and exclude the result from garbage collection."""
    with pause_garbage_collection():
        source = parse_document(file_bytes, name)
        # The source caches its styles, so the GUI thread need not compute them.
        source.get_styled_spans()
        source.get_paragraph_structures()
        if source.format != "text":
            freeze_heap()
    return source


def parse_aligned_source(file_bytes: bytes, name: Path | str, text: str) -> tuple[Document, str]:
    """Parse the last saved `file_bytes` of `text`; return the source and the text it can save."""
    return parse_source(file_bytes, name).align_with(text)


def convert_source(path: Path, source: Document, text: str) -> Document:
    """Return the source that saves `text` at `path`. Another suffix may build a new tree."""
    with pause_garbage_collection():
        converted_source = convert_for_path(path, source, text)
        if converted_source.format not in ("text", source.format):
            freeze_heap()
    return converted_source


def load_source_file(path: Path) -> tuple[Document, bytes]:
    """Read and parse a file or a directory of OCR pages, and return the source and its bytes."""
    file_bytes = read_source_bytes(path)
    return parse_source(file_bytes, path), file_bytes


def has_changed_on_disk(path: Path, expected_bytes: bytes) -> bool:
    """Return whether `path` exists and its content differs from `expected_bytes`.

    Modification times are too coarse, and file synchronisation programs overwrite them.
    """
    return path.is_file() and read_bytes(path) != expected_bytes


def release_source_on_destroy(document: EditorDocument) -> None:
    """Release the source on a worker thread once `document` is destroyed.

    The thread that drops the last reference to the tree pays for its deallocation.
    """
    release_source = partial(setattr, document, "source", create_document())
    document.destroyed.connect(lambda: start_daemon_thread(release_source))
