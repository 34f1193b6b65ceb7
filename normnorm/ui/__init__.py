"""All that a page is written with. docs/toolkit.md is the reference."""

# mypy: implicit-reexport
# ruff: noqa: F401

from normnorm.core.limits import Domain
from normnorm.ui.arrays import arange, draws_between, linspace, nearest_draw
from normnorm.ui.blocks import box, button, equation, fraction, link, listing, note, play, row, table
from normnorm.ui.charts import spanning, spans_of
from normnorm.ui.curves import histogram, normal, normal_area, peak
from normnorm.ui.digits import (
    around,
    brief,
    counted,
    decades,
    fixed,
    in_units,
    magnitude,
    percent,
    places_for,
    probability,
    round_to,
    tidy,
    with_unit,
)
from normnorm.ui.formula import Changes, Expr, Flag, Number, Text, Value, live, text
from normnorm.ui.functions import (
    all_of,
    any_of,
    array,
    asinh,
    bisect,
    ceil,
    clamp,
    concat,
    count_below,
    each,
    either,
    exp,
    expm1,
    extent,
    first,
    floor,
    fold,
    formatted,
    gather,
    hypot,
    index_of,
    is_finite,
    is_set,
    join,
    last,
    length,
    log,
    log1p,
    log10,
    log_gamma,
    maximum,
    merged,
    minimum,
    noise,
    normal_cdf,
    normal_quantile,
    order,
    part,
    pick,
    replace,
    rounded,
    running_total,
    same,
    scan,
    sift,
    sinh,
    sqrt,
    tally,
    to_number,
    total,
    walk,
    where,
)
from normnorm.ui.glossary import term
from normnorm.ui.inputs import Common
from normnorm.ui.lists import column, contains, mapped, only, picked, repeated
from normnorm.ui.marks import (
    FAINT,
    GHOST,
    INK,
    LIKELIHOOD,
    MISS,
    POSTERIOR,
    PREDICTIVE,
    PRIOR,
    Mark,
    Marks,
    Pen,
    Span,
    area,
    bars,
    dots,
    grip,
    interval,
    label,
    level,
    line,
    many,
    room,
    rules,
    strip,
    upright,
)
from normnorm.ui.markup import Content, Node, b, div, element, h2, p, repeat, small, span
from normnorm.ui.pages import Page, page
from normnorm.ui.state import Control
