"""A cause and its remedy, as data beside the sentence."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple


class Finding(NamedTuple):
    """`field` is the setting that mends it, if one does. `values` holds what the advice quotes."""

    code: str
    advice: str = ""
    field: str | None = None
    values: Mapping[str, Any] = MappingProxyType({})
