"""Every route under /api/v1."""

from app.api.routes import (
    checks,
    datasets,
    exports,
    frames,
    moves,
    openings,
    probes,
    readings,
    runs,
    shares,
    surfaces,
    uploads,
    verdicts,
)

ROUTERS = [
    uploads.router,
    datasets.router,
    runs.router,
    openings.router,
    moves.router,
    readings.router,
    frames.router,
    verdicts.router,
    probes.router,
    surfaces.router,
    exports.router,
    checks.router,
    shares.router,
]
