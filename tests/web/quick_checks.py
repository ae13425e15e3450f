"""The bot, asking Discord every second who is still in an Activity."""

from bot.cli import main
from bot.web import open_tables

if __name__ == "__main__":
    open_tables.CHECK_INSTANCES_SECONDS = 1
    main()
