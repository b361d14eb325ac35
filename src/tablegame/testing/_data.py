"""Law 6 for data: views, feeds and moves fit the schemas of their table."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import fastjsonschema

from tablegame._core.rules import Rules
from tablegame._core.schemas import schemas
from tablegame._model.plain import Data
from tablegame._model.wording import brief
from tablegame.testing._verdict import Breach


def check_data(rules: Rules, key: str, data: Data) -> None:
    """`key` is `view`, `feed_entry` or `move`."""
    validators = _validators(rules)
    for effect in data["effects"] if key == "feed_entry" else ():
        _validate(validators["effect"], effect, f"the effect {effect}")
    _validate(validators[key], data, f"the {key.replace('_', ' ')} {brief(data)}")


def _validate(validator: Callable[[Data], object], data: Data, what: str) -> None:
    try:
        validator(data)
    except fastjsonschema.JsonSchemaValueException as error:
        raise Breach(6, f"{what} doesn't fit the types declared: {error.message}") from None


@lru_cache(maxsize=8)
def _validators(rules: Rules) -> dict[str, Any]:
    with rules.hooks.blaming():
        found = schemas(rules)
    found["effect"] = found["feed_entry"]["$defs"]["Effect"]
    return {key: fastjsonschema.compile(schema) for key, schema in found.items()}
