"""Rows that are not observations: totals, means, full marks. They are known by their label and by what they hold."""

import re
from typing import NamedTuple

import numpy as np

from normnorm.data.columns import Columns
from normnorm.data.fits import FOOT_ROWS, LONG, Fit, Measurements
from normnorm.data.grid import SAMPLE, Cells, Flags, Grid, Rows
from normnorm.data.spelling import Mark

_WORDS = (
    r"(sub)?totals?|totale|totaal|summ?[ae]?|somme|(ins)?gesamt|overall|mean|average|avg|median|variance|std"
    r"|std?\.? ?dev(iation)?|standard (deviation|error)|points possible|mittelwert|durchschnitt|moyenne|promedio"
    r"|gemiddelde|m[eé]dia|medel|średnia|среднее|итого|平均分?|合[计計]"
)
_SUMMARY = rf"(?i:((grand|overall|class|group|sample) )?({_WORDS})( score| \(.*\)|[ -@]*)$)"  # [ -@] is no letter.
_SUMMARY_INSIDE = re.compile(rf"(?i)\b({_WORDS})\b")
_SELDOM_A_NAME = re.compile(r"(?i)mean|sum[ae]?|media|medel")
_OFTEN_A_NAME = re.compile(r"(?i)(min|max|minimum|maximum|highest|lowest|range|count|n|sd|se|sem)( score)?[ .:=]*")
_MOST_MARKED = 500
_MOST_COLUMNS = 4
_TOP_ROWS = 3
_ENOUGH = 5  # Fewer rows do not show what an observation looks like.


class Signs(NamedTuple):
    label: str
    has_number: bool
    may_be_named: bool  # like "Max"
    unlike: bool  # its label is missing, or not of the others' form
    lacks: int  # the labels that it lacks and nearly all others have
    apart: bool  # near the end, below an empty row or a summary
    in_foot: bool  # one of several last rows that each sum up the rows above them
    at_end: bool  # first, last, or just above a summary
    differs: bool  # near the end, and slightly odd: the longest label, finer digits, or a gap

    def stand_out(self) -> bool:
        return any([self.may_be_named, self.unlike, self.lacks, self.apart, self.in_foot, self.differs])

    def verdict(self, fit: Fit) -> bool | None:
        """Whether the row is a summary. None where it is doubtful."""
        odd = self.unlike + self.lacks + self.apart
        if _SELDOM_A_NAME.fullmatch(self.label) and self.has_number:
            return True if fit >= Fit.MEAN or self.lacks or self.apart else None
        if re.match(_SUMMARY, self.label):
            return True if fit or self.lacks or self.apart or self.at_end else None
        if self.may_be_named and fit:
            return bool(self.lacks or self.apart or self.in_foot or fit == Fit.TELLING)
        if fit == Fit.TELLING:
            return True if self.unlike or self.lacks or (self.apart and self.in_foot) else None
        if self.in_foot:
            return True if self.lacks or (self.unlike and (self.apart or fit == Fit.MEAN)) else None
        if fit == Fit.MEAN and (odd > 1 or ((self.unlike or self.differs) and self.at_end)):
            return True if self.unlike and odd > 1 and (self.at_end or self.apart) else None
        return None if self.unlike and self.lacks > 1 and self.at_end else False


