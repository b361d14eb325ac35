"""The OpenAPI document, made from the routes' types and docstrings."""

import inspect
from collections.abc import Iterable
from typing import Any

import attrs

import tablegame
from tablegame._data.json_schema import schema_of
from tablegame._data.plain import Data, fields_of, to_plain
from tablegame._words.courts import LANGUAGES
from tablegame.web._answers import Refusal
from tablegame.web._operations import JSON, OURS, Operation

_ABOUT = (
    f"Every answer of ours has the header `{OURS}`. Any other comes from a proxy or from the host's"
    " log-in, and isn't final. A later release may add keys to an answer."
)
_TOKEN = {
    "type": "apiKey",
    "in": "header",
    "name": "Seat-Token",
    "description": "What follows the table's id in a link. A user who is logged in needs none.",
}
_TABLE = {"name": "table_id", "in": "path", "required": True, "schema": {"type": "string"}}
_LANGUAGE = {
    "name": "language",
    "in": "query",
    "description": f"The reader's: {', '.join(LANGUAGES)}. By default the game's own, or English.",
    "schema": {"type": "string"},
}


def document(operations: Iterable[Operation]) -> Data:
    """OpenAPI 3.1 for some routes."""
    paths: dict[str, Data] = {}
    schemas: Data = {}
    for one in operations:
        paths.setdefault(one.path, {})[one.method.lower()] = _described(one, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "tablegame", "version": tablegame.__version__, "description": _ABOUT},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"token": _TOKEN}},
    }


def _described(operation: Operation, schemas: Data) -> Data:
    def content(media_type: str, kind: Any) -> Data:
        return {"content": {media_type: {"schema": _named(_schema(kind), schemas)}}}

    summary, _, more = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    name, is_at_a_table = operation.handler.__name__, "{table_id}" in operation.path
    answer = content(operation.media_type, operation.answer)
    described: Data = {
        "operationId": f"{name}_of_record" if operation.body is bytes else name,
        "summary": summary,
        "parameters": [*[_TABLE][:is_at_a_table], *_parameters(operation.query), _LANGUAGE],
        "responses": {
            "200": {"description": summary} | answer,
            "default": {"description": "A refusal."} | content(JSON, Refusal),
        },
    }
    if more:
        described["description"] = " ".join(more.split())
    if is_at_a_table:
        described["security"] = [{"token": []}, {}]
    if operation.body is bytes:
        record = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
        described["requestBody"] = {"required": True, "content": record}
    elif operation.body is not None:
        body = content(JSON, operation.body)
        described["requestBody"] = {"required": attrs.has(operation.body)} | body
    return described


def _parameters(query: Any) -> list[Data]:
    found = [] if query is None else _schema(query)["properties"].items()
    return [
        {"name": name, "in": "query", "schema": schema}
        | ({"description": schema.pop("description")} if "description" in schema else {})
        for name, schema in found
    ]


def _schema(kind: Any) -> Data:
    """In what a client sends, a field that has a default may be left out."""
    schema = schema_of(kind)
    for name, field in fields_of(kind).items() if attrs.has(kind) else ():
        if field.default is not attrs.NOTHING:
            schema["required"].remove(name)
            schema["properties"][name]["default"] = to_plain(field.default)
    return schema


def _named(schema: Any, schemas: Data) -> Any:
    """The schema with each of its classes moved to `schemas`, and referred to."""
    if isinstance(schema, list):
        return [_named(one, schemas) for one in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: _named(value, schemas) for key, value in schema.items()}
    if not isinstance(title := schema.get("title"), str):
        return schema
    schemas.setdefault(title, schema)
    return {"$ref": f"#/components/schemas/{title}"}
