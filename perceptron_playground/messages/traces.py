"""Why a program's output, arrays or data cannot be read, and what is said about a gradient."""

SENTENCES = {
    # A line of the text
    "open_bracket": "Line {line} opens a bracket that is never closed. Paste whole lines.",
    "stray_bracket": "Line {line} closes a bracket that was never opened. Paste whole lines.",
    "deep_brackets": "Line {line} nests its brackets too deeply. Print one list of weights a line.",
    "decimal_commas": "Line {line} seems to have decimal commas. Print decimal points.",
    "numbers_left_out": "Line {line} leaves numbers out (...). Print them all, as print(w.tolist()) does.",
    "not_a_number.line": "Line {line} has '{found}', which is no plain number. Print decimals.",
    "not_finite.line": "Line {line} has weights that are not finite. Print them from the start.",
    "partial_block": "Line {line} goes on from or to numbers that are missing. Paste the whole block.",
    "unknown_vector": (
        "Line {line} has numbers called '{name}', which may or may not be the weights. "
        "Call the weights w, and leave other vectors out."
    ),
    # Entries
    "no_weights": "No weights were found. Give one entry a line, such as [0.1, -0.2, 0.3].",
    "no_weights.given": "Give the weights and the biases.",
    "no_weights.recorded": "Nothing was recorded. Call the recorder in your loop.",
    "not_weights": "Give numbers, arrays, tensors, a dictionary or a module, and not {kind}.",
    "trace_too_long": "This is over {entries} entries or {numbers} numbers. Give the first part.",
    "entry_size": (
        "Line {line} has {count:number} together, and an entry needs {wanted}: {width:weight} and the bias "
        "of one unit. Print the weights and the bias, and name anything else, "
        "as in 'epoch 3' or 'loss = 0.2'."
    ),
    "entry_size.listed": "Entry {entry} has {count:number}, and an entry needs {wanted}.",
    "entry_size.recorded": "Entry {entry} has other sizes than the first. Give the same arrays each time.",
    "all_units": (
        "Line {line} holds the weights of all units, but the entries do not fit the data. "
        "Check the data, and print the same weights and biases each time."
    ),
    "layer_sizes": (
        "Line {line} and those below it do not make a network for these data. Print the weights and biases "
        "of every layer each time, with names such as W1, b1, W2 and b2."
    ),
    "layer_sizes.arrays": "Arrays of {shapes} make no network with {inputs:input}. Give every layer.",
    # The rest of the question
    "text_or_weights": "Give either text, as your program printed it, or weights.",
    "no_such_unit.checked": "This run has {units:unit}. Count from 0.",
    "not_requirable": "A program's weights do not show this setting, so it cannot be required.",
    "no_data": "Give the inputs and then the targets, as in X = [[0, 0], [0, 1]] and y = [0, 1], or a table.",
    # A gradient
    "gradient_size": "Give {size:number}, in the order of the weights.",
    "gradient.right": "Your gradient is right",
    "gradient.of": "It is that of {loss}.",
    "gradient.wrong_size": "Your gradient has the wrong size",
    "gradient.times": "It is {scale:.3g} times that of {loss}.",
    "gradient.doubt": "Check the data, or give other weights, more digits or your gradient as a function.",
    "gradient.cost_mismatch": "Your cost does not match your gradient",
    "gradient.agrees": (
        "It agrees with the finite differences of your cost (relative difference {distance:.1e})."
    ),
    "gradient.differs": (
        "It is {ratio:.3g} times as long as, and differs from, the finite differences of your cost "
        "(relative difference {distance:.1e})."
    ),
}
