"""Holding a server's real answers to its own OpenAPI document."""

import json
import re

from jsonschema import Draft202012Validator


class Contract:
    def __init__(self, document):
        self.document = document

    def operation(self, method, path):
        """The path is relative to the app, and may have a query."""
        path = re.sub(r"^api/tables/[^/]+", "api/tables/{table_id}", path.partition("?")[0])
        return self.document["paths"][f"/{path}"][method.lower()]

    def check(self, schema, data):
        Draft202012Validator(schema | {"components": self.document["components"]}).validate(data)

    def check_answer(self, method, path, status, content_type, text):
        """Gives the answer's data."""
        answers = self.operation(method, path)["responses"]
        media_type = content_type.partition(";")[0]
        schema = answers["200" if status == 200 else "default"]["content"][media_type]["schema"]
        if media_type == "text/event-stream":
            events = [json.loads(line[len("data:") :]) for line in text.split("\n\n")[:-1]]
            self.check({"type": "array", "items": schema}, events)
            return events
        self.check(schema, data := json.loads(text) if media_type == "application/json" else text)
        return data

    def check_request(self, method, path, query, body):
        operation = self.operation(method, path)
        assert set(query) <= {parameter["name"] for parameter in operation["parameters"]}
        if kind := operation.get("requestBody", {}).get("content", {}).get("application/json"):
            self.check(kind["schema"], json.loads(body))
