"""Each slash command of a release keeps its options. Add to the file; never take from it."""

import json
from pathlib import Path

from discord import app_commands

RELEASED = json.loads(Path(__file__).with_name("released_slash_commands.json").read_text())


async def test_released_slash_commands_take_what_they_took(host):
    tree = (await host.new_bot()).tree
    commands = {
        command.qualified_name: {option.name: option for option in command.parameters}
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
    for name, options in RELEASED.items():
        required = {option for option, (_, needed, _) in options.items() if needed}
        assert {each.name for each in commands[name].values() if each.required} <= required, name
        for option, (kind, _, choices) in options.items():
            offered = {choice.value for choice in commands[name][option].choices}
            assert commands[name][option].type.name == kind, (name, option)
            assert not offered or (choices and offered >= set(choices)), (name, option)
