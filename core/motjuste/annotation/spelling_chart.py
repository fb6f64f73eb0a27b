"""An SVG line chart of the share of each spelling of a word, by date."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from motjuste.annotation.frequencies import UNDATED_LABEL, FrequencyTable
from motjuste.documents.xml_tree import escape_xml
from motjuste.errors import MotjusteError

_WIDTH, _HEIGHT = 860, 420
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 60, 640, 50, 360
_PLOT_PADDING, _MIN_LABEL_DISTANCE, _LEGEND_ROW_HEIGHT = 24, 44, 24
# Okabe and Ito's palette, which colour-blind readers can tell apart. Grey is for the remainder.
_COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"


class ChartLabels(NamedTuple):
    """The text that follows the title, and the name of the line for the rarest spellings."""

    caption: str
    remainder: str


def encode_spelling_chart(
    table: FrequencyTable, title: str, labels: ChartLabels | None = None
) -> bytes:
    """Return a chart of the dated rows of `table`, with a line for each frequent spelling."""
    rows = [row for row in table.iter_rows() if table.is_by_date and row.group != UNDATED_LABEL]
    if not rows:
        raise MotjusteError(
            "“{word}” occurs in no dated text. Check the word and the year column.", word=title
        )
    caption, remainder_label = labels or (
        f"share of each spelling, by {table.per}",
        "other spellings",
    )
    total_by_spelling: Counter[str] = Counter()
    for row in rows:
        total_by_spelling[row.word] += row.occurrence_count
    spellings = [spelling for spelling, _ in total_by_spelling.most_common()]
    if len(spellings) > len(_COLOURS):
        spellings[len(_COLOURS) - 1 :] = [remainder_label]
    counts_by_year: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for group, word, count, _ in rows:
        counts_by_year[int(group)][word if word in spellings else remainder_label] += count
    chart = _SpellingChart(counts_by_year)
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'width="{_WIDTH}" height="{_HEIGHT}" font-family="serif" font-size="14" '
        'style="font-variant-ligatures: none">',
        f"<title>{escape_xml(title)}</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        _format_text(_PLOT_LEFT, 26, f"{title} — {caption}", "start"),
        *chart.iter_axes(),
        # Where lines coincide, that of the commoner spelling is on top.
        *(part for series in [*enumerate(spellings)][::-1] for part in chart.iter_series(*series)),
        "</svg>\n",
    ]
    return "\n".join(elements).encode()


class _SpellingChart:
    """Format the SVG elements for `counts_by_year`, whose keys are in increasing order."""

    def __init__(self, counts_by_year: Mapping[int, Counter[str]]) -> None:
        self._counts_by_year = counts_by_year
        first_year, last_year = min(counts_by_year), max(counts_by_year)
        scale = (_PLOT_RIGHT - _PLOT_LEFT - 2 * _PLOT_PADDING) / (last_year - first_year or 1)
        self._x_by_year = {
            year: round(
                (_PLOT_LEFT + _PLOT_RIGHT) / 2 + scale * (year - (first_year + last_year) / 2)
            )
            for year in counts_by_year
        }

    def iter_axes(self) -> Iterator[str]:
        """Yield the grid, and the dates that have room, each above its number of occurrences."""
        for percentage in range(0, 101, 25):
            y = _get_y(percentage / 100)
            yield f'<path d="M{_PLOT_LEFT} {y}H{_PLOT_RIGHT}" stroke="#dddddd"/>'
            yield _format_text(_PLOT_LEFT - 8, y + 4, f"{percentage}%", "end")
        previous_x = -_MIN_LABEL_DISTANCE
        for year, x in self._x_by_year.items():
            if x - previous_x >= _MIN_LABEL_DISTANCE:
                previous_x = x
                yield _format_text(x, _PLOT_BOTTOM + 22, str(year), "middle")
                yield _format_text(
                    x, _PLOT_BOTTOM + 40, f"n={self._counts_by_year[year].total()}", "middle"
                )

    def iter_series(self, index: int, spelling: str) -> Iterator[str]:
        """Yield the line, the points and the legend row of the `spelling` at `index`."""
        colour, points = _COLOURS[index], []
        for year, counts in self._counts_by_year.items():
            x, y = self._x_by_year[year], _get_y(counts[spelling] / counts.total())
            points.append(f"{x},{y}")
            tooltip = escape_xml(f"{spelling}, {year}: {counts[spelling]}/{counts.total()}")
            yield f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}">'
            yield f"<title>{tooltip}</title></circle>"
        yield f'<path d="M{" ".join(points)}" fill="none" stroke="{colour}" stroke-width="2"/>'
        y = _PLOT_TOP + index * _LEGEND_ROW_HEIGHT
        total_count = sum(counts[spelling] for counts in self._counts_by_year.values())
        yield f'<path d="M{_PLOT_RIGHT + 20} {y}h20" stroke="{colour}" stroke-width="4"/>'
        yield _format_text(_PLOT_RIGHT + 48, y + 4, f"{spelling} ({total_count})", "start")


def _get_y(share: float) -> int:
    return round(_PLOT_BOTTOM - share * (_PLOT_BOTTOM - _PLOT_TOP))


def _format_text(x: int, y: int, text: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape_xml(text)}</text>'
