"""Logging that never carries a token or what players wrote."""

import logging
import re

_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/[0-9]+/)[^/\s?'\"]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record).replace(self._token, "[token]")
        return _INTERACTION_TOKEN.sub(r"\1[token]", line)


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    # Libraries stay at INFO or above: at DEBUG they print whole messages and queries.
    floor = max(logging.getLevelNamesMapping()[level], logging.INFO)
    logging.basicConfig(level=floor, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
