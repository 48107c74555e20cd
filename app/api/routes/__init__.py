"""Every route under /api/v1."""

from app.api.routes import datasets, moves, probes, readings, runs, shares, uploads

ROUTERS = [
    uploads.router,
    datasets.router,
    runs.router,
    moves.router,
    readings.router,
    probes.router,
    shares.router,
]
