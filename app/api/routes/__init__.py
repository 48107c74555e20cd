"""Every route under /api/v1."""

from app.api.routes import checks, datasets, exports, moves, probes, readings, runs, shares, uploads, verdicts

ROUTERS = [
    uploads.router,
    datasets.router,
    runs.router,
    moves.router,
    readings.router,
    verdicts.router,
    probes.router,
    exports.router,
    checks.router,
    shares.router,
]
