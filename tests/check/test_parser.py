import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_playground.check.arrays import flattened
from perceptron_playground.check.fields import read_fields
from perceptron_playground.check.matrices import Sizes
from perceptron_playground.check.parser import traces_of
from perceptron_playground.check.trace import with_mirrors
from perceptron_playground.common.errors import InvalidInputError

PLANE = Sizes(2)  # one unit, and no network
ENTRIES = [[0.1, -0.2, 0.3], [1.5, 0, -2]]

PYTHON = {
    "list": lambda n, w, b: f"{[*w.tolist(), b]}",
    "array": lambda n, w, b: f"{np.append(w, b)}",
    "repr": lambda n, w, b: repr(np.append(w, b)),
    "float32": lambda n, w, b: repr(np.append(w, b).astype(np.float32)),
    "scalars": lambda n, w, b: f"{list(np.append(w, b))}",
    "column": lambda n, w, b: f"{np.append(w, b)[:, None]}",
    "column repr": lambda n, w, b: repr(np.append(w, b)[:, None]),
    "row": lambda n, w, b: f"{np.append(w, b)[None]}",
    "pair": lambda n, w, b: f"{w} {b}",
    "pair, bias first": lambda n, w, b: f"{b} {w}",
    "two lines": lambda n, w, b: f"{w}\n{b}",
    "tuple": lambda n, w, b: f"{(w, np.float64(b))}",
    "dictionary": lambda n, w, b: f"{ {'epoch': n, 'w': w, 'b': np.float64(b), 'loss': 0.5} }",
    "bare": lambda n, w, b: f"{w[0]} {w[1]} {b}",
    "commas": lambda n, w, b: f"{w[0]},{w[1]},{b}",
    "scientific": lambda n, w, b: f"{w[0]:.3e}\t{w[1]:.3E}\t{b:+.3e}",
    "counted": lambda n, w, b: f"{n} {w} {b}",
    "counted table": lambda n, w, b: f"{n} | {w[0]} | {w[1]} | {b}",
    "numbered": lambda n, w, b: f"{n}: {w} {b}",
    "prefix": lambda n, w, b: f"epoch {n}: w = {w}, b = {b}",
    "out of": lambda n, w, b: f"Epoch {n}/10 - loss: 0.25 - acc: 75% - weights: {w} - bias: {b}",
    "bracketed count": lambda n, w, b: f"Epoch [{n}/10] {w} {b}",
    "sentence": lambda n, w, b: f"Weights after update {n}: {w}\nBias after update {n}: {b}",
    "heading": lambda n, w, b: f"--- Epoch {n} ---\n{np.append(w, b)}\n3 mistakes",
    "with others": lambda n, w, b: f"x=[1 0] t=1 y=0 old w={w * 9} new w={w} b={b} errors=2",
    "one by one": lambda n, w, b: f"w1={w[0]}, w2={w[1]}, b={b}",
    "indexed": lambda n, w, b: f"w[0] = {w[0]}\nw[1] = {w[1]}\nbias = {b}",
    "both named": lambda n, w, b: f"w, b = {w} {b}",
    "threshold": lambda n, w, b: f"w = {w}  theta = {-b}",
    "own name": lambda n, w, b: f"gewichte: {np.append(w, b)}",
    "typeset": lambda n, w, b: f"{w} {b}\r".replace("-", "−"),
}


def parse_trace(text, sizes, layout=None):
    return with_mirrors(traces_of(read_fields(text), sizes), layout)[0]


@pytest.mark.parametrize("form", PYTHON)
def test_what_python_prints(form):
    text = "\n".join(PYTHON[form](n + 1, np.array(e[:2]), float(e[2])) for n, e in enumerate(ENTRIES))
    assert parse_trace(text, PLANE).values.tolist() == ENTRIES


