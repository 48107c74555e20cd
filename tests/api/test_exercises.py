"""Practice over REST."""

import re

import pytest

from app.api.routes import exercises
from app.api.services import Services
from app.settings import Settings
from perceptron_playground import Exercise
from tests.support.client import ok

# Worked by hand: step 1 has a = 1·1 + 1·2 − 4 = −1, a mistake. Step 2 has a = 1.5·2 + 2·(−1) − 3.5 = −2.5.
BY_HAND = {
    "kind": "perceptron_table",
    "convention": "plus_b",
    "rows": 4,
    "numbers": {
        "inputs": [[1, 2], [2, -1]],
        "targets": [1, 0],
        "settings": {
            "learning_rate": 0.5,
            "initial_weights": [[1, 1]],
            "initial_bias": [-4],
            "stop": "never",
        },
    },
}


def ask(api, route, exercise, status=200, **more):
    return ok(api.post(f"/exercises/{route}", json={"exercise": exercise, **more}), status)


def test_every_kind_is_posed_solved_and_marked(api):
    kinds = ok(api.get("/exercises"))
    assert len(kinds) == 8
    for kind in kinds:
        posed = ask(api, "question", {"kind": kind["id"], "seed": 5, "convention": "minus_b"})
        exercise = posed["exercise"]
        assert posed["question"] == Exercise(**exercise).question
        assert sorted(re.findall(r' name="(.*?)"', posed["html"]["answers"])) == sorted(posed["blanks"])
        assert "name=" not in posed["html"]["given"]
        key = ask(api, "solution", exercise)["key"]
        assert ask(api, "mark", exercise, answers=key)["score"] == 1
        untouched = ask(api, "mark", exercise, explain=posed["blanks"])
        assert (untouched["score"], untouched["explanations"].keys()) == (0, key.keys())


def test_a_slip_is_explained_with_the_students_numbers_and_carried(api):
    answers = {"1.activation": "−1", "1.output": 0, "1.w1": "5/2", "1.w2": "2,0", "2.activation": "-.5"}
    marked = ask(api, "mark", BY_HAND, answers=answers, explain=["2.activation"])
    assert [marked["blanks"][name] for name in answers] == ["right", "right", "wrong", "right", "carried"]
    slip, carried = marked["explanations"].values()
    assert (slip["expected"], carried["expected"]) == ("1.5", "−0.5")
    assert "<mn>2.5</mn>" in carried["html"]
    assert ask(api, "mark", BY_HAND, answers=answers, carried=0)["score"] == 3 / 20


def test_its_run_reaches_the_keys_weights(api):
    exercise = {"kind": "perceptron_table", "seed": 9, "convention": "plus_b"}
    reply, key = ask(api, "run", exercise), ask(api, "solution", exercise)["key"]
    dataset = ok(api.post("/datasets", json=reply["scenario"]["data"]), 201)
    run = ok(api.post("/runs", json={"dataset_id": dataset["id"], **reply["scenario"]["settings"]}), 201)
    state = api.step(run, count=reply["steps"])["state"]
    assert [*state["weights"][0], *state["bias"]] == [key["8.w1"], key["8.w2"], key["8.bias"]]


def test_the_run_of_a_design_has_the_students_weights_and_not_the_answer(api):
    settings = ask(api, "run", {"kind": "design"}, answers={"w1": "1/2", "bias": 3})["scenario"]["settings"]
    assert (settings["initial_weights"], settings["initial_bias"]) == ([[0.5, 0]], [-3])


def test_the_blanks_do_not_tell_whether_a_line_exists(api):
    exercises = [{"kind": "separable", "seed": seed} for seed in range(8)]
    assert {ask(api, "solution", one)["key"]["separable"] for one in exercises} == {0, 1}
    assert len({tuple(ask(api, "question", one)["blanks"]) for one in exercises}) == 1


def test_a_lecturers_words_stay_text(api):
    text = r"<img src=x> $\text{<img src=x>} \href{javascript:x}{y}$"
    html = ask(api, "question", {"kind": "bound", "text": text})["html"]["given"]
    assert (html.count("&lt;img"), "<img" in html, "href" in html) == (2, False, False)


@pytest.mark.parametrize(
    ("exercise", "more", "field"),
    [
        ({"kind": "essay"}, {}, "kind"),
        ({"kind": "bound", "seed": 2**64}, {}, "seed"),
        ({"kind": "bound", "version": 99}, {}, "version"),
        ({"kind": "bound", "rows": 4}, {}, "rows"),
        ({"kind": "bound", "self": 4}, {}, "self"),
        ({"kind": "bound", "text": r"$\frac{$"}, {}, "text"),
        ({"kind": "forward", "shape": [2, 500, 1]}, {}, "shape"),
        ({"kind": "bound"}, {"answers": {"9.w1": 1}}, "answers"),
        ({"kind": "bound"}, {"answers": dict.fromkeys(map(str, range(501)), 1)}, "answers"),
        ({"kind": "bound"}, {"explain": ["9.w1"]}, "explain"),
        ({"kind": "bound"}, {"carried": 2}, "carried"),
    ],
)
def test_a_refusal_names_the_field(api, exercise, more, field):
    assert ask(api, "mark", exercise, 422, **more)["detail"][0]["loc"][1] == field


def test_a_full_halls_exercises_are_drawn_once_each(tmp_path, monkeypatch):
    services = Services(Settings(database_url=f"sqlite:///{tmp_path}/a.db"))
    exercise, drawn = exercises.Exercise("perceptron_table"), []
    monkeypatch.setattr(exercises, "Exercise", lambda **choice: drawn.append(choice["seed"]) or exercise)
    monkeypatch.setattr(exercise, "as_json", exercise.as_json().copy)
    seeds = list(range(7_000_000, 7_000_400))
    for seed in 2 * seeds:
        with exercises.open_exercise(services, exercises.ExerciseChoice(kind="hall", seed=seed)):
            pass
    services.store.database.close()
    assert drawn == seeds
