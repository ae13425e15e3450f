"""The cards under real hands, and what each device can choose about them."""

import json
from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.lines import import_command
from tests.web.driving import DESKTOP, PHONE, link_for
from tests.web.test_touching import LONGEST, with_first_column

pytestmark = pytest.mark.asyncio(loop_scope="session")


def sized(width, height, like=PHONE):
    return like | {"viewport": {"width": width, "height": height}}


@pytest.fixture
def sit_with(ann, new_table):
    async def sit_with(device=PHONE, script="", options=None, **choices):
        table = await new_table(device, **options or {})
        made = json.dumps(json.dumps(choices))
        await table.page.add_init_script(f'localStorage["freecell-choices"] ??= {made}; {script}')
        await table.open(await link_for(ann))
        return table

    return sit_with


async def touches(table):
    browser = await table.page.context.new_cdp_session(table.page)

    async def touch(kind, **fingers):
        points = [{"x": x, "y": y, "id": len(name)} for name, (x, y) in fingers.items()]
        await browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    return touch


async def moved(table, ann):
    await table.saved()
    return [str(card) for card in (await ann.say("board")).game.position.cells if card]


async def test_a_slow_double_click_moves_one_card(ann, sit_with):
    await ann.say("new 1")
    table = await sit_with(DESKTOP)
    box = await table.card("6S").bounding_box()
    await table.page.mouse.move(box["x"] + 20, box["y"] + 20)
    browser = await table.page.context.new_cdp_session(table.page)
    start = await table.page.evaluate("Date.now() / 1000")
    for after in (0, 0.35):
        for kind in ("mousePressed", "mouseReleased"):
            place = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
            event = place | {"type": kind, "timestamp": start + after}
            await browser.send("Input.dispatchMouseEvent", event)
    assert await moved(table, ann) == ["6S"]


async def test_a_sliding_thumb_taps_and_a_resting_one_does_nothing(ann, sit_with):
    await ann.say("new 1")
    table = await sit_with()
    touch, (x, y) = await touches(table), await table.grip("6S")
    await touch("touchStart", thumb=(x, y))
    await touch("touchMove", thumb=(x, y + 16))
    await table.page.wait_for_timeout(400)
    await touch("touchEnd")
    thumb, finger = await table.grip("3D"), await table.grip("2H")
    await touch("touchStart", thumb=thumb)
    await touch("touchStart", thumb=thumb, finger=finger)
    await touch("touchEnd", finger=finger)
    await touch("touchEnd")
    await table.says("Move 2 ", "#progress")
    assert await moved(table, ann) == ["6S", "2H"]


async def test_a_card_and_then_its_place_and_holding_undo(ann, sit_with):
    await ann.say("new 617")
    table = await sit_with(tap="choose")
    for first, then in (("QH", table.place("c3")), ("4H", table.place("c2"))):
        await table.card(first).tap()
        await expect(table.card(first)).to_contain_class("chosen")
        await then.tap()
    assert await moved(table, ann) == ["4H", "QH"]
    await table.card("QH").tap()
    await table.place("3").locator(".card").last.tap()
    await table.says("Move 3 ", "#progress")
    touch, undo = await touches(table), await table.page.locator("#undo").bounding_box()
    await touch("touchStart", thumb=(undo["x"] + 20, undo["y"] + 20))
    await table.says("Move 0 ", "#progress")
    await touch("touchEnd")
    await expect(table.page.locator("#message")).to_be_empty()


async def test_keys_on_a_cyrillic_layout_a_hint_over_a_choice_and_the_columns_numbers(
    ann, sit_with
):
    await ann.say("new 1")
    table = await sit_with(DESKTOP)
    keys, label = table.page.keyboard, "(pile) => getComputedStyle(pile, '::before').content"
    assert await table.place("3").evaluate(label) == "none"
    await keys.type("1a")
    assert await table.place("3").evaluate(label) == '"3"'
    await table.page.dispatch_event(
        "body", "keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True}
    )
    await table.says("Move 0 ", "#progress")
    await table.card("6S").focus()
    await keys.press("Space")
    await keys.press("h")
    await table.says("💡")
    await keys.press("Enter")
    await table.saved()
    await table.says("Move 1 ", "#progress")
    await expect(table.place("1").locator('[data-card="6S"]')).to_have_count(1)


