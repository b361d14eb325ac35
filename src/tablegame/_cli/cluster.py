"""`--scheduler`: a Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from tablegame._model.errors import TablegameError, UsageError
from tablegame._words.wording import missing_extra


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    """The executor of the scheduler at this address, if there is an address."""
    if not address:
        yield None
        return
    try:
        import distributed
    except ImportError as error:
        raise UsageError(missing_extra("--scheduler", "dask")) from error
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TablegameError(f"can't reach a Dask scheduler at {address}: {error}") from error
    with client:
        yield client.get_executor(pure=False)
