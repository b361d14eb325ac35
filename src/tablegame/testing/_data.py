"""Law 6 for data: views, feeds and moves fit the schemas of their set-up."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import fastjsonschema

from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._show.schemas import schemas
from tablegame._words.wording import brief
from tablegame.testing._verdict import Breach


def check_data(rules: Rules, key: str, data: Data) -> None:
    """Check data against the schema named by `key`: `view`, `feed_entry` or `move`."""
    validators = _validators(rules)
    if (problem := _schema_problem(validators[key], data)) is None:
        return
    for effect in data["effects"] if key == "feed_entry" else ():
        if (own := _schema_problem(validators["effect"], effect)) is not None:
            raise Breach(6, f"the effect {effect} {own}")
    raise Breach(6, f"the {key.replace('_', ' ')} {brief(data)} {problem}")


def _schema_problem(validator: Callable[[Data], object], data: Data) -> str | None:
    try:
        validator(data)
    except fastjsonschema.JsonSchemaValueException as error:
        return f"doesn't fit the types declared: {error.message}"
    return None


@lru_cache(maxsize=8)
def _validators(rules: Rules) -> dict[str, Any]:
    found = schemas(rules)
    found["effect"] = found["feed_entry"]["$defs"]["Effect"]
    return {key: fastjsonschema.compile(schema) for key, schema in found.items()}
