"""A compiled function that Numba keeps on disk, and that is compiled again if that is damaged."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import event


class _ColdCacheError(Exception):
    pass


class _RefuseToCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, dispatcher: object) -> None:
        self._dispatcher = dispatcher

    def on_start(self, started: Any) -> None:  # noqa: ANN401
        if started.data["dispatcher"] is self._dispatcher:
            raise _ColdCacheError

    def on_end(self, ended: object) -> None:
        pass


class CachedFunction:
    """Call `run` once the function is loaded or compiled.

    Numba checks nothing that it reads, and damaged machine code can crash the process or give
    wrong answers. So its files are used only while they match a checksum kept beside them.
    """

    def __init__(
        self, function: Callable[..., int], signature: tuple[object, ...], **options: object
    ) -> None:
        self._signature = signature
        self._uncached: Any = numba.njit(**options)(function)
        self._stem = Path(function.__code__.co_filename).stem
        self._folder: Path | None = None
        self.run = self._uncached
        with suppress(RuntimeError):  # Numba found no folder that it may write to.
            self.run = numba.njit(cache=True, **options)(function)
            self._folder = Path(self.run.stats.cache_path)

    @property
    def cacheable(self) -> bool:
        return self._folder is not None

    def load(self) -> bool:
        """Load the function if the cache holds it whole; never compile."""
        if self._folder is None or not self._is_intact(self._folder):
            return False
        try:
            with event.install_listener("numba:compile", _RefuseToCompile(self.run)):
                self.run.compile(self._signature)
        except _ColdCacheError:
            return False
        self.run.disable_compile()
        return True

    def load_or_compile(self) -> None:
        if self.run.signatures or self.load():
            return
        if self._folder is not None:
            # A full disk fails the save, which comes after the compiled code is in place.
            with suppress(OSError):
                self._compile_into(self._folder)
        if not self.run.signatures:
            self.run = self._uncached
            self.run.compile(self._signature)
        self.run.disable_compile()

    def _compile_into(self, folder: Path) -> None:
        if not self._is_intact(folder):
            for path in [*self._files(folder), self._checksum_file(folder)]:
                path.unlink(missing_ok=True)
        self.run.compile(self._signature)
        self._checksum_file(folder).write_bytes(self._checksum(folder))

    def _is_intact(self, folder: Path) -> bool:
        try:
            return self._checksum_file(folder).read_bytes() == self._checksum(folder)
        except OSError:
            return False

    def _checksum(self, folder: Path) -> bytes:
        contents = (path.name.encode() + path.read_bytes() for path in self._files(folder))
        return hashlib.sha256(b"".join(contents)).hexdigest().encode()

    def _checksum_file(self, folder: Path) -> Path:
        return folder / f"{self._stem}.sha256"

    def _files(self, folder: Path) -> list[Path]:
        """Numba's index and data files."""
        return sorted(folder.glob(f"{self._stem}.*.nb[ic]"))
