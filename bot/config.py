"""The host's settings, from the environment or `.env`."""

import ipaddress
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    Field,
    IPvAnyAddress,
    PlainValidator,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from data.engines import Address, PostgresAddress, data_folder, parse_address
from data.errors import StoreError

DEFAULT_WEB_PORT = 8617
PORTAL = "https://discord.com/developers/applications"


class SetupError(Exception):
    """The bot cannot start until the host mends something; the message says what."""


def _default_database() -> Path:
    return data_folder() / "freecell.db"


def _default_sdk() -> Path:
    """Where npm puts it: beside the source if that is run in place, or else in this folder."""
    package = Path("node_modules/@discord/embedded-app-sdk")
    beside_source = Path(__file__).parents[1] / package
    return beside_source if beside_source.is_dir() else package


def _database_address(given: str | Address) -> Address:
    try:
        return given if isinstance(given, PostgresAddress) else parse_address(str(given))
    except StoreError as error:
        raise ValueError(str(error)) from None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FREECELL_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    client_secret: SecretStr | None = Field(default=None, validation_alias="DISCORD_CLIENT_SECRET")
    activity_sdk: Path = Field(default_factory=_default_sdk)
    activity_for: Literal["team", "everyone"] = "team"
    # The Docker image sets it.
    in_container: bool = False
    db: Annotated[Address, NoDecode, PlainValidator(_database_address)] = Field(
        default_factory=_default_database
    )
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: IPvAnyAddress = ipaddress.IPv4Address("127.0.0.1")
    contact: str | None = Field(default=None, max_length=200)
    web_url: str | None = None
    web_port: int | None = Field(default=None, ge=1, le=65535)
    web_host: IPvAnyAddress = ipaddress.IPv4Address("127.0.0.1")
    # A stand-in for Discord, in tests.
    api_url: str | None = None
    gateway_url: str | None = None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return ids.strip("[]").replace(",", " ").split() if isinstance(ids, str) else ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper(cls, level: str) -> str:
        return level.upper()

    @field_validator("activity_for", mode="before")
    @classmethod
    def _lower(cls, who: str) -> str:
        return who.strip().lower()

    @field_validator("api_url", "gateway_url")
    @classmethod
    def _on_loopback(cls, url: str | None) -> str | None:
        host = urlsplit(url).hostname if url else "localhost"
        if host != "localhost" and not ipaddress.ip_address(host or "").is_loopback:
            raise ValueError("must be on loopback, since the token is sent there")
        return url

    @field_validator("web_url")
    @classmethod
    def _public_address(cls, given: str | None) -> str | None:
        """A bare name, as tunnels print it, means HTTPS."""
        if given is None:
            return None
        url = URL(given.strip() if "://" in given else f"https://{given.strip()}")
        on_loopback = url.host in {"localhost", "127.0.0.1", "::1"}
        if not url.host or url.scheme not in {"https", "http" if on_loopback else "https"}:
            raise ValueError("must begin with https://, since players' secrets are sent there")
        if url.user or url.query_string or url.fragment or " " in url.host:
            raise ValueError("must be a plain address, such as https://cards.example.org")
        return str(url).rstrip("/") + "/"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        ids, count = self.shard_ids, self.shard_count or 0
        if ids is not None and not (ids and len(set(ids) & set(range(count))) == len(ids)):
            raise ValueError(
                "FREECELL_SHARD_IDS must be different numbers, each below FREECELL_SHARD_COUNT"
            )
        if (self.api_url is None) != (self.gateway_url is None):
            raise ValueError("FREECELL_API_URL and FREECELL_GATEWAY_URL must be set together")
        if self.web_port and not self.web_url:
            raise ValueError("FREECELL_WEB_PORT needs FREECELL_WEB_URL, the table's public address")
        return self

    @property
    def table_port(self) -> int:
        """An address on loopback has no proxy in front of it, so it names the port itself."""
        url = URL(self.web_url or "")
        return self.web_port or (url.scheme == "http" and url.explicit_port) or DEFAULT_WEB_PORT

    def require_lasting_saves(self) -> None:
        """In a container, only what is on a mounted volume outlasts it."""
        if self.in_container and isinstance(self.db, Path):
            path = self.db.resolve()
            *inner, _root = [path, *path.parents]
            if not any(each.is_mount() for each in inner):
                raise SetupError(
                    f"The saves in {self.db} would be lost with this container. "
                    f"Add this to docker run: -v freecell:{path.parent}"
                )

    def required_token(self) -> str:
        token = self.token.get_secret_value().strip() if self.token else ""
        if not token:
            raise SetupError(
                "DISCORD_TOKEN is not set. Run freecell-bot setup in a terminal. Or create a bot "
                f"at {PORTAL}, copy its token from the Bot page, and put DISCORD_TOKEN=... in a "
                "file named .env.\n"
                "To try it without a token: freecell-bot demo, or freecell-bot play"
            )
        if not token.isascii() or not token.isprintable():
            raise SetupError("DISCORD_TOKEN has characters that no token has. Copy it again.")
        return token


def load_settings(trying: Mapping[str, Any] | None = None) -> Settings:
    """`trying` has values, by field or alias, to use in place of those that are set."""
    try:
        return Settings(**trying or {})
    except ValidationError as error:
        # Without the inputs, which pydantic would quote and which may hold a secret.
        problems = [
            "".join(f"FREECELL_{str(name).upper()}: " for name in problem["loc"][:1])
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        ]
        raise SetupError(
            f"A setting is wrong. {'; '.join(problems).rstrip('.')}. "
            f"Mend it in {Path('.env').resolve()}, or in the environment."
        ) from None
    except (OSError, UnicodeError) as error:
        reason = type(error).__name__
        raise SetupError(f"Cannot read .env ({reason}). Save it as readable UTF-8 text.") from None
