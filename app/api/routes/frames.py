"""Many frames at once, without the arithmetic between them. The page plays a network from these."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field
from typing_extensions import TypedDict

from app.api.runner import open_run
from app.api.schemas import MAX_STEP, RowsQuery
from app.api.services import ServicesDep
from app.api.transport import reply, router_for
from perceptron_playground.reports.records import Detail, Frame, affordable_records

router = router_for("Reading a run")

MAX_FRAMES = 1000


class FramesQuery(RowsQuery):
    start: int = Field(0, ge=0, le=MAX_STEP)
    count: int = Field(100, ge=1, le=MAX_FRAMES)
    stride: int = Field(1, ge=1, le=MAX_STEP)


class Frames(TypedDict):
    """`complete` is false if time or the size of a reply cut the list short: go on after its last frame."""

    frames: list[Frame]
    complete: bool


@router.get("/runs/{run_id}/frames", response_model=Frames)
def read_frames(run_id: str, query: Annotated[FramesQuery, Query()], services: ServicesDep) -> Response:
    """The frames of evenly spaced steps up to the run's stop.

    Hidden layers list no hyperplanes here, and only the first lists its discriminants.
    """
    with open_run(services, run_id) as runner:
        problem, trainer = runner.problem, runner.at(query.start)
        detail = Detail.thinned(problem, query.max_rows)
        wanted = range(query.start, problem.last_step + 1, query.stride)[: query.count]
        frames: list[Frame] = []
        for step in wanted[: affordable_records(problem, detail)]:
            if (frames and not trainer.go_on()) or not trainer.seek(step) or trainer.state.step < step:
                break
            frames.append(detail.frame(trainer.state, brief=True))
        return reply(
            {"frames": frames, "complete": len(frames) == len(wanted) or trainer.state.status != "running"}
        )
