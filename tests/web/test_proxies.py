"""The table over TLS, behind the real Caddy and nginx, set up as they are shipped or documented."""

import asyncio
import json
import re
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from bot.config import Settings
from bot.hosting.table_check import fault_of_table
from tests import extras
from tests.loopback.process import ROOT
from tests.web.driving import PHONE, Table, chromium_options, free_port, link_for, winning_steps

pytestmark = pytest.mark.asyncio(loop_scope="session")

MANUAL = (ROOT / "docs/hosts/table.md").read_text("utf-8")
# All that differs from a real host: loopback, no ports below 1024, and nothing is installed.
AROUND_CADDYFILE = """{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    skip_install_trust
}}
import {shipped}
"""
AROUND_NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {temporary} {documented} }}"""


@asynccontextmanager
async def listening(port, *command, **options):
    process = await asyncio.create_subprocess_exec(*command, **options)
    try:
        async with asyncio.timeout(30):
            while process.returncode is None:
                with suppress(OSError):
                    (await asyncio.open_connection("127.0.0.1", port))[1].close()
                    break
                await asyncio.sleep(0.05)
        assert process.returncode is None
        yield
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


@asynccontextmanager
async def caddy(folder, port, behind):
    """Yields the certificate to trust. For `localhost`, Caddy is its own authority."""
    (folder / "Caddyfile").write_text(AROUND_CADDYFILE.format(shipped=ROOT / "deploy/Caddyfile"))
    settings = {"FREECELL_DOMAIN": f"localhost:{port}", "FREECELL_BOT": f"127.0.0.1:{behind}"}
    settings |= dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(folder))
    async with listening(port, extras.program("caddy"), "run", cwd=folder, env=settings):
        async with asyncio.timeout(30):
            while not any(folder.rglob("localhost.json")):  # noqa: ASYNC110 - another process's file
                await asyncio.sleep(0.05)
        yield folder / "caddy/pki/authorities/local/root.crt"


@asynccontextmanager
async def nginx(folder, port, behind, *, name="localhost", change=lambda lines: lines):
    making = f"req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={name} -keyout privkey.pem"
    command = [extras.program("openssl"), *making.split(), "-out", "fullchain.pem"]
    command += ["-addext", f"subjectAltName=DNS:{name}"]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True, cwd=folder)
    lines = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for documented, here in {
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "cards.example.org": "localhost",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8617;": f":{behind};",
    }.items():
        lines = lines.replace(documented, here)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    settings = AROUND_NGINX.format(temporary=temporary, documented=change(lines))
    (folder / "nginx.conf").write_text(settings)
    options = "-p", folder, "-c", "nginx.conf", "-e", "stderr"
    async with listening(port, extras.program("nginx"), *options):
        yield folder / "fullchain.pem"


@pytest_asyncio.fixture(loop_scope="session")
async def table():
    """In a browser that can reach `localhost` alone. The doctor checks the certificate."""
    rules = "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    options = chromium_options() | {
        "args": ["--disable-quic", rules, "--ignore-certificate-errors"]
    }
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**options)
        opened = Table(await browser.new_page(reduced_motion="reduce", **PHONE))
        yield opened
        await browser.close()
    assert opened.errors == []


@pytest.mark.parametrize("proxy", [caddy, nginx])
async def test_a_game_is_won_over_tls(host, ann, table, tmp_path, monkeypatch, proxy):
    port = free_port()
    await host.stop()
    await host.start(public=f"https://localhost:{port}/")
    async with proxy(tmp_path, port, host.port) as trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
        assert await fault_of_table(Settings(web_url=host.address, web_port=host.port)) is None
        game = (await ann.say("new halfcell 1")).game
        await table.open(await link_for(ann))
        await table.says("Available offline", "#offline")
        for position, move in winning_steps(game):
            await table.type(position, move)
        await table.says("Solved", "#ending")
        await table.saved()
    assert (await ann.stats())["won"] == 1


@pytest.mark.parametrize(
    ("trouble", "named"),
    [
        ({}, None),
        ({"name": "other.example"}, "bad certificate (Hostname mismatch"),
        ({"trusted": False}, "bad certificate (self"),
        ({"edit": (" ssl;", ";")}, "without HTTPS"),
        ({"ask": "elsewhere"}, "No answer"),
        ({"edit": ("proxy_set_header (Upgrade|Connection).*", "")}, "its WebSocket does not"),
        ({"edit": (r"\$host", "other.example")}, "another host name"),
        ({"edit": ("proxy_http", "proxy_set_header Origin x; proxy_http")}, "another host name"),
        (
            {"edit": ("proxy_pass.*", "return 301 https://www.localhost/;")},
            "'https://www.localhost/'",
        ),
        ({"edit": ("proxy_pass.*", "return 200 Welcome;")}, "another page"),
        ({"behind": "elsewhere"}, "HTTP 502"),
    ],
)
async def test_the_doctor_names_what_is_wrong(tmp_path, monkeypatch, trouble, named):
    """No bot is running, as during a set-up."""
    ports = {name: free_port() for name in ("proxy", "bot", "elsewhere")}
    old, new = trouble.get("edit", ("^", ""))
    options = {"name": trouble.get("name", "localhost"), "change": lambda x: re.sub(old, new, x)}
    behind, asked = ports[trouble.get("behind", "bot")], ports[trouble.get("ask", "proxy")]
    async with nginx(tmp_path, ports["proxy"], behind, **options) as certificate:
        if trouble.get("trusted", True):
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        fault = await fault_of_table(Settings(web_url=f"localhost:{asked}", web_port=ports["bot"]))
    assert named in fault if named else fault is None


async def test_compose_reads_its_file_and_asks_for_what_is_missing(tmp_path):
    async def config(settings):
        (tmp_path / ".env").write_text(settings)
        alone = extras.find_program("docker-compose")
        command = [alone] if alone else [extras.program("docker"), "compose"]
        command += ["--env-file", tmp_path / ".env"]
        command += ["-f", ROOT / "compose.yaml", "config", "--format", "json"]
        options = {"capture_output": True, "text": True, "env": {"HOME": str(tmp_path)}}
        return await asyncio.to_thread(subprocess.run, command, **options)

    assert "FREECELL_DOMAIN" in (await config("DISCORD_TOKEN=abc")).stderr
    assert "DISCORD_TOKEN" in (await config("FREECELL_DOMAIN=cards.example.org")).stderr
    given = (
        "DISCORD_TOKEN=abc\nFREECELL_DOMAIN=cards.example.org\nFREECELL_CONTACT=me\nFREECELL_DB=x"
    )
    services = json.loads((await config(given)).stdout)["services"]
    bot, proxy = services["bot"], services["caddy"]
    assert {name: value for name, value in bot["environment"].items() if value} == {
        "DISCORD_TOKEN": "abc",
        "FREECELL_CONTACT": "me",
        "FREECELL_WEB_URL": "https://cards.example.org",
        "FREECELL_WEB_HOST": "0.0.0.0",
    }
    assert [(each["type"], each["target"]) for each in bot["volumes"]] == [("volume", "/data")]
    assert "ports" not in bot
    assert proxy["environment"] == {
        "FREECELL_DOMAIN": "cards.example.org",
        "FREECELL_BOT": f"bot:{Settings().table_port}",
    }
    assert proxy["volumes"][0]["source"] == str(ROOT / "deploy/Caddyfile")
