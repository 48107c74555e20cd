"""Where compiled kernels are kept. Numba needs this at import, before any settings object exists."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("PLAYGROUND_CACHE_DIR") or user_cache_path("perceptron-playground"))