@pytest.mark.parametrize(
    "text",
    [
        str(ENTRIES),
        str(np.array(ENTRIES)),
        str([np.array(entry) for entry in ENTRIES]),
        str([(np.array(entry[:2]), entry[2]) for entry in ENTRIES]),
        "Training...\n[0.1 -0.2 0.3]\n[1.5 0 -2]\nConverged after 2 epochs.\nFinal weights: [1.5 0 -2]",
        "epoch w1 w2 b\n1 0.1 -0.2 0.3\n2 1.5 0 -2",
        "w =\n\n    0.1000   -0.2000    0.3000\n\n\nw =\n\n    1.5000         0   -2.0000\n\n>> ",
        "w =\n\n    0.1000\n   -0.2000\n    0.3000\n\nw =\n\n    1.5000\n         0\n   -2.0000\n",
        "w =\n    0.1000\n   -0.2000\nb =\n    0.3000\nepoch =\n     2\nw =\n    1.5\n    0\nb = -2",
        "x =\n\n 1 0\n\nw =\n\n 0.1 -0.2\n\nb =\n\n 0.3\n\nw =\n 1.5 0\n\nb = -2",
        "    0.1000\n   -0.2000\n    0.3000\n\n    1.5000\n         0\n   -2.0000\n",
        "W =\n\n  Columns 1 through 2\n\n  0.1  -0.2\n  1.5  0\n\n  Column 3\n\n  0.3\n  -2\n",
        "w = 3×1\n    0.1000\n   -0.2000\n    0.3000\n\nw = 1×3\n    1.5000  0  -2.0000",
        "[0.1;-0.2;0.3]\n[1.5 0 -2]",
        "epoch x1 x2 t y w1 w2 b\n1\t0\t0\t0\t1\t0.1\t-0.2\t0.3\n1\t0\t1\t0\t0\t1.5\t0\t-2",
        "| n | Δw1 | new w1 | new w2 | bias | loss |\n|---|---|\n"
        "| 1 | 9 | 0.1 | -0.2 | 0.3 | 4 |\n| 2 | 9 | 1.5 | 0 | -2 | 3 |",
        "Epoch,Weights,Bias,OK\n1,[0.1 -0.2],0.3,no\n2,[1.5 0],-2,yes",
        "    w1   w2    b\n0  0.1 -0.2  0.3\n1  1.5  0.0 -2.0",
        "w1 w2 b error w1 w2 b\n0 0 0 1 0.1 -0.2 0.3\n0.1 -0.2 0.3 1 1.5 0 -2",
        "Misclassified [0 1]: weights [0.1 -0.2] -> [1.5 0. ], bias 0.3 -> -2.0",
        "w: [0.1 -0.2] → [1.5 0]\nb: 0.3 → -2",
        "w = [0.1 -0.2] b = 0.3 -> w = [1.5 0] b = -2",
        "[0.1 -0.2 0.3] => [1.5 0 -2]",
        "w 0 [0.1 -0.2 0.3]\nw after 1epochs [1.5 0 -2]",
        "w(1) = [0.1 -0.2 0.3]\nw(2) = [1.5 0 -2]",
        "1. [0.1 -0.2 0.3]\n2. [1.5 0 -2]",
    ],
)
def test_whole_traces(text):
    assert parse_trace(text, PLANE).values.tolist() == ENTRIES


def test_wrapped_lines():
    entries = np.random.default_rng(0).normal(size=(3, 31))
    for show in (str, repr):
        trace = parse_trace("\n".join(show(entry) for entry in entries), Sizes(30))
        assert (np.abs(trace.values - entries) <= trace.tolerances).all()
        assert trace.lines[1] > 2


def test_a_common_factor_scales_its_own_block_and_its_tolerance():
    text = "w =\n\n   1.0e+03 *\n\n    1.2345   -0.0020         0\n\nw =\n\n    1.2345   -0.0020    7.0000\n"
    trace = parse_trace(text, PLANE)
    np.testing.assert_allclose(trace.values, [[1234.5, -2, 0], [1.2345, -0.002, 7]])
    np.testing.assert_allclose(trace.rounding, [[0.05] * 3, [5e-5] * 3], rtol=1e-3)


@pytest.mark.parametrize("form", ["{:.2f}", "{:.4f}", "{:.3g}", "{:.6g}", "{:.2e}", "{!r}"])
def test_the_tolerance_covers_the_rounding_and_little_more(form):
    random = np.random.default_rng(0)
    entries = random.normal(size=(40, 3)) * 10.0 ** random.integers(-2, 3, (40, 1))
    trace = parse_trace("\n".join(" ".join(map(form.format, e)) for e in entries.tolist()), PLANE)
    errors = np.abs(trace.values - entries)
    assert (errors <= trace.widest * (1 + 1e-9)).all()
    assert np.median(trace.rounding) <= 4 * np.median(errors) + 1e-8


@pytest.mark.parametrize(
    ("layout", "expected"),
    [("bias_last", [1, 2, 3]), ("bias_first", [2, 3, 1]), ("threshold_last", [1, 2, -3])],
)
def test_layouts(layout, expected):
    assert parse_trace("[1 2 3]", PLANE, layout).values.tolist() == [expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[1 2 3]\n[1 2 3 4]", "Line 2 has 4 numbers"),
        ("[1 2]\n[3 4 5]\n[5 6]", "Line 1 has 2 numbers"),
        ("1\n2\n3\n4\n5\n6", "Line 1 has 6 numbers"),
        ("[1 2 3]\n\n[1 2", "Line 3 opens"),
        ("2 3]\n[1 2 3]", "Line 1 closes"),
        ("[1 2 3]\n[1 ... 3]", "Line 2 leaves numbers out"),
        ("0,1 0,2 0,3", "Line 1 seems to have decimal commas"),
        ("1/20 0", "Line 1 has '1/2'"),
        ("[1.2.3 4]", "Line 1 has '1.2.'"),
        ("u = [1 2 3]\nv = [4 5 6]", "Line 2 has numbers called 'v'"),
        ("Columns 3 through 5\n 1 2 3", "Line 1 goes on"),
        ("Traceback (most recent call last):", "No weights"),
    ],
    ids=lambda value: value[:25],
)
def test_what_has_no_single_reading_is_refused(text, message):
    with pytest.raises(InvalidInputError, match=message):
        parse_trace(text, PLANE)


