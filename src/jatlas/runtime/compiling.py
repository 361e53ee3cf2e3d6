"""Compile kernels with Numba and keep them on disk. A cache that is damaged or unwritable only costs time."""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit  # First, since threads that enter Numba by different modules can deadlock.
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.dispatcher import Dispatcher
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps
from numba.cpython.unsafe.numbers import trailing_zeros as trailing_zeros

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """Like `njit` with these options. The kernel runs without the interpreter's lock."""

    def compiled(function: Function) -> Function:
        dispatcher: Any = njit(nogil=True, **options)(function)
        with suppress(RuntimeError, OSError):  # No folder can be written.
            dispatcher._cache = _ForgivingCache(function)
        return cast(Function, dispatcher)

    return compiled


class _Checked(CompileResultCacheImpl):
    """Damaged machine code would crash the interpreter. zlib's checksum refuses it first."""

    def reduce(self, cres: Any) -> bytes:
        return zlib.compress(dumps(super().reduce(cres)), 1)

    def rebuild(self, target_context: Any, payload: bytes) -> Any:
        return super().rebuild(target_context, pickle.loads(zlib.decompress(payload)))


class _ForgivingCache(FunctionCache):
    _impl_class = _Checked
    _py_func: Any

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Numba watches only a kernel's own file, but compiles in the kernels and numbers that it imports."""
        known = self._py_func.__globals__
        numbers = sorted((name, value) for name, value in known.items() if isinstance(value, int | float))
        files = {value.__code__.co_filename for value in known.values() if isinstance(value, Dispatcher)}
        sources = sorted(zlib.crc32(Path(file).read_bytes()) for file in files)
        return *super()._index_key(sig, codegen), *numbers, *sources

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(Exception):  # Unpickling a damaged file can raise anything.
            # Numba's own method first loads all of its compiler, which finished code does not need.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        with suppress(OSError):
            self.flush()
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)