@pytest.mark.parametrize(
    ("device", "choices"),
    [
        (sized(360, 560), {}),
        (sized(360, 740), {"cells": "bottom", "side": "right"}),
        (sized(844, 390), {"side": "right", "deck": "classic"}),
        (sized(1440, 900, DESKTOP), {}),
    ],
)
async def test_no_column_runs_under_anything(ann, sit_with, device, choices):
    await ann.say(import_command(with_first_column(LONGEST)))
    table = await sit_with(device, **choices)
    await table.press("Hint")
    await expect(table.page.locator("#message p")).to_be_visible()
    await table.until(
        """[...document.querySelectorAll("[data-card]")].every((card) => {
            const { x, bottom, width } = card.getBoundingClientRect();
            const last = !card.nextElementSibling && card.firstChild.getBoundingClientRect();
            const foot = last ? last.bottom : bottom;
            return document.elementFromPoint(x + width / 2, foot - 3) === card;
        })"""
    )
    cell, home, column = [await table.place(each).bounding_box() for each in ("c1", "f", "1")]
    assert (cell["y"] > column["y"] + 99) == (choices.get("cells") == "bottom")
    assert (cell["x"] > max(home["x"] - 1, column["x"])) == (choices.get("side") == "right")


async def test_a_phone_has_tall_plain_cards_and_a_desktop_classic_ones(ann, sit_with):
    await ann.say("new 1")
    phone, desk = await sit_with(sized(360, 740)), await sit_with(sized(1440, 900, DESKTOP))
    tops = [
        (await each.bounding_box())["y"] for each in await phone.place("1").locator(".card").all()
    ]
    assert min(lower - upper for upper, lower in pairwise(tops)) >= 40
    await expect(phone.page.locator("#board .classic")).to_have_count(0)
    for card, pips in (("AS", 1), ("7H", 7), ("TC", 10), ("QD", 2)):
        # There is one more in each of two corners.
        await expect(desk.card(card).locator("use")).to_have_count(pips + 2)


async def test_a_halfcell_foundation_names_the_card_that_it_wants(ann, sit_with):
    await ann.say("new halfcell 3")
    table = await sit_with()
    labels = await table.page.locator('[data-place="f"]').evaluate_all(
        "(piles) => piles.map((pile) => pile.dataset.label.replaceAll('\\ufe0e', ''))"
    )
    assert labels == ["→2♣♠", "→A♣♠"]


async def test_forced_colours_keep_the_suits_and_a_tiny_window_its_controls(ann, sit_with):
    await ann.say("new 1")
    table = await sit_with(sized(640, 260, DESKTOP), options={"forced_colors": "active"})
    await expect(table.card("2H").locator(".face")).to_have_css("color", "rgb(213, 24, 46)")
    await expect(table.card("2H")).to_have_css("touch-action", "pinch-zoom")
    for control in ("#undo", "#menu"):
        await expect(table.page.locator(control)).to_be_in_viewport(ratio=1)
    await ann.win()
    await table.press("New deal", "#ending")
    await table.says("Move 0", "#progress")


async def test_the_clock_runs_only_while_the_cards_show(ann, new_table):
    await ann.say("new 1")
    table = await new_table(PHONE)
    await table.page.clock.install()
    await table.open(await link_for(ann))
    await table.page.clock.fast_forward(120_000)
    await table.says("2:0", "[data-clock]")
    await table.menu("Stats")
    await table.page.clock.fast_forward(120_000)
    await table.to_the_cards()
    await table.page.clock.fast_forward(60_000)
    await table.says("3:0", "[data-clock]")


async def test_sound_and_vibration_and_a_mute_that_is_remembered(ann, sit_with):
    await ann.say("new 1")
    table = await sit_with(
        script="""window.heard = { notes: 0, buzzes: 0 };
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (at) { heard.notes++; start.call(this, at); };
        navigator.vibrate = () => heard.buzzes++;"""
    )
    await table.page.locator("#title").tap()
    await table.card("6S").tap()
    await table.until("heard.notes === 1 && heard.buzzes === 1")
    await table.page.locator("#sound").tap()
    await table.card("3D").tap()
    await table.until("heard.notes === 1 && heard.buzzes === 2")
    await table.page.reload()
    await expect(table.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