def summaries(grid: Grid, rows: Rows, columns: Columns, decimal: Mark | None) -> tuple[Rows, Rows]:
    """The rows that are summaries, and those that may be. Here `at` is a place among the rows."""
    labels, count = columns.labels[:_MOST_COLUMNS], len(rows)
    measurements = Measurements(grid, rows, columns.measured[:_MOST_COLUMNS], decimal)
    words = {column: grid.words(column, rows, _SUMMARY, shortest=3) for column in {0, *labels}}
    has_word = np.isin(rows, [row for cells in words.values() for row in cells.index])
    gaps = (~grid.filled[:, column][rows] for column in labels)
    few = min(max(FOOT_ROWS, count // 5), (count - 1) // 2)
    lacks = sum((gap for gap in gaps if gap.sum() <= few), np.zeros(count, np.int8))

    examined = {*range(count)[:SAMPLE], *np.flatnonzero(has_word | lacks)[:_MOST_MARKED], *range(count)[-FOOT_ROWS:]}
    texts = grid.rows(rows[at] for at in examined)
    names = {int(at): _label(texts[rows[at]], labels) for at in sorted(examined)}
    marked = {at for at, name in names.items() if has_word[at] or lacks[at] or _OFTEN_A_NAME.fullmatch(name)}
    foot = measurements.foot(marked, is_labelled=bool(labels))
    is_data = _without_group_summaries(grid, rows, labels, words, measurements)
    is_doubtful, fitting = np.zeros(count, bool), set(np.flatnonzero(~is_data).tolist())
    last = int(np.flatnonzero(is_data)[-1])
    block, neighbours = 0, {*list(names.values())[:4]}  # The block is the observations since the last summary.
    for at, name in names.items():
        is_first, is_near_end, follows = not is_data[:at].any(), at >= count - FOOT_ROWS, not is_data[at - 1]
        step = grid.lines[rows[at]] - grid.lines[rows[at - 1]]  # 0 along a typed line, which holds no summary
        is_near_top = bool(labels) and at < _TOP_ROWS and count <= LONG
        is_longest = at == last and len(name) > max(map(len, neighbours - {name}), default=len(name))
        signs = Signs(
            label=name,
            has_number=bool(measurements.of(at)),
            may_be_named=bool(has_word[at] or _OFTEN_A_NAME.fullmatch(name) or _SUMMARY_INSIDE.search(name)),
            unlike=bool(labels) and _is_unlike(name, neighbours - {name, ""}),
            lacks=int(lacks[at]),
            apart=bool(is_near_end and (follows or step > 1)),
            in_foot=at >= foot and name not in neighbours - {""},  # With an observation's very label, it is one.
            at_end=is_first or at >= last or bool(re.match(_SUMMARY, names.get(at + 1, ""))),
            differs=is_longest or (is_near_end and at >= _ENOUGH and (lacks[at] or measurements.has_finer_digits(at))),
        )
        may_be_total = is_near_top or (at >= last - 1 and measurements.may_be_total(at))
        if step and is_data[at] and (signs.stand_out() or may_be_total):
            spans = [slice(block, at)]
            spans += [slice(0, min(at, foot))] if is_near_end else []
            spans += [slice(at + 1, foot)] if is_first and labels else []
            fit = max(measurements.fit(at, span, is_data) for span in spans)
            if is_near_top and measurements.fit(at, slice(at + 1, foot), is_data) == Fit.TELLING:
                fit = Fit.TELLING
            if signs.stand_out() and (count <= LONG or is_near_end):
                fit = max(fit, measurements.group_fit(at, labels, is_data))
            if is_first and lacks[at] and measurements.is_highest(at):  # full marks
                fit = max(fit, Fit.MEAN)
            verdict = signs.verdict(fit)
            is_data[at], is_doubtful[at] = not verdict, verdict is None and signs.has_number
            if (fit >= Fit.MEAN and (signs.stand_out() or not is_near_top)) or lacks[at] or (fit and at - 1 in fitting):
                fitting.add(at)
        if is_data[at] and at not in fitting:
            block = at if follows or at - 1 in fitting else block
            neighbours.add(name)

    # A label that recurs marks a summary everywhere, or else it is a group, like "average" in a rating.
    # Among names it is no group, so a row that does not fit may be a summary that is out of date.
    for column, cells in words.items():
        others = grid.column(column, rows[~has_word][:SAMPLE])
        are_names = len(others) > _ENOUGH and others.nunique() > len(others) * 2 / 3
        for label in cells[cells.duplicated()].unique()[:_MOST_MARKED]:
            alike = np.searchsorted(rows, cells.index[cells == label])
            is_data[alike] = "total" not in label.lower() and not fitting >= examined.intersection(alike)
            is_doubtful[alike] = is_data[alike] & are_names
    return rows[~is_data], rows[is_doubtful]


def _without_group_summaries(
    grid: Grid, rows: Rows, labels: list[int], words: dict[int, Cells], measurements: Measurements
) -> Flags:
    """False for rows that share a label, as pupils seldom do, and each sum up their own group."""
    is_data = np.ones(len(rows), bool)
    for column in labels if len(labels) > 1 else ():
        cells = grid.column(column, rows) if len(rows) <= LONG else words[column]
        recurring = cells[cells.duplicated(keep=False)]
        if len(recurring) > len(rows) * 2 / 3:  # These are groups, and not names.
            continue
        others = [other for other in labels if other != column]
        for label in recurring.unique()[:SAMPLE]:
            alike = np.searchsorted(rows, recurring.index[recurring == label])
            # A minimum or a median is no evidence alone, but it is under a mean.
            least = Fit.MEAN if is_data[alike[0] - 1] else Fit.RANK
            if all(measurements.group_fit(at, others, is_data) >= least for at in alike[:SAMPLE]):
                is_data[alike] = False
    return is_data


def _label(cells: list[str], labels: list[int]) -> str:
    """A word like Total may stand first even where the other rows have a number."""
    return cells[0] if re.match(_SUMMARY, cells[0]) else next((cells[column] for column in labels if cells[column]), "")


def _is_unlike(label: str, others: set[str]) -> bool:
    def form(text: str) -> tuple[bool, ...]:
        return " " in text, text.isupper(), text.endswith(":"), any(map(str.isdigit, text))

    if not label or len(others) < 2:
        return not label
    return form(label) not in map(form, others) or len(label) > 1.5 * max(4, *map(len, others)) + 1
