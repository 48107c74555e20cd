"""A damaged cache of machine code costs a recompile, and an unusable one a sentence."""

import logging

import pytest

pytest.importorskip("numba")

from perceptron_playground.compiled.compiler import compiled


def doubled(x):
    return 2.0 * x


def recompiles():
    function = compiled(doubled)
    assert function(21.0) == 42
    return not function.stats.cache_hits


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(tmp_path))
    assert recompiles()
    assert not recompiles()
    (file,) = tmp_path.glob("*/*")
    return file


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda code: code[: len(code) // 2], lambda code: code[:500] + bytes(400) + code[900:]],
    ids=["empty", "cut short", "zeroed inside"],
)
def test_damage_costs_one_recompile(kept, damage):
    kept.write_bytes(damage(kept.read_bytes()))
    assert recompiles()
    assert not recompiles()


def test_a_folder_that_cannot_be_written_is_named(kept, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("playground"), "propagate", True)
    kept.unlink()
    kept.parent.rmdir()
    kept.parent.write_text("in the way")
    assert recompiles()
    assert str(kept.parent) in caplog.text


def test_numbas_own_settings_are_left_alone(kept):
    import numba

    assert not numba.config.CACHE_DIR
