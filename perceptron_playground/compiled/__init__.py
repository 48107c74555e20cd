"""The steps of `learning.plain`, compiled by Numba. Only `learning.accelerator` calls them.

`one_layer` and `network` are the two training loops. Letters are those of `learning.rules`;
i counts patterns, j units and k inputs.
"""
