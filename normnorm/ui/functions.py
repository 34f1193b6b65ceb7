"""Functions of live values. With these, `ui` is the namespace `xp` that the core's formulas take."""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import and_, or_

from normnorm.ui.broadcasting import broadcast
from normnorm.ui.formula import Expr, Flag, Number, Numbers, Operand, Text, Value, computed, live, single, written
from normnorm.ui.script import TURNS, listed, loop, variable


def _of_one(function: str) -> Callable[[Operand], Expr]:
    return lambda x: computed(f"{function}(§)", x, slow=function.startswith("host."))


sqrt, exp, expm1, log, log1p = map(_of_one, ["Math.sqrt", "Math.exp", "Math.expm1", "Math.log", "Math.log1p"])
log10, sinh, asinh = map(_of_one, ["Math.log10", "Math.sinh", "Math.asinh"])
floor, ceil, rounded, is_finite = map(_of_one, ["Math.floor", "Math.ceil", "Math.round", "Number.isFinite"])
normal_cdf, normal_quantile = map(_of_one, ["host.cumulativeNormal", "host.quantileNormal"])
log_gamma = _of_one("host.logGamma")


def _extreme(which: str, values: tuple[Operand, ...]) -> Expr:
    if len(values) == 1 and live(values[0]).ndim:
        raise TypeError(f"ui.{which}imum compares two or more values. For one list, write np.{which}(x).")
    return computed(f"Math.{which}({','.join('§' * len(values))})", *values)


def maximum(*values: Operand) -> Expr:
    return _extreme("max", values)


def minimum(*values: Operand) -> Expr:
    return _extreme("min", values)


def clamp(x: Operand, lo: Operand, hi: Operand) -> Expr:
    return maximum(lo, minimum(hi, x))


def hypot(x: Operand, y: Operand) -> Expr:
    return computed("Math.hypot(§,§)", x, y)


def noise(seed: Number, stream: Number, index: Operand) -> Expr:
    """A number between 0 and 1 that looks random, and is the same for everyone with the same three whole numbers."""
    return computed("host.noise(§,§,§)", seed, stream, index, slow=True)


# Choosing


def where(condition: Flag, yes: Value, no: Value) -> Expr:
    """A live `if`. Only the branch that is taken is worked out. A list of conditions chooses item by item."""
    if not isinstance(condition, Expr | list) and not getattr(condition, "ndim", 0):
        return live(yes if condition else no)
    test, one, other = live(condition), live(yes), live(no)
    if test.ndim:
        return broadcast(where, [test, one, other])
    depths = {branch.ndim for branch in (one, other) if branch is not live(None)}
    return written("(§?§:§)", test, one, other, ndim=depths.pop() if len(depths) == 1 else None)


def first(*cases: tuple[Flag, Value], otherwise: Value) -> Expr:
    """The result of the first (condition, result) that holds."""
    for condition, result in reversed(cases):
        otherwise = where(condition, result, otherwise)
    return live(otherwise)


def pick(choice: Expr, results: Mapping[str, Value]) -> Expr:
    return first(*((choice == key, result) for key, result in results.items()), otherwise=None)


def is_set(value: Value) -> Expr:
    """False for None, for an item that is not there, and for NaN."""
    return written("host.isSet(§)", value, ndim=0)


def either(value: Value, fallback: Value) -> Expr:
    """The value if it is set, and if not the fallback. It is a list if the fallback is one."""
    return written("(§?§:§)", is_set(value), value, fallback, ndim=live(fallback).ndim or None)


def any_of(*conditions: Flag) -> Expr:
    return single(reduce(or_, conditions, live(False)), "A condition")


def all_of(*conditions: Flag) -> Expr:
    given = [single(condition, "A condition") for condition in conditions if condition is not True]
    return reduce(and_, given or [live(True)])


# Text


def formatted(x: Number, pattern: Text) -> Expr:
    """As `format`, with a pattern that may itself be live. A `~` before the letter drops trailing zeros."""
    return written("host.format(§,§)", single(x, "A format"), pattern)


def to_number(words: Text) -> Expr:
    return computed("Number(§)", words)


def join(items: Value, separator: Text) -> Expr:
    return written("(§??[]).join(§)", items, separator)


def replace(words: Text, pattern: str, replacement: Text) -> Expr:
    """At every match of a regular expression."""
    return written('String(§??"").replace(RegExp(§,"gu"),()=>§)', words, pattern, replacement)


# Lists


def array(items: Value) -> Expr:
    """A live list: of a Python list or a NumPy array, or of a value whose shape only the browser knows."""
    made = live(items)
    if made.ndim == 0:
        raise TypeError("This is one number, where a list is needed.")
    return made if made.ndim else written("§", made, ndim=1)


