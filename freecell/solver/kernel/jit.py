"""How the kernel's functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import int64
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so it can do without counting references to arrays.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Make the function callable from compiled code; it is compiled along with its caller."""
    return cast("Function", register_jitable(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """As `compiled`, for a function whose call would cost as much as its work."""
    return cast("Function", register_jitable(forceinline=True, **OPTIONS)(function))


def _population_count(_context: object, _mask: object) -> object:
    return int64(int64), lambda _context, builder, _signature, values: builder.ctpop(values[0])


size_of: Callable[[int], int] = intrinsic(_population_count)


@inlined
def lowest_of(members: int) -> int:
    """The index of the lowest bit that is set."""
    return size_of((members & -members) - 1)
