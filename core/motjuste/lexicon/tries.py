"""Read and write memory-mapped tries."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate, chain
from mmap import ACCESS_READ, mmap
from pathlib import Path

from marisa_trie import HUGE_CACHE, Trie


@cache
def _map_file(path: Path) -> mmap:
    """Memory-map `path`. The cache keeps the buffer alive, which a trie does not do."""
    with path.open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


def read_trie(path: Path) -> Trie:
    """Return the memory-mapped trie at `path`.

    Python opens the file: on Windows, marisa cannot open a path that has an accent.
    """
    return Trie().map(_map_file(path))


class TrieUnion:
    """Tries with disjoint keys, read as one, so that each source's licence has its own file.

    The files are `NAME.SOURCE.trie`. Key ids run through them in the order of `sources`.
    """

    def __init__(self, directory: Path, name: str, sources: Iterable[str]) -> None:
        self._tries = [read_trie(directory / f"{name}.{source}.trie") for source in sources]
        offsets = accumulate(map(len, self._tries), initial=0)
        self._offset_tries = list(zip(offsets, self._tries, strict=False))

    def __contains__(self, key: str) -> bool:
        for trie in self._tries:  # noqa: SIM110  (a generator would double the time)
            if key in trie:
                return True
        return False

    def __len__(self) -> int:
        return sum(map(len, self._tries))

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(trie.iterkeys() for trie in self._tries)

    def get_id(self, key: str) -> int | None:
        """Return the id of `key`, or None if no trie has it."""
        for offset, trie in self._offset_tries:
            key_id: int | None = trie.get(key)
            if key_id is not None:
                return offset + key_id
        return None

    def get_key(self, key_id: int) -> str:
        """Return the key whose id is `key_id`."""
        local_id = key_id
        for trie in self._tries:
            if local_id < len(trie):
                return str(trie.restore_key(local_id))
            local_id -= len(trie)
        raise KeyError(key_id)

    def list_keys(self, prefix: str) -> list[str]:
        """Return the keys that start with `prefix`, in no particular order."""
        keys: list[str] = []
        for trie in self._tries:
            keys += trie.keys(prefix)
        return keys

    def has_prefix(self, prefix: str) -> bool:
        """Return whether a key starts with `prefix`."""
        for trie in self._tries:
            for _ in trie.iterkeys(prefix):
                return True
        return False


def write_trie_union(
    directory: Path, name: str, keys_by_source: Mapping[str, Iterable[str]]
) -> TrieUnion:
    """Write a trie for each source, and return their union. A key goes to its first source."""
    written_keys: set[str] = set()
    for source, keys in keys_by_source.items():
        new_keys = set(keys) - written_keys
        written_keys |= new_keys
        # These options add 3% to the size, and offset the cost of searching several tries.
        trie = Trie(sorted(new_keys), num_tries=2, cache_size=HUGE_CACHE)
        (directory / f"{name}.{source}.trie").write_bytes(trie.tobytes())
    return TrieUnion(directory, name, keys_by_source)
