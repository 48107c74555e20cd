import sqlite3
from contextlib import closing

from tests.support.client import AND, XOR, ok, stored_rows
from tests.support.servers import wait_until

VIEW = {"tab": "</script>", "range": [-1, 2.5]}


def test_a_share_is_a_snapshot_that_gives_away_no_id(api):
    run = api.run(AND, learning_rate=1)
    moved = api.step(run, count=5)
    share = api.share(run, view=VIEW)
    api.train(run)
    response = api.get(f"/shares/{share['id']}")
    content = ok(response)
    assert (content["state"], content["settings"], content["view"]) == (moved["state"], run["settings"], VIEW)
    assert content["dataset"].items() >= AND.items()
    assert not any(secret in response.text for secret in (run["id"], run["dataset_id"], share["delete_key"]))
    assert share["url"] == f"{api.origin}/s/{share['id']}"


def test_a_share_at_a_step_leaves_the_run_where_it_is(api):
    run = api.run(AND)
    assert ok(api.get(f"/shares/{api.share(run, step=9)['id']}"))["state"] == api.state(run, step=9)
    assert api.state(run)["step"] == 0


def test_each_visitor_gets_a_run_of_their_own_on_the_same_rows(start_api, tmp_path):
    with start_api() as api:
        run = api.run(AND)
        share = api.share(run, step=5, view=VIEW)
        first, second = (ok(api.post(f"/shares/{share['id']}/runs"), 201) for _ in range(2))
        assert len({each[key] for each in (run, first, second) for key in ("id", "dataset_id")}) == 6
        assert api.train(first) == api.train(run)
        assert (api.state(second)["step"], second["view"]) == (5, VIEW)
        assert stored_rows(tmp_path / "own.db")["contents"] == 1

        ok(api.delete(f"/shares/{share['id']}"), 403)
        assert api.delete_with_key("shares", share).status_code == 204
        ok(api.get(f"/shares/{share['id']}"), 404)
        assert api.step(second)["state"]["step"] == 6


def test_a_share_outlives_its_source_and_a_restart(start_api):
    with start_api() as api:
        dataset = api.dataset(AND)
        run = ok(api.post("/runs", json={"dataset_id": dataset["id"], "order": "shuffled"}), 201)
        share, end = api.share(run, step=3), api.train(run)
        assert api.delete_with_key("datasets", dataset).status_code == 204
    with start_api() as api:
        assert api.train(ok(api.post(f"/shares/{share['id']}/runs"), 201)) == end


def test_only_drafts_expire_and_a_visitors_copy_is_one(start_api, tmp_path):
    with start_api() as api:
        kept, draft = api.run(AND), api.run({**XOR, "draft": True}, draft=True)
        share = api.share(draft)
        copy = ok(api.post(f"/shares/{share['id']}/runs"), 201)
    with start_api(draft_hours=1e-9) as api:
        wait_until(lambda: stored_rows(tmp_path / "own.db")["runs"] == 1, "the drafts are pruned")
        for gone in (draft, copy):
            ok(api.get(f"/datasets/{gone['dataset_id']}"), 404)
        assert api.state(kept) == kept["state"]
        assert ok(api.get(f"/shares/{share['id']}"))["dataset"]["targets"] == XOR["targets"]


def test_weights_from_another_engine_are_kept_and_noted(start_api, tmp_path):
    with start_api() as api:
        share = api.share(api.run(AND), step=5)
        with closing(sqlite3.connect(tmp_path / "own.db")) as connection, connection:
            connection.execute("UPDATE shares SET engine_version = 0")
        copy = ok(api.post(f"/shares/{share['id']}/runs"), 201)
        assert (copy["engine_version"], copy["state"]["step"]) == (0, 5)
        assert "Another version" in copy["notes"][0]
