"""Check my code: from a program's own previous weights, does a right rule give its next ones?

`request.Checker` is the way in. Text becomes fields (`dialects`, `fields`) and then a `trace` for each way
of reading it (`parser`, `matrices`). `search` looks for each `program` that prints one of them, right or
with one of the `slips`. The `screen` and its `beams` propose programs whose entries are one step apart, and
`sparse` those that print less often. Each proposal gets one `replay` from the student's own entries, in one
of the `orders`, and one least-squares `fit`. `parts` places a fault that has no name. `verdict` weighs the
fits against each other and the `requirements`, and `reply` says the result.
"""
