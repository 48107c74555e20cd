import threading
from concurrent.futures import ThreadPoolExecutor

from perceptron_playground.verdict import verdicts
from tests.core.runs import AND, SQUARE, XOR, problem


def test_a_verdict_that_waits_for_its_turn_holds_up_no_other():
    waiting, may_go = threading.Event(), threading.Event()

    def wait_for_turn():
        waiting.set()
        return may_go.wait()

    with ThreadPoolExecutor(2) as pool:
        slow = pool.submit(verdicts, problem(SQUARE, XOR), wait_for_turn)
        try:
            assert waiting.wait(60)
            assert pool.submit(verdicts, problem(SQUARE, AND)).result(60)[0]["separable"]
        finally:
            may_go.set()
        assert slow.result()[0]["separable"] is False
