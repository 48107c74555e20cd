"""What the routes share: settings, the store, the gate for heavy work and prepared problems."""

import threading
from typing import Annotated, Any

from cachetools import LRUCache, cached
from fastapi import Depends, Request

from app.api.budget import Budget, Gate
from app.api.engine import Engine
from app.api.replies import Replies
from app.settings import Settings
from app.store import Store
from app.store.contents import DatasetRef
from perceptron_playground.common.dataset import Dataset
from perceptron_playground.hosting import Problem
from perceptron_playground.schemas import RunSettings


def open_store(settings: Settings, temporary: bool = False) -> Store:
    return Store(
        settings.database_url,
        max_bytes=settings.max_store_bytes,
        draft_hours=settings.draft_hours,
        cache_bytes=settings.memory_cache_bytes,
        temporary=temporary,
    )


class Services:
    def __init__(self, settings: Settings, temporary: bool = False) -> None:
        self.settings = settings
        self.limits = settings.limits
        self.store = open_store(settings, temporary)
        self.engine = Engine()
        self.replies = Replies()
        # The states of recent frames. Late in a run they are much nearer than any checkpoint.
        self.shown = Replies()
        self.gate = Gate(settings.heavy_slots, settings.heavy_queue)
        # Bytes that large JSON bodies may still take. Only the event loop touches this.
        self.body_room = settings.heavy_slots * settings.max_body_bytes
        cache: LRUCache[Any, Problem] = LRUCache(settings.memory_cache_bytes, getsizeof=_footprint)
        self._problem = cached(cache, condition=threading.Condition())(self._prepare)

    def budget(self) -> Budget:
        return Budget(self.gate, self.settings.time_budget)

    def dataset(self, ref: DatasetRef, budget: Budget) -> Dataset:
        budget.claim(ref.cells)
        return self.store.contents.load(ref)

    def problem(self, ref: DatasetRef, settings: str, budget: Budget) -> Problem:
        """A class that trains on the same data with the same settings shares one."""
        budget.claim(ref.cells)
        problem = self._problem(ref, settings)
        budget.claim_pass(problem)
        return problem

    def _prepare(self, ref: DatasetRef, settings: str) -> Problem:
        load = self.store.contents.load
        test_set = load(ref.test) if ref.test else None
        return Problem(load(ref), RunSettings.model_validate_json(settings), test_set=test_set)


def _footprint(problem: Problem) -> int:
    tables = [data.inputs for data in (problem.dataset, problem.test_set) if data]
    tables += [] if problem.x is tables[0] else [problem.x]
    lists = 64 * (problem.weight_count + problem.fixed_orders.size)  # the settings may spell both out
    return sum(table.nbytes for table in tables) + lists + 64 * len(problem.x) + 200_000


async def _services(request: Request) -> Services:  # async, so that it costs no trip to a thread
    services: Services = request.app.state.services
    return services


ServicesDep = Annotated[Services, Depends(_services)]
