"""Check my code: from a program's own previous weights, does a right rule give its next ones?

`request.Checker` is the way in. Text becomes fields (`dialects`, `fields`) and then a `trace` for each way
of reading it (`parser`, `matrices`). `search` looks for each `program` that prints one of them, right or
with one of the `slips`. Single `steps` are fitted by `least_squares`, with their own cases for `adam` and
`perceptrons`. Entries that are further apart go to `sparse` and `replay`. `verdict` weighs each `fit` against
the others and the `requirements`, and `reply` says the result.
"""
