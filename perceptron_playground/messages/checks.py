"""What Check my code says of a program.

The sentences use words, not symbols or the API's names, so that they hold in every book's notation.
"""

_BIAS = "b = b + rate * delta"
_WEIGHTS = "w = w + rate * delta * x"
_ERROR = "error = target - output"
_HIDDEN = "delta_hidden = (delta_out @ W_out) * slope(hidden)"
_OUTPUT = "delta_out = (target - output) * slope(output)"
_SLOPES = "slope = 1 - y**2 if is_tanh else y * (1 - y)  # y is the unit's output"
_MIXED = "Targets and outputs use different labels"
_LABEL = "The label is used in place of the error"
_ALWAYS = "Your update uses the label, so it also moves on patterns that are already right. Use the error."

# Each slip's title, its advice, and the line of code that is likely to be wrong, as it should read.
_SLIPS = {
    "gradient_ascent": (
        "The update has the wrong sign",
        "Each step goes the wrong way. The error is the target minus the output. Subtract a gradient.",
        _ERROR,
    ),
    "no_bias_update": (
        "The bias is never updated",
        "Your bias never moves. Treat it as the weight of a constant input.",
        _BIAS,
    ),
    "bias_sign": (
        "The bias has the wrong sign",
        "A bias that is added to the activation moves with the error. A threshold, which is subtracted, "
        "moves against it. Your program mixes the two.",
        _BIAS,
    ),
    "bias_per_weight": (
        "The bias is updated once for each weight",
        "Move the bias's update out of the loop over the weights.",
        _BIAS,
    ),
    "bias_without_rate": (
        "The bias moves without the learning rate",
        "Multiply the bias's step by the rate too.",
        _BIAS,
    ),
    "bias_overwritten": (
        "The bias is replaced by its change",
        "Your update sets the bias to its change. Add the change to it.",
        _BIAS,
    ),
    "bias_unused": (
        "The activation leaves out the bias",
        "Your bias has no effect on the output. Add it to the weighted sum.",
        "a = w @ x + b",
    ),
    "missing_input": (
        "The update leaves out the input",
        "All weights of a unit move alike. Multiply each change by its input.",
        _WEIGHTS,
    ),
    "swapped_inputs": (
        "The update swaps the inputs",
        "Your first weight moves by the last input. Multiply each weight's change by its own input.",
        _WEIGHTS,
    ),
    "signed_targets": (
        _MIXED,
        "Your targets are −1 and 1, but your outputs are 0 and 1.",
        "output = 1 if a >= 0 else -1",
    ),
    "signed_outputs": (
        _MIXED,
        "Your targets are 0 and 1, but your outputs are −1 and 1.",
        "output = 1 if a >= 0 else 0",
    ),
    "unsigned_hinge": (
        _MIXED,
        "Your labels are 0 and 1. The hinge loss needs −1 and 1.",
        "target = 2 * label - 1",
    ),
    "label_if_wrong": (
        _LABEL,
        "A label of 0 then changes nothing, so your program stands still while it makes mistakes. Use the "
        "target minus the output, or labels of −1 and 1.",
        _ERROR,
    ),
    "label_always": (_LABEL, _ALWAYS, _ERROR),
    "signed_label_always": (_LABEL, _ALWAYS, _ERROR),
    "inverted_step": (
        "The test is the wrong way round",
        "Your program updates when the output is right, and not when it is wrong.",
        "if output != target:",
    ),
    "rival_not_lowered": (
        "The wrong winner is never lowered",
        "You add the input to the true class's unit. Also subtract it from the winner.",
        "W[winner] -= rate * x",
    ),
    "sigmoid_targets": (
        "A sigmoid is trained on ±1",
        "A sigmoid cannot go below 0. Use targets of 0 and 1, or a tanh unit.",
        "target = (label + 1) / 2",
    ),
    "missing_slope": (
        "The output's slope is missing",
        "Your δ is only the error. For the squared error, multiply it by the slope of the output.",
        _OUTPUT,
    ),
    "missing_top_slope": (
        "The output's slope is missing",
        "The hidden layer gets the output's slope, but the output layer's own step does not.",
        _OUTPUT,
    ),
    "slope_of_output": (
        "The slope is taken at the output",
        "Your slope applies the function again, to a value that is already an output.",
        _SLOPES,
    ),
    "slope_of_activation": (
        "The slope's formula is given the activation",
        "That formula needs the unit's output, and you give it the weighted sum.",
        _SLOPES,
    ),
    "wrong_slope": (
        "The slope is that of another function",
        "The sigmoid and tanh have different slopes, and yours does not match your function.",
        _SLOPES,
    ),
    "updated_weights": (
        "The backward pass uses updated weights",
        "Compute the δ of every layer first, and only then change any weight.",
        f"{_HIDDEN}  # before the line that changes W_out",
    ),
    "missing_hidden_slope": (
        "A hidden layer's slope is missing",
        "Multiply what comes back from the layer above by the hidden unit's slope.",
        _HIDDEN,
    ),
    "no_slopes": ("Every slope is missing", "Multiply each δ by the slope of its unit's output.", _OUTPUT),
    "raw_error_back": (
        "The error is passed back in place of δ",
        "Pass back the output's δ, which is the error times the output's slope.",
        _HIDDEN,
    ),
    "frozen_hidden": (
        "The hidden weights never move",
        "Pass δ back to each hidden layer, and update that layer too.",
        _HIDDEN,
    ),
    "hidden_sign": (
        "The hidden layer's update has the wrong sign",
        "Your output layer goes downhill, and your hidden layer uphill.",
        _HIDDEN,
    ),
    "penalty_sign": (
        "The penalty has the wrong sign",
        "Your penalty makes the weights grow. It must pull them towards 0.",
        "w = w + rate * (delta * x - l2 * w)",
    ),
    "stale_gradient": (
        "The gradient is never reset",
        "Each step adds all the earlier gradients again. Set them to 0 before each step.",
        "optimizer.zero_grad()",
    ),
    "wrong_update": (
        "One part of the update is wrong",
        "The other weights follow a correct rule, and these do not follow it with the same rate, momentum "
        "and penalty. It is none of the usual slips.",
        f"{_WEIGHTS}; {_BIAS}",
    ),
}

