"""The learning rules, each written once and compiled by Numba.

Letters follow the blackboard: x inputs, w weights (one row a unit, the bias last), a activation,
t target, y output. i counts patterns, j units and k inputs.
"""

# Stored with every run. Raise it when a change here alters any bit of any run.
ENGINE_VERSION = 1
