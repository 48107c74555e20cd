import numpy as np
import pytest

from perceptron_playground import Run, load_preset


def named(traces, name):
    (trace,) = (trace for trace in traces if trace.name == name)
    return np.column_stack([trace.x, trace.y])


def test_each_frame_has_the_line_after_one_more_update():
    run = Run(load_preset("blobs"), standardize=True).train()
    figure = run.plot()
    labels = [step.label for step in figure.layout.sliders[0].steps]
    assert labels == [str(n) for n in range(run.state.updates + 1)]
    assert len(named(figure.data, "0")) == len(named(figure.data, "1")) == 10
    assert len(named(figure.frames[0].data, "boundary")) == 0
    run.seek(0)
    for frame in figure.frames[1:]:
        line = run.step(1, "update").state.hyperplanes[0]
        assert named(frame.data, "boundary") @ line.normal == pytest.approx([line.threshold] * 2)


def test_a_long_run_is_thinned_and_keeps_both_ends():
    run = Run(load_preset("xor"), max_epochs=5000).train()
    counts = [int(step.label.replace(",", "")) for step in run.plot(frames=20).layout.sliders[0].steps]
    assert (counts[0], counts[-1], len(counts)) == (0, run.state.updates, 20)
    assert counts == sorted(set(counts))


@pytest.mark.parametrize(
    ("preset", "settings"), [("three_blobs", {}), ("circles", {"features": ["x1^2", "x2^2"]})]
)
def test_each_region_is_where_its_class_is_predicted(preset, settings):
    run = Run(load_preset(preset), **settings).train()
    regions = [trace for trace in run.plot(frames=1).data if trace.type == "contour"]
    grid = np.stack(np.meshgrid(regions[0].x, regions[0].y), axis=2).reshape(-1, 2)
    assert np.array_equal(np.argmax([region.z.ravel() for region in regions], axis=0), run.predict(grid))


def test_a_fit_chosen_axes_and_names_that_stay_text():
    run = Run([0, 1, 2], [0.5, 1.5, 2.5], input_names=["<b>$x$"]).train()
    figure = run.plot(frames=2)
    x, y = named(figure.data, "fit").T
    assert y == pytest.approx(run.predict(x))
    assert figure.layout.xaxis.title.text == "&lt;b&gt;&#36;x&#36;"
    layout = Run(load_preset("iris")).step(60).plot([4, "sepal length"]).layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("petal width", "sepal length")
    assert "held at their means" in layout.title.subtitle.text