def length(items: Value) -> Expr:
    if live(items).ndim == 0:
        raise TypeError("This is one number, not a list, so it has no length.")
    return written("(§?.length??0)", items, ndim=0)


def last(items: Value) -> Expr:
    return live(items)[-1]


def index_of(items: Value, item: Value) -> Expr:
    """−1 if it is not there."""
    return written("(§??[]).indexOf(§)", items, item, ndim=0)


def concat(*lists: Value) -> Expr:
    return written("[].concat(...§)", lists, ndim=max(1, (live(lists).ndim or 0) - 1))


def part(items: Value, start: Number, stop: Number) -> Expr:
    """items[start:stop], of a list or of text."""
    return live(items)[start:stop]


def same(one: Value, other: Value) -> Expr:
    """`==` for lists and dicts."""
    return written("host.same(§,§)", one, other, ndim=0)


def merged(*dicts: Value) -> Expr:
    return written("Object.assign({},...§)", dicts)


def extent(values: Numbers) -> Expr:
    """[least, greatest]"""
    return written("host.extent(§)", values, ndim=1)


def order(values: Numbers) -> Expr:
    """The indices that would sort a list."""
    return written("host.order(§)", values, ndim=1)


def tally(count: Number, slots: Numbers, weights: Numbers | None = None) -> Expr:
    """The sum of the weights, 1 unless given, that fall in each of `count` numbered slots."""
    return written("host.tally(§,§,§)", count, slots, weights, ndim=1)


# Loops. Each takes a count, and a function of the index.


def _turn(start: Value, step: Callable[[Expr, Expr], Value]) -> tuple[Expr, Expr, Expr]:
    """A loop's running value, its index, and the formula of one turn."""
    carried, index = variable(live(start).ndim or None), variable(0)
    body = live(step(carried, index))
    if body.fused and not carried.ndim and carried.id in body.variables:
        raise TypeError("This loop starts from one number, but its step gives a list. Use ui.fold from a list.")
    return carried, index, body


def fold(count: Number, start: Value, step: Callable[[Expr, Expr], Value]) -> Expr:
    """Apply step(value, index) `count` times."""
    carried, index, body = _turn(start, step)
    ndim = body.ndim if body.ndim == live(start).ndim else None
    return loop(TURNS + "a={result}}}return a", count, start, carried, index, body, ndim)


def scan(count: Number, start: Value, step: Callable[[Expr, Expr], Value]) -> Expr:
    """As `fold`, but a list of every value on the way."""
    return listed(count, start, *_turn(start, step))


def each(count: Number, item: Callable[[Expr], Value]) -> Expr:
    return scan(count, 0, lambda _, index: item(index))


def gather(count: Number, items: Callable[[Expr], Value]) -> Expr:
    """The lists that `items` gives, end to end."""
    return written("[].concat(...§)", each(count, items), ndim=1)


def walk(start: Value, step: Callable[[Expr], Value], until: Callable[[Expr], Flag], most: Number) -> Expr:
    """start, step(start) and so on, ending with the first for which `until` holds, or after `most` steps."""
    template = "const all=[a];" + TURNS + "a={result};if(a===null)break;all.push(a)}}return all"

    def turn(state: Expr, _: Expr) -> Expr:
        # The step is a loop of one turn, so that nothing of it is worked out once the walk is over.
        return where(until(state), None, fold(1, state, lambda latest, _: step(latest)))

    return loop(template, most, start, *_turn(start, turn), ndim=1 + (live(start).ndim or 0))


def sift(count: Number, holds: Callable[[Expr], Flag]) -> Expr:
    """The indices at which it holds."""
    template = "const all=[];" + TURNS + "if({result})all.push(i)}}return all"
    return loop(template, count, 0, *_turn(0, lambda _, i: single(holds(i), "A condition")), ndim=1)


def total(count: Number, term: Callable[[Expr], Number]) -> Expr:
    return fold(count, 0, lambda running, index: running + term(index))


def running_total(count: Number, term: Callable[[Expr], Number]) -> Expr:
    return scan(count, 0, lambda running, index: running + term(index))


def bisect(holds: Callable[[Expr], Flag], lo: Number, hi: Number, halvings: int = 40) -> Expr:
    """Where between lo and hi `holds` stops being true."""

    def halve(x: Expr, index: Expr) -> Expr:
        trial = x + (hi - lo) * 0.5 ** (index + 1)
        return where(holds(trial), trial, x)

    return fold(halvings, lo, halve)


def count_below(ascending: Numbers, limit: Operand, *, or_equal: bool = False) -> Expr:
    """How many items of a sorted list are under the limit."""
    template = "host.countBelow(§,§,true)" if or_equal else "host.countBelow(§,§)"
    return broadcast(lambda one: written(template, ascending, one, ndim=0), [live(limit)])
