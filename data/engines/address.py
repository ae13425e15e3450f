"""Where the database is: a file, or a PostgreSQL address as hosting services give them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_data_path

from data.errors import StoreError

_FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
# The password runs to the last @, so that it may hold a bare @, # or /, which asyncpg misreads.
# yarl refuses such a password, and also a list of hosts.
# The hosts and the database are printed, so they must not match a misplaced password, as in
# `//USER:PASSWORD/DATABASE` or `/DATABASE&password=PASSWORD`.
_POSTGRES = re.compile(
    r"""postgres(?:ql)?(?:\+\w+)?://
    (?:(?P<user>[^:/?]*)(?::(?P<password>[^?]*))?@)?
    (?P<hosts>(?:[\w.%,-] | \[[\w:.%]+\] | :[0-9]{1,5}(?![^,/?]))*)
    (?:/(?![^?]*password=)(?P<dbname>[^/?@]*))?
    (?:\?(?P<query>[^@]*))?""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_A_FILE = re.compile(r"://|^postgres(ql)?:|\b(password|dbname|host)\s*=", re.IGNORECASE)
_SSL_SPELLINGS = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}


@dataclass(frozen=True, repr=False)
class PostgresAddress:
    """The hosts as they were written, and all else as libpq's parameters, for asyncpg to check.

    Of the parameters it prints only `user` and `dbname`, since others may hold a password.
    """

    hosts: str
    parameters: Mapping[str, str]

    def __repr__(self) -> str:
        user, database = self.parameters.get("user"), self.parameters.get("dbname", "")
        return f"postgresql://{f'{user}@' if user else ''}{self.hosts}/{database}"


Address = Path | PostgresAddress


def parse_address(text: str) -> Address:
    """The StoreError for a wrong address never quotes it, since it may hold a password."""
    if not _NOT_A_FILE.search(text):
        if re.search(r"[\x00-\x1f]", text):
            raise StoreError(
                "The database's path holds a control character. Between double quotes, .env reads "
                r"\n or \f in a Windows path as one, so leave the quotes out."
            )
        try:
            return Path(text).expanduser()
        except RuntimeError:
            raise StoreError(f"There is no home folder for {text}.") from None
    found = _POSTGRES.fullmatch(text.strip())
    if not found or _has_impossible_port(found["hosts"]):
        raise StoreError(
            f"A database is a file's path, or an address of the form {_FORM}. "
            "In a password or a parameter, write ? as %3F, @ as %40 and % as %25."
        )
    # A parameter overrides the same thing earlier in the address, as it does in libpq. Given
    # both, asyncpg would take the earlier one, and so might open a different database.
    earlier = {name: unquote(found[name]) for name in ("user", "password", "dbname") if found[name]}
    return PostgresAddress(found["hosts"], earlier | _parameters(found["query"] or ""))


def require_driver() -> None:
    if find_spec("asyncpg") is None:
        raise StoreError(
            "PostgreSQL needs the extra `postgres`. In the bot's folder, run: "
            'pip install -c constraints.txt ".[postgres]"'
        )


def _has_impossible_port(hosts: str) -> bool:
    """asyncpg does not check the range, and a port that is too high wraps round to another."""
    return any(not 0 < int(port) < 65536 for port in re.findall(r":([0-9]{1,5})(?:,|$)", hosts))


def _parameters(query: str) -> dict[str, str]:
    # Not `parse_qs`, which would turn a password's + into a space.
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    parameters = {unquote(name): unquote(value) for name, _, value in pairs}
    if mode := parameters.pop("sslmode", parameters.pop("ssl", "")).lower():
        parameters["sslmode"] = _SSL_SPELLINGS.get(mode, mode)
    return parameters


def data_folder() -> Path:
    return user_data_path("freecell-bot", appauthor=False)
