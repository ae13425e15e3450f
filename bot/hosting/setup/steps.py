"""The order of the steps. Each keeps what works already, so they can be run again."""

from bot.chat.startup import portal
from bot.config import load_settings
from bot.hosting.setup import asking, bot_steps, table_steps


def set_up() -> None:
    table_steps.offer_to_drop_bad_address()
    application = bot_steps.offer_defaults(bot_steps.ask_for_token())
    bot_steps.report(application)
    if table_steps.offer_table():
        table_steps.offer_activity(application)
        # It has scrolled away by now.
        bot_steps.show_links(application)


def name_what_is_missing() -> bool:
    """Asks nothing and changes nothing. False if play cannot work."""
    settings = load_settings()
    application = bot_steps.fetch_application(settings)
    asking.say("The token works. Without a terminal, setup asks nothing and changes nothing.")
    works = bot_steps.report(application)
    if lacking := list(portal.lacking_for_activity(settings, application)):
        asking.heading("For the table inside Discord, which is optional")
        asking.say("\n".join(f"- {each}" for each in lacking))
    return works
