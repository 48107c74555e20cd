"""Cut the fields of a text into entries, and give a trace for each way in which these make a network."""

from dataclasses import replace
from itertools import accumulate, groupby, pairwise

import numpy as np

from perceptron_playground.check.asides import Row, rows_of, without_asides
from perceptron_playground.check.fields import Field
from perceptron_playground.check.matrices import Block, Sizes, ways_of
from perceptron_playground.check.precision import printed_trace
from perceptron_playground.check.trace import Trace, Way, arranged, check_size
from perceptron_playground.common.arrays import Ints
from perceptron_playground.common.errors import InvalidInputError, refusal

_MOST_FORMS = 8


def traces_of(fields: list[Field], sizes: Sizes) -> list[Trace]:
    """The likeliest first. A text with no reading is refused as the trace of one unit would be."""
    rows = without_asides(rows_of(fields, sizes.inputs), sizes)
    strangers, found = [row for row in rows if row.label.role == "unknown" and not row.place], list[Trace]()
    # Besides the rows named as weights or biases, those with no name or an unknown one may belong to entries.
    roles = (None, "plain", "unknown") if _is_network(rows) else ("plain", None, "unknown")
    choices = [[row for row in rows if row.is_named or row.label.role == role] for role in roles]
    # The start and the final weights alone will do only if nothing else could be entries.
    choices = [own for own in choices if any(row.is_usual for row in own)] or choices[:1]
    for k, own in enumerate(choices):
        # Unless there is one unit, a figure such as the loss may have passed for a part of a network.
        if own not in choices[:k] and not (found and found[0].shapes == ((1, sizes.inputs + 1),)):
            found += _readings(own, strangers, sizes)
    return found or _traces(choices[0], strangers, sizes, sizes.inputs + 1)


def _readings(rows: list[Row], strangers: list[Row], sizes: Sizes) -> list[Trace]:
    """With the entries of one unit, and with larger ones."""

    def first_that_fits(counts: list[int]) -> list[Trace]:
        for count in dict.fromkeys(counts):
            try:
                return _traces(rows, strangers, sizes, count)
            except InvalidInputError as error:
                if error.code == "trace_too_long":
                    raise
        return []

    width, counts, is_network = sizes.inputs, _periods(rows), _is_network(rows)
    unbiased = [width] if width in counts or not counts else []
    small = first_that_fits(unbiased if counts[:1] == [width] else [width + 1, *unbiased])
    is_likelier = is_network or bool(sizes.hidden) or sizes.units > 1
    if is_likelier or not small or _alternates(small[0]):
        counts += [sum((i + 1) * u for i, u in pairwise([width, *sizes.hidden, n])) for n in sizes.outputs]
    if (is_likelier or not small) and _may_be_one_entry(rows, width):
        counts.insert(0 if is_network else len(counts), sum(len(row.numbers) for row in rows))
    large = first_that_fits([count for count in counts if count > width + 1])
    if is_network and large and len(large[0]) > 1:
        return large
    return large + small if is_likelier else small + large


def _periods(rows: list[Row]) -> list[int]:
    """After how many numbers the rows repeat: in their names and lines, and then in less and less."""
    lines, divisors = [0, *(row.line for row in rows)], [k for k in range(1, len(rows)) if len(rows) % k == 0]
    marks = [
        (len(row.numbers), row.is_bare, row.is_bias, row.place, row.line != above, row.name)
        for row, above in zip(rows, lines, strict=False)
    ]
    every = ([mark[:part] for mark in marks] for part in (6, 5, 4, 3))
    periods = (next((k for k in divisors if keys[k:] == keys[:-k]), 0) for keys in every)
    return [sum(len(row.numbers) for row in rows[:period]) for period in periods if period]


def _is_network(rows: list[Row]) -> bool:
    """Whether there is a matrix, and an array of another name or form."""
    own = {(row.name, row.is_matrix, len(row.numbers)) for row in rows if len(row.numbers) > 1}
    return len(own) > 1 and any(row.is_matrix for row in rows)


def _may_be_one_entry(rows: list[Row], width: int) -> bool:
    """Almost any count of numbers makes some network, so a trace with a broken line must not pass for one."""
    arrays = [row for row in rows if not row.place or (row.is_bare and not row.is_matrix)]
    forms = [(row.name, row.is_matrix, len(row.numbers)) for row in arrays]
    # The units of a layer may be printed alike, but no form comes back after another.
    layers = [form for form, _ in groupby(form for form in forms if form[2] > 1)]
    is_once = len(set(forms)) == len(forms) or len(set(layers)) == len(layers) > 1
    return is_once and forms[:1] != [("", False, width + 1)]


