"""The bot, asking Discord far more often who is in an Activity, and who may speak in a channel."""

from bot.chat.jobs import table_posts
from bot.cli import main
from bot.web import open_tables

if __name__ == "__main__":
    open_tables.CHECK_INSTANCES_SECONDS = 1
    table_posts.TRUSTED_SECONDS = 0.4
    main()
