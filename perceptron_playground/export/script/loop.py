"""A script's training loop and its last line."""

import numpy as np

from perceptron_playground.export.script.helpers import compares_units
from perceptron_playground.export.script.ties import TieTest
from perceptron_playground.learning.state import State

_TIES = {
    "half": ("0.5", "half a step on a tie"),
    "mistake": ("1 - {t}", "a tie counts as a mistake"),
    "positive": ("1", "a tie gives 1"),
    "negative": ("0", "a tie gives 0"),
}
_SMOOTH = {"sigmoid": "sigmoid({})", "tanh": "np.tanh({})", "linear": "{}"}
_DELTAS = {"sigmoid": "({t} - {y}) * {y} * (1 - {y})", "tanh": "({t} - {y}) * (1 - {y}**2)"}


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class Loop:
    """Writes the lines. In the script, x and t are a pattern or a batch, and X and T are all of them."""

    def __init__(self, state: State, ties: TieTest) -> None:
        self.state, self.ties = state, ties
        self.problem = problem = state.problem
        self.settings, self.rule = problem.settings, problem.rule
        self.several = problem.units > 1
        self.transposed = ".T" if self.several else ""
        diverged = state.status == "diverged"
        self.steps = state.step - diverged
        self.stop = "never" if diverged else self.settings.stop
        self.ends_mid_epoch = self.steps % problem.epoch_steps > 0

    def lines(self) -> list[str]:
        lines = []
        if self.settings.model == "sigmoid" and self._saturates():
            lines += ['np.seterr(over="ignore")  # far from the boundary, the sigmoid is simply 0', ""]
        if self.settings.pocket:
            lines += ["best_w, best_b = w.copy(), " + self._bias_copy(), *self._count_mistakes("fewest"), ""]
        lines += self._length()
        if self.ends_mid_epoch:
            lines.append(f"steps_left = {self.steps}")
        epochs = -(-self.steps // self.problem.epoch_steps)
        if self.state.status == "converged":
            epochs = self.settings.max_epochs
        return [*lines, f"for epoch in range({epochs}):", *_indented(self._epoch()), "", *self._result()]

    def _length(self) -> list[str]:
        if self.state.status == "diverged":
            return [f"# Step {self.state.step} overflows, so this ends just before it. Try a lower rate."]
        if self.state.status == "running":
            return [f"# The run was exported at step {self.steps}, before its end."]
        return []

    def _saturates(self) -> bool:
        """Whether exp(−a) might overflow, going by the first and last weights and the size of a step."""
        reach = np.append(self.problem.patterns.reach, 1)
        gain = self.problem.first_rate * (1 if self.rule.mean else self.rule.batch_size)
        with np.errstate(all="ignore"):
            w = np.maximum(abs(self.problem.start), abs(self.state.w)) + gain * reach
            return not (w @ reach).max() < 300

    def _epoch(self) -> list[str]:
        lines = []
        if self.stop == "no_update":
            lines.append("errors = 0")
        if self.stop == "weight_change":
            lines.append("old_w, old_b = w.copy(), " + self._bias_copy())
        lines += self._presentations()
        if self.rule.pocket == "each_epoch":
            pocket = self._pocket()
            lines += ["if steps_left == 0:", "    break", *pocket] if self.ends_mid_epoch else pocket
        ending = self._stop()
        if decay := self.settings.decay:
            ending.append(f"rate *= {decay.factor!r}")
            if decay.every > 1:
                ending = [f"if (epoch + 1) % {decay.every} == 0:  # the end of a round", *_indented(ending)]
        return lines + ending

    def _presentations(self) -> list[str]:
        size = self.rule.batch_size
        draws = {
            "shuffled": "shuffled(len(X), epoch)",
            "random": "list(random_below([len(X)] * len(X), epoch))  # with replacement",
        }
        # The order within one full batch makes no difference, unless it is drawn with replacement.
        if size == len(self.problem.train_rows) > 1 and self.rule.order != "random":
            return self._step("X", "T")
        drawn = self.rule.order in draws
        lines = [f"order = {draws[self.rule.order]}"] if drawn else []
        step = self._step("x", "t")
        if size == 1:
            lines.append("for x, t in zip(X[order], T[order]):" if drawn else "for x, t in zip(X, T):")
        else:
            lines.append(f"for first in range(0, len(X), {size}):")
            batch = f"order[first : first + {size}]" if drawn else f"slice(first, first + {size})"
            step = [f"batch = {batch}", "x, t = X[batch], T[batch]", *step]
        if self.ends_mid_epoch:
            step += ["steps_left -= 1", "if steps_left == 0:", "    break"]
        return lines + _indented(step)

    def _step(self, x: str, t: str) -> list[str]:
        output = f"y = {self._output(x, t)}"
        if self.problem.is_perceptron:
            output += f"  # {_TIES[str(self.settings.tie)][1]}"
        lines = [output, f"delta = {self._delta(t, 'y')}"]
        bias_rate = "rate * r2" if self.settings.bias_update == "radius" else "rate"
        if self.rule.batch_size == 1:
            lines.append(f"w += rate * np.outer(delta, {x})" if self.several else f"w += rate * delta * {x}")
            bias_change = "delta"
        else:
            total = f"delta{self.transposed} @ {x}"
            if self.ties == "scaled":
                sizes = f"abs(delta){self.transposed} @ abs({x})"
                lines += [f"total = {total}", f"total[abs(total) < 1e-12 * {sizes}] = 0  # terms that cancel"]
            total = "total" if self.ties == "scaled" else f"({total})"
            lines.append(f"w += rate / len({x}) * {total}" if self.rule.mean else f"w += rate * {total}")
            bias_change = f"delta.{'mean' if self.rule.mean else 'sum'}({'axis=0' if self.several else ''})"
        if self.settings.bias_update != "fixed":
            lines.append(f"b += {bias_rate} * {bias_change}")
        if self.stop == "no_update":
            one = self.rule.batch_size == 1 and not self.several
            lines.append(f"errors += y != {t}" if one else f"errors += np.sum(y != {t})")
        return lines + (self._pocket() if self.rule.pocket == "each_update" else [])

    def _activation(self, x: str) -> str:
        if compares_units(self.problem, self.ties):
            return f"activation({x})[0]"
        return f"{x} @ w{self.transposed} + b" if self.ties == "none" else f"activation({x})"

    def _output(self, x: str, t: str) -> str:
        if self.problem.is_perceptron:
            return f"np.heaviside({self._activation(x)}, {_TIES[str(self.settings.tie)][0].format(t=t)})"
        return _SMOOTH[str(self.settings.model)].format(self._activation(x))

    def _delta(self, t: str, y: str) -> str:
        has_slope = self.settings.model in _DELTAS and not self.rule.cross_entropy
        return (_DELTAS[str(self.settings.model)] if has_slope else "{t} - {y}").format(t=t, y=y)

    def _bias_copy(self) -> str:
        return "b.copy()" if self.several else "b"

    def _count_mistakes(self, name: str) -> list[str]:
        if not self.several:
            return [f"{name} = np.sum({self._output('X', 'T')} != T)"]
        lines = [f"a = {self._activation('X')}"]
        if compares_units(self.problem, self.ties):
            lines = [
                "a, error = activation(X)",
                "a = a + error >= (a - error).max(axis=1, keepdims=True)  # all that tie for the lead",
            ]
        return [*lines, f"{name} = np.sum(a.argmax(axis=1) != T.argmax(axis=1))"]

    def _pocket(self) -> list[str]:
        return [
            *self._count_mistakes("mistakes"),
            "if mistakes < fewest:  # into the pocket",
            f"    fewest, best_w, best_b = mistakes, w.copy(), {self._bias_copy()}",
        ]

    def _stop(self) -> list[str]:
        if self.stop == "never":
            return []
        *lines, test = self._perceptron_stop() if self.problem.is_perceptron else self._smooth_stop()
        return [*lines, f"if {test}:", "    break"]

    def _perceptron_stop(self) -> list[str]:
        all_right = f"np.all({self._output('X', 'T')} == T)"
        if self.stop == "all_correct":
            return [all_right]
        # Drawing with replacement can miss the very pattern that is wrong.
        return [f"errors == 0 and {all_right}" if self.rule.order == "random" else "errors == 0"]

    def _smooth_stop(self) -> list[str]:
        """Lines that compute a figure, and last the test on it."""
        limit = f"<= {self.rule.tolerance!r}"
        if self.stop == "weight_change":
            return [f"np.linalg.norm(np.append(w - old_w, b - old_b)) {limit}"]
        if self.stop == "loss" and self.rule.cross_entropy:
            loss = "loss = np.sum(np.logaddexp(0, a) - T * a) / len(X)  # cross-entropy"
            return [f"a = {self._activation('X')}", loss, f"loss {limit}"]
        outputs = f"Y = {self._output('X', 'T')}"
        if self.stop == "loss":
            return [outputs, f"np.sum((T - Y) ** 2) / (2 * len(X)) {limit}"]
        gradient = f"(delta{self.transposed} @ X)"
        if self.settings.bias_update != "fixed":
            gradient = f"np.append({gradient[1:-1]}, delta.sum({'axis=0' if self.several else ''}))"
        return [
            outputs,
            f"delta = {self._delta('T', 'Y')}",
            f"gradient = -{gradient}{' / len(X)' if self.rule.mean else ''}",
            f"np.linalg.norm(gradient) {limit}",
        ]

    def _result(self) -> list[str]:
        def fields(w: str, b: str) -> str:
            if self.several:
                return f'"weights": {w}.tolist(), "bias": {b}.tolist()'
            return f'"weights": [{w}.tolist()], "bias": [{b}]'

        if not self.settings.pocket:
            return [f"print(json.dumps({{{fields('w', 'b')}}}))"]
        best = f"best = {{{fields('best_w', 'best_b')}}}"
        return [best, f'print(json.dumps({{{fields("w", "b")}, "best": best}}))']
