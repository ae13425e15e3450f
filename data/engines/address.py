"""Where the database is: a file, or a PostgreSQL address as hosting services give them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote

from data.errors import StoreError

_FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
# The password runs to the last @, so that it may hold a bare @, # or /.
_POSTGRES = re.compile(
    r"""postgres(?:ql)?(?:\+\w+)?://
    (?:(?P<user>[^:/?]*)(?::(?P<password>[^?]*))?@)?
    (?P<hosts>[^/?@]*) (?:/(?P<database>[^/?@]*))? (?:\?(?P<query>[^@]*))?""",
    re.IGNORECASE | re.VERBOSE,
)
_HOST = re.compile(r"(?:[\w.%-]*|\[[\w:.%]+\])(?::(?P<port>[0-9]{1,5}))?")
_NOT_A_FILE = re.compile(r"://|^postgres(ql)?:|\b(password|dbname|host)\s*=", re.IGNORECASE)
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_SPELLINGS = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}


@dataclass(frozen=True, repr=False)
class PostgresAddress:
    """Prints without its password or parameters."""

    hosts: str
    database: str = ""
    user: str = ""
    password: str = ""
    parameters: Mapping[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"postgresql://{self.user}{'@' if self.user else ''}{self.hosts}/{self.database}"


Address = Path | PostgresAddress


def parse_address(text: str) -> Address:
    """The StoreError for a wrong address never quotes it, since it may hold a password."""
    if not _NOT_A_FILE.search(text):
        try:
            return Path(text).expanduser()
        except RuntimeError:
            raise StoreError(f"There is no home folder for {text}.") from None
    found = _POSTGRES.fullmatch(text.strip())
    if not found or not all(_is_host(host) for host in found["hosts"].split(",")):
        raise StoreError(
            f"A database is a file's path, or an address of the form {_FORM}. "
            "In a password or a parameter, write ? as %3F, @ as %40 and % as %25."
        )
    parameters = _parameters(found["query"] or "")
    return PostgresAddress(
        hosts=found["hosts"],
        database=parameters.pop("dbname", unquote(found["database"] or "")),
        user=parameters.pop("user", unquote(found["user"] or "")),
        password=parameters.pop("password", unquote(found["password"] or "")),
        parameters=parameters,
    )


def require_driver() -> None:
    if find_spec("asyncpg") is None:
        raise StoreError(
            "PostgreSQL needs the extra `postgres`. In the bot's folder, run: "
            'pip install -c constraints.txt ".[postgres]"'
        )


def _is_host(text: str) -> bool:
    found = _HOST.fullmatch(text)
    return found is not None and 0 < int(found["port"] or 1) < 65536


def _parameters(query: str) -> dict[str, str]:
    # Not `parse_qs`, which would turn a password's + into a space.
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    parameters = {unquote(name): unquote(value) for name, _, value in pairs}
    if mode := parameters.pop("sslmode", parameters.pop("ssl", "")).lower():
        parameters["sslmode"] = _SSL_SPELLINGS.get(mode, mode)
        if parameters["sslmode"] not in _SSL_MODES:
            raise StoreError(f"The address's sslmode must be one of {', '.join(_SSL_MODES)}.")
    return parameters
