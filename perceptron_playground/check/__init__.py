"""Check my code: compare the weights that a student's program printed with a run.

`request.check_code` is the way in. Text becomes fields (`dialects`, `fields`) and then a trace for each way
of reading it (`parser`, `matrices`). `diagnosis` looks for a program that prints one of them, by replaying
the right rule and the usual `slips`, and the right rule on `other_data`. `comparison` finds the first
difference, and `verdict` gives the answer.
"""
