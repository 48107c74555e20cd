"""Check my code: compare the weights that a student's program printed with a run.

Text becomes fields (`fields`) and then a trace (`parser`, `precision`). `comparison` finds the first
difference, `slips` and `replay` look for a cause, and `verdict` puts the answer together.
"""
