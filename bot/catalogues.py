"""The messages of each language: a folder in `bot/locales`, with a TOML file for each subject."""

import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

DEFAULT_LANGUAGE = "en"


@cache
def languages() -> tuple[str, ...]:
    found = sorted(entry.name for entry in (files("bot") / "locales").iterdir() if entry.is_dir())
    return tuple(sorted(found, key=lambda language: language != DEFAULT_LANGUAGE))


@lru_cache(maxsize=100)
def language_for(locale: str) -> str | None:
    """The catalogue for a Discord locale such as `es-ES`, if there is one."""
    for language in languages():
        if language.lower() == locale.lower():
            return language
    base = locale.lower().partition("-")[0]
    return base if base in languages() else None


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every message of a language, by dotted key."""
    messages: dict[str, str] = {}
    for entry in (files("bot") / "locales" / language).iterdir():
        if entry.name.endswith(".toml"):
            for key, text in _flatten(tomllib.loads(entry.read_text(encoding="utf-8")), ""):
                if key in messages:
                    raise ValueError(f"The catalogue {language!r} has {key!r} twice")
                messages[key] = text
    return messages


def _flatten(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value.strip()


def fold(text: str) -> str:
    """The text without capitals and accents, which people leave out or their phones add."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=1000)
def phrases(*keys: str) -> tuple[str, ...]:
    """What every language lists under the keys, between commas, folded for matching."""
    listed = (catalogue(language).get(key, "") for language in languages() for key in keys)
    found = (fold(phrase.strip()) for text in listed for phrase in text.split(","))
    return tuple(dict.fromkeys(filter(None, found)))


def spellings(word: str) -> tuple[str, ...]:
    """A word that commands take, and what stands for it in any language."""
    return fold(word), *phrases(f"spelling.{word}", f"value.{word}")