def _alternates(trace: Trace) -> bool:
    """Whether two units may be printed in turn: an entry is nearer the last but one than the last."""
    values = np.nan_to_num(trace.values).clip(-1e100, 1e100)
    return bool(np.abs(values[2:] - values[:-2]).sum() < np.abs(values[2:] - values[1:-1]).sum())


def _traces(rows: list[Row], strangers: list[Row], sizes: Sizes, count: int) -> list[Trace]:
    """With entries of so many numbers."""
    positions = accumulate((len(row.numbers) for row in rows), initial=0)
    entries = [list(own) for _, own in groupby(rows, key=lambda _: next(positions) // count)]
    if count == sizes.inputs + 1 and entries[1:] and _blocks(entries[-1]) == (("plain", 1, 1),):
        entries.pop()  # a last figure, such as the accuracy
    ways = _shared_ways(entries, sizes, count) if entries else []
    check_size("text", len(entries), len(entries) * (count - 1))
    _refuse_ambiguity(entries, strangers, sizes, count)
    table = np.array([[number for row in entry for number in row.numbers] for entry in entries])
    labels, lines = [entry[0].label for entry in entries], [entry[0].line for entry in entries]
    # "Final weights" below a trace repeat its end, or skip ahead to it, so they are kept apart.
    # After nothing but the start, they are all there is to check.
    has_result = labels[-1].is_summary and not (labels[1:] and labels[-2].is_summary)
    kept, traces = len(entries) - (has_result and len(entries) > 1 + labels[0].is_start), []
    for way, places in ways:
        numbers = arranged(table, places)
        result = numbers[-1, :, 0] if has_result else None
        trace = replace(printed_trace(numbers[:kept], way), lines=lines, result=result)
        traces.append(replace(trace, start="named") if labels[0].is_start else trace)
    is_threshold = any(row.label.role == "threshold" for row in rows)
    return [trace.mirrored() if is_threshold else trace for trace in traces]


def _shared_ways(entries: list[list[Row]], sizes: Sizes, count: int) -> list[tuple[Way, Ints]]:
    """With the places in each entry, since entries may differ in their form, as the start often does."""
    forms, ways = [_blocks(entry) for entry in entries], dict[tuple[Block, ...], list[Way]]()
    for entry, form in zip(entries, forms, strict=True):
        if form not in ways:
            is_whole = sum(len(row.numbers) for row in entry) == count and len(ways) < _MOST_FORMS
            ways[form] = ways_of(form, sizes) if is_whole else []
            shared = [
                way for way in max(ways.values(), key=len) if all(_like(way, own) for own in ways.values())
            ]
            if not shared:
                raise _misfit(entry[0], sizes, _is_network([row for entry in entries for row in entry]))
    places = ({form: _like(way, own)[0] for form, own in ways.items()} for way in shared)
    return [(way, np.array([own[form] for form in forms])) for way, own in zip(shared, places, strict=True)]


def _like(way: Way, others: list[Way]) -> list[Ints]:
    """The places of the same weights in the other ways, first those that are in the same order."""
    own = [w.places for w in others if w.shapes == way.shapes and ((w.places < 0) == (way.places < 0)).all()]
    return sorted(own, key=lambda places: (places != way.places).any())


def _blocks(entry: list[Row]) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for row in entry:
        above = blocks.pop().rows if blocks and row.is_matrix and row.place else 0
        blocks.append(Block(row.label.role, above + 1, len(row.numbers)))
    return tuple(blocks)


def _misfit(row: Row, sizes: Sizes, is_network: bool) -> InvalidInputError:
    if is_network or sizes.hidden:
        return refusal("text", "layer_sizes", line=row.line)
    width = sizes.inputs
    return refusal("text", "entry_size", line=row.line, count=len(row.numbers), wanted=width + 1, width=width)


def _refuse_ambiguity(entries: list[list[Row]], strangers: list[Row], sizes: Sizes, count: int) -> None:
    """A vector of another name may be an entry too, and the rows of several units are no history of one."""
    usual = next((entry for entry in entries if any(row.is_usual for row in entry)), entries[0])
    names, first, last = {row.label.name for row in usual}, entries[0][0].line, entries[-1][-1].line
    for row in strangers:
        if first <= row.line <= last and len(row.numbers) == count and row.label.name not in names:
            raise refusal("text", "unknown_vector", line=row.line, name=row.label.name)
    if sum(row.is_matrix and row.place == sizes.units - 1 > 0 for row, *_ in entries) > 1:
        raise refusal("text", "all_units", line=first)