SENTENCES = {
    **{
        f"check.{slip}.{part}": sentence
        for slip, sentences in _SLIPS.items()
        for part, sentence in zip(("title", "advice", "line"), sentences, strict=True)
    },
    "check.right": "Your code is right",
    "check.right_so_far": "Your code is right so far",
    "check.undecided": "We cannot tell",
    "check.not_as_required": "Your code follows a correct rule, but not the one required",
    "check.no_movement.title": "The weights never move",
    "check.no_movement.advice": (
        "Your weights stay as they are while they make mistakes. Assign each update's result."
    ),
    "check.does": "Your program is {words}.",
    "check.does.otherwise": "Apart from that, your program is {words}.",
    "check.does.perhaps": "Your program seems to be {words}.",
    "check.unexplained": (
        "Your entries fit none of the right programs that we tried, and none of the usual slips. Check that "
        "the data here are those of your program. We cannot follow shuffled rows between two entries, or "
        "a rule that we do not know, such as a falling rate, a clipped gradient, dropout or a leaky ReLU."
    ),
    "check.out_of_time": "Time ran out. Give fewer entries or fewer rows.",
    "check.overflow": (
        "Your last weights are too large or not numbers, so we judge only those before them. Try a lower "
        "rate."
    ),
    "check.print_more": (
        "If you do not yet, print the start, and the weights after every update, with all their digits."
    ),
    "check.unmet": "{setting}: {required} is required, and your program has {found}.",
    "check.place": "The first difference is at {where}: {weight} should be {ours}, and you have {yours}.",
    "check.guess": "A program with this slip prints your entries: {slips}.",
    "check.same": "This would print the same: {slips}.",
    "check.unseen": "On these data, the steps would be the same with each of these slips: {slips}.",
    "check.unfinished": "Training is not finished at your last entry.",
    "check.doubt.digits": (
        "With the digits that you print, we cannot tell a right program from a wrong one."
    ),
    "check.doubt.short": "These entries are too few to tell a right program from a wrong one.",
    "check.doubt.skipped_rows": (
        "Your steps are right for the rows that they use, but some rows never come. Check the range of your "
        "loop, and that the update is inside it. If you keep rows back for testing, give only the rest."
    ),
    "check.doubt.still": (
        "Either your program never changes its weights, or the changes are too small for the digits that you "
        "print, or they cancel in each epoch."
    ),
    "check.doubt.unusual": (
        "So does a right program with an unusual set-up, such as a unit that fires above 0.5, or a bias that "
        "moves r² times as far, where r is the length of the longest input."
    ),
    "check.doubt.fixed_threshold": "That is no slip if your book keeps the threshold fixed.",
    "check.doubt.doubled_step": (
        "Its steps are twice as long as the required rate gives. That is right if your program changes the "
        "labels to −1 and 1 and uses the target minus the output. Otherwise, halve your rate."
    ),
    "check.doubt.rival": "A right program prints these entries, but so does one with this slip: {slips}.",
    "check.doubt.other_targets": (
        "That is a right program for other targets than these data have. Give both the same data."
    ),
    "check.hint.missing_step": (
        "A perceptron turns the activation into a class with the step function. Yours does not."
    ),
    "check.hint.missing_slope": "For the squared error, multiply the error by the slope of the output.",
    "check.hint.extra_slope": (
        "With cross-entropy the slope cancels, so δ is only the target minus the output."
    ),
    "check.hint.cut_off": "That is the same as a bias that starts 0.5 lower.",
    "check.hint.rounding": (
        "Where the activation is 0 on paper, your floating-point numbers decide which way it goes."
    ),
    "check.tie": "When the activation is exactly 0, it {does}. Books differ on this.",
    "check.tie.argmax": "When two classes share the largest activation, it {does}. Books differ on this.",
    "check.tie.half": "makes half of the usual update",
    "check.tie.mistake": "counts a mistake",
    "check.tie.positive": "gives the positive class",
    "check.tie.negative": "gives the negative class",
    "check.tie.first": "gives the first of those classes",
}
