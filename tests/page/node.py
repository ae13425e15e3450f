"""Calling the page's pure modules from a test, so that they can be compared with Python's."""

import json
import subprocess
from pathlib import Path

from tests import extras

ROOT = Path(__file__).parents[2]
_SCRIPT = """
import { json } from "node:stream/consumers";
const { [process.argv[2]]: run } = await import(process.argv[1]);
console.log(JSON.stringify((await json(process.stdin)).map((each) => run(...each))));
"""


def call(module, name, calls):
    """What the module's function returns for each list of arguments."""
    command = [extras.program("node"), "--input-type=module", "-e", _SCRIPT]
    command += [(ROOT / module).as_uri(), name]
    done = subprocess.run(command, input=json.dumps(calls), capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)