def test_all_units_do_not_pass_for_a_history():
    with pytest.raises(InvalidInputError, match="Line 1 holds the weights of all units"):
        parse_trace(f"{np.eye(3)}\n{np.eye(3)}", Sizes(2, units=3))


NETWORKS = Sizes(2, {1, 2}, {1, 2})
# What PyTorch 2.13 prints of Sequential(Linear(2, 3), Tanh(), Linear(3, 1)).
TENSORS = {
    "0.weight": ("[[-0.6755, -0.4683],\n        [-0.2915,  0.0262],\n        [ 0.2795,  0.4243]]", "[3, 2]"),
    "0.bias": ("[-0.4794, -0.3079,  0.2568]", "[3]"),
    "2.weight": ("[[ 0.4794, -0.1188,  0.4320]]", "[1, 3]"),
    "2.bias": ("[-0.0931]", "[1]"),
}
PARAMETER = "Parameter containing:\ntensor({values}, requires_grad=True)"


@pytest.mark.parametrize(
    ("whole", "separator", "each"),
    [
        ("[{}]", ", ", PARAMETER),
        ("OrderedDict([{}])", ", ", "('{name}', tensor({values}))"),
        ("OrderedDict([{}])", ", ", "('net.{name}', tensor({values}, dtype=torch.float64))"),
        ("{}", "\n", "{name} " + PARAMETER),
        ("{}", "\n", "{name}: tensor({values})"),
        ("{}", "\n", "Layer: {name} | Size: torch.Size({size}) | Values: " + PARAMETER),
    ],
)
def test_what_pytorch_prints(whole, separator, each):
    parts = [each.format(name=name, values=values, size=size) for name, (values, size) in TENSORS.items()]
    trace = parse_trace(3 * (whole.format(separator.join(parts)) + "\n"), NETWORKS)
    hidden = [-0.6755, -0.4683, -0.4794, -0.2915, 0.0262, -0.3079, 0.2795, 0.4243, 0.2568]
    assert trace.values.tolist() == 3 * [[*hidden, 0.4794, -0.1188, 0.432, -0.0931]]


def test_a_deep_network_in_nested_lists():
    random = np.random.default_rng(0)
    parts = [random.normal(size=shape).tolist() for shape in ((4, 2), 4, (4, 4), 4, (3, 4), 3)]
    traces = traces_of(read_fields(f"{parts}\n{parts}"), Sizes(2, {1, 3}, {3}, units=3))
    wanted = np.concatenate([np.c_[w, b] for w, b in zip(parts[::2], parts[1::2], strict=True)], None)
    assert any(np.array_equal(trace.values, [wanted, wanted]) for trace in traces)


@pytest.mark.parametrize("line", ["[{k} 1 2]", "{k}.5 1 2", "w = [{k} 1] b = 2"])
def test_one_unit_has_no_idle_readings_and_a_broken_line_makes_no_network(line):
    lines = [line.format(k=k) for k in range(12)]
    assert {trace.shapes for trace in traces_of(read_fields("\n".join(lines)), NETWORKS)} == {((1, 3),)}
    lines[5] = lines[5].replace(" 1", " 1 7 7")
    with pytest.raises(InvalidInputError, match="Line 6 has"):
        parse_trace("\n".join(lines), NETWORKS)


def test_too_many_entries_do_not_pass_for_half_as_many_of_two_units():
    with pytest.raises(InvalidInputError, match="over 10,000 entries"):
        parse_trace("0 0 1\n" * 10_002, NETWORKS)


def test_the_pairs_of_named_parameters_keep_their_names():
    numbers, blocks = flattened(iter([("0.weight", np.ones((1, 2))), ("0.bias", np.zeros(1))]))
    assert (numbers.tolist(), blocks) == ([1, 1, 0], [("weights", 1, 2), ("bias", 1, 1)])


FRAGMENTS = [
    *"[](){},;:=*|/%.-+ \n\n\n",
    *["w", "b", "w1", "w2", "theta", "epoch ", "loss", "final ", "initial ", "array(", "np.float64(", "e"],
    *["0", "1", "2 ", " 0.25 ", "-3.", "1e999", "1e-999", "nan", "inf", "ınf", "٣", "²", "...", "9" * 350],
    *[
        "w =\n",
        "\n1.0e+03 *\n",
        "\n1.0e+999 *\n",
        "\nColumns 1 through 2\n",
        "\nColumn 3\n",
        "[1 2 3]",
        "1 2\n",
    ],
]
SIZES = st.builds(lambda width, units: Sizes(width, units=units), st.integers(1, 3), st.sampled_from([1, 3]))
LAYOUTS = st.sampled_from(["bias_last", "bias_first", "threshold_last"])


@settings(max_examples=500)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join) | st.text(), SIZES, LAYOUTS)
def test_any_text_gives_a_trace_or_a_refusal(text, sizes, layout):
    with contextlib.suppress(InvalidInputError):
        trace = parse_trace(text, sizes, layout)
        assert trace.values.shape == trace.rounding.shape
        assert trace.values.shape[1] == sizes.inputs + 1
        assert np.isfinite(trace.widest).all()
