"""A slow perceptron in exact fractions, with its own generator. It shares no code with the engine."""

from fractions import Fraction
from itertools import islice


def splitmix64(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB % 2**64
        yield z ^ (z >> 31)


def epoch_order(order, count, seed, epoch):
    if isinstance(order, list):
        return order
    rows, numbers = list(range(count)), splitmix64(seed * 2**32 + epoch)
    if order == "random":
        return [(number >> 32) * count >> 32 for number in islice(numbers, count)]
    if order == "shuffled":
        for place in range(count - 1, 0, -1):
            other = (next(numbers) >> 32) * (place + 1) >> 32
            rows[place], rows[other] = rows[other], rows[place]
    return rows


class ExactPerceptron:
    """`settings` has every default filled in. Weights are [unit][feature], the bias last."""

    def __init__(self, inputs, labels, start, settings):
        self.x, self.labels, self.settings = [[*row, 1] for row in inputs], labels, settings
        self.w = [list(unit) for unit in start]
        self.rate = Fraction(str(settings.learning_rate))
        radius_squared = max(sum(value**2 for value in row) for row in inputs)
        self.bias_gain = {"learned": 1, "fixed": 0, "radius": radius_squared}[settings.bias_update]
        self.step = self.updates = 0
        self.weighted_updates = [0] * len(start)
        self.visited = []  # the weights after each step
        self.best = (self.mistakes(), 0)
        self.status = self._train()

    def activation(self, row, unit):
        return sum(w * x for w, x in zip(self.w[unit], self.x[row], strict=True))

    def winner(self, row):
        a, own = [self.activation(row, unit) for unit in range(len(self.w))], self.labels[row]
        rival = max((unit for unit in range(len(a)) if unit != own), key=a.__getitem__)
        wins_tie = self.settings.tie == "mistake" or rival < own
        return rival if a[rival] > a[own] or (a[rival] == a[own] and wins_tie) else own

    def error(self, row, unit):
        t = int(self.labels[row] == (unit if len(self.w) > 1 else 1))
        if self.settings.multiclass == "argmax":
            return t - (self.winner(row) == unit)
        a = self.activation(row, unit)
        on_tie = {"half": Fraction(1, 2), "mistake": 1 - t, "positive": 1, "negative": 0}
        return t - (int(a > 0) if a else on_tie[self.settings.tie])

    def mistakes(self):
        if self.settings.multiclass == "argmax":
            return sum(self.winner(row) != label for row, label in enumerate(self.labels))
        if len(self.w) == 1:
            return sum(self.error(row, 0) != 0 for row in range(len(self.x)))
        scores = ([self.activation(row, unit) for unit in range(len(self.w))] for row in range(len(self.x)))
        return sum(a.index(max(a)) != label for a, label in zip(scores, self.labels, strict=True))

    def _train(self):
        settings, count = self.settings, len(self.x)
        size = count if settings.batch_size == "all" else settings.batch_size
        for epoch in range(settings.max_epochs):
            order, before = epoch_order(settings.order, count, settings.seed, epoch), self.updates
            for begin in range(0, count, size):
                self._present(order[begin : begin + size])
            if settings.decay and (epoch + 1) % settings.decay.every:
                continue
            may_stop = settings.stop == "all_correct" or self.updates == before
            if may_stop and not any(self.error(i, j) for i in range(count) for j in range(len(self.w))):
                return "converged"
            if settings.decay:
                self.rate *= Fraction(str(settings.decay.factor))
        return "epoch_limit"

    def _present(self, rows):
        self.step += 1
        gain = self.rate / len(rows) if self.settings.reduction == "mean" else self.rate
        moved = []
        for unit, w in enumerate(self.w):
            errors = [(error, row) for row in rows if (error := self.error(row, unit))]
            self.weighted_updates[unit] += sum(abs(error) for error, _ in errors)
            change = [gain * sum(error * self.x[row][k] for error, row in errors) for k in range(len(w))]
            change[-1] *= self.bias_gain
            moved.append([old + step for old, step in zip(w, change, strict=True)])
        self.visited.append(moved)
        if moved != self.w:
            self.w = moved
            self.updates += 1
            if self.settings.pocket:
                self.best = min(self.best, (self.mistakes(), self.step))
