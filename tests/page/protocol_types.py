"""Run `python -m tests.page.protocol_types` to write bot/web/static/protocol.d.ts anew."""

import json
import subprocess
from pathlib import Path

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from bot.web import messages, protocol
from tests import extras

ROOT = Path(__file__).parents[2]
FILE = ROOT / "bot/web/static/protocol.d.ts"
BANNER = "// Generated from bot/web/protocol.py and messages.py by tests.page.protocol_types.py."


class Protocol(TypedDict):
    fromServer: protocol.FromServer
    fromPage: messages.Hello | messages.Act | messages.Refresh | messages.Question


class Schema(GenerateJsonSchema):
    """For json-schema-to-typescript, which makes a type of each title, and reads older tuples."""

    def field_title_should_be_set(self, schema):
        return False

    def tuple_schema(self, schema):
        found = super().tuple_schema(schema)
        found["items"] = found.pop("prefixItems")
        return found


def generated(node_modules):
    schema = TypeAdapter(Protocol).json_schema(schema_generator=Schema)
    options = ["--additionalProperties=false", "--ignoreMinAndMaxItems=false", "--maxItems=2"]
    command = [
        extras.program("node"),
        node_modules / ".bin/json2ts",
        *options,
        f"--bannerComment={BANNER}",
    ]
    return subprocess.run(
        command, input=json.dumps(schema), capture_output=True, text=True, check=True
    ).stdout


if __name__ == "__main__":
    FILE.write_text(generated(ROOT / "node_modules"))
