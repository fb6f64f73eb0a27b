"""The files of the synonym graph: one set for each source, joined at load time.

The sources' licences conflict (see NOTICE), so no file holds two sources' links or values.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LEMMA_SOURCES = ("thesaurus", "freedict")
STRENGTH_UNIT = 1 / 32
# A node's links are links[first : first + count]. "se rendre" has links of its own, and
# `plain` leads from it to "rendre". `key` is the id of its lemma in the tries. The last three
# fields sum the strengths of the links.
NODE_DTYPE = np.dtype(
    [
        *(("first", "<u4"), ("count", "<u2"), ("plain", "<u2"), ("key", "<u2")),
        *(("zipf", "<f2"), ("own_vector", "<f2")),
        *(("total", "<f2"), ("norm", "<f2"), ("thesaurus_norm", "<f2")),
    ],
    align=True,
)
# `listed` has bit 0 if the thesaurus lists `to` under this word, and bit 1 for the reverse.
# `languages` have a word that translates both; `shared` weighs such words by their precision.
LINK_DTYPE = np.dtype(
    [("to", "<u2"), ("strength", "u1"), ("listed", "u1"), ("languages", "u1"), ("shared", "u1")]
)
# A link's strength is the sum of its strengths in the two sources.
_LINK_FIELDS_BY_SOURCE = {"thesaurus": ("listed",), "freedict": ("languages", "shared")}
_NODE_FIELDS_BY_FILE = {
    "nodes": ("count", "plain", "key"),
    "nodes.wordfreq": ("zipf",),
    "nodes.vectors": ("own_vector",),
}

_MAX_COMPONENT = 7
_COMPONENTS_BY_BYTE = (
    np.array([divmod(byte, 16) for byte in range(256)], np.float32) - _MAX_COMPONENT
)

StructuredArray = NDArray[np.void]


def pack_vectors(vectors: NDArray[np.floating]) -> NDArray[np.uint8]:
    """Scale each row of `vectors` to 4-bit components, and store two of them in a byte."""
    scales = _MAX_COMPONENT / (abs(vectors).max(1, keepdims=True) + 1e-9)
    nibbles = (np.round(vectors * scales) + _MAX_COMPONENT).astype(np.uint8)
    return np.asarray(nibbles[:, 0::2] << 4 | nibbles[:, 1::2], np.uint8)


def unpack_vectors(packed_vectors: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Return the rows that `pack_vectors` stored, up to a common factor."""
    *shape, byte_count = packed_vectors.shape
    return _COMPONENTS_BY_BYTE.take(packed_vectors, 0).reshape(*shape, 2 * byte_count)


def map_array(directory: Path, name: str) -> NDArray[Any]:
    """Return the array of the file `name`.npy, memory-mapped."""
    return np.asarray(np.load(directory / f"{name}.npy", mmap_mode="r"))


def read_graph(directory: Path) -> tuple[StructuredArray, StructuredArray]:
    """Return the node and link tables, joined from each source's files."""
    columns = {
        field: map_array(directory, name)[field]
        for name, fields in _NODE_FIELDS_BY_FILE.items()
        for field in fields
    }
    nodes = np.zeros(len(columns["count"]), NODE_DTYPE)
    for field, values in columns.items():
        nodes[field] = values
    nodes["first"] = np.cumsum(nodes["count"]) - nodes["count"]
    links = np.zeros(nodes["count"].sum(), LINK_DTYPE)
    masks = np.unpackbits(map_array(directory, "link_masks"), axis=1).view(bool)
    for (source, fields), mask in zip(_LINK_FIELDS_BY_SOURCE.items(), masks, strict=True):
        rows, indices = map_array(directory, f"links.{source}"), np.flatnonzero(mask)
        links["strength"][indices] += rows["strength"]
        for field in ("to", *fields):
            links[field][indices] = rows[field]
    strengths = links["strength"].astype(np.uint32)
    listed_counts = np.bitwise_count(links["listed"])
    nodes["total"] = STRENGTH_UNIT * _sum_by_plain_node(nodes, strengths)
    nodes["norm"] = STRENGTH_UNIT * _sum_by_plain_node(nodes, strengths**2) ** 0.5
    nodes["thesaurus_norm"] = _sum_by_plain_node(nodes, listed_counts**2) ** 0.5
    return nodes, links


def _sum_by_plain_node(nodes: StructuredArray, link_values: NDArray[Any]) -> NDArray[Any]:
    """Return for each node the sum of `link_values` over all nodes with the same `plain`."""
    linked_nodes = nodes[nodes["count"] > 0]
    sums = np.add.reduceat(link_values, linked_nodes["first"], dtype=np.uint32)
    return np.bincount(linked_nodes["plain"], sums, len(nodes)).take(nodes["plain"])


def write_graph(
    directory: Path,
    nodes: StructuredArray,
    links: StructuredArray,
    thesaurus_strengths: NDArray[np.uint8],
) -> None:
    """Split the tables by source. `thesaurus_strengths` is that source's part of each strength."""
    for name, fields in _NODE_FIELDS_BY_FILE.items():
        np.save(directory / f"{name}.npy", _select_fields(nodes, fields))
    strengths = thesaurus_strengths, links["strength"] - thesaurus_strengths
    masks = []
    for (source, fields), strength in zip(_LINK_FIELDS_BY_SOURCE.items(), strengths, strict=True):
        rows = _select_fields(links, ("to", "strength", *fields))
        rows["strength"] = strength
        masks.append(np.any([rows[field] for field in ("strength", *fields)], axis=0))
        np.save(directory / f"links.{source}.npy", rows[masks[-1]])
    # Which rows of the joined table each source has.
    np.save(directory / "link_masks.npy", np.packbits(masks, axis=1))


def _select_fields(table: StructuredArray, fields: tuple[str, ...]) -> StructuredArray:
    return table[list(fields)].astype([(field, table.dtype[field]) for field in fields])
