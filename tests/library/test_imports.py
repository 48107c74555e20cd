import json
import subprocess
import sys

LEAN = """
import json, os, signal, sys, warnings
import numpy as np, pydantic
sys.modules.update(dict.fromkeys(["scipy", "sklearn", "numba"]))
surroundings = lambda: [dict(os.environ), warnings.filters[:], np.geterr(), signal.getsignal(signal.SIGINT)]
before = surroundings()
from perceptron_playground import Run, load_preset
run = Run(load_preset("and"), tie="mistake", learning_rate=1).train()
loaded = sorted({name.partition(".")[0] for name in sys.modules})
print(json.dumps([run.state.weights, run.verdict()["update_bound"], before == surroundings(), loaded]))
"""


def test_training_needs_only_numpy_and_pydantic_and_changes_nothing_global():
    done = subprocess.run([sys.executable, "-c", LEAN], capture_output=True, text=True)
    assert done.stderr == ""
    *results, loaded = json.loads(done.stdout)
    assert results == [[[3, 2]], 51, True]
    assert {"app", "fastapi", "starlette", "sqlalchemy", "sqlite3", "plotly", "pandas"}.isdisjoint(loaded)
