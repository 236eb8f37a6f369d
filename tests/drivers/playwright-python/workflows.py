import asyncio
import re
from contextlib import asynccontextmanager

from playwright.async_api import Error, async_playwright, expect
from workflow import HTTP_URL, SITE, UPLOAD_FILE, png_size, run_all, workflow


async def failure(action):
    try:
        await action
    except Error as error:
        found = re.search(r"net::\w+", error.message)
        return found[0] if found else type(error).__name__
    return "no error"


def settled(page, selector="#result"):
    return page.locator(selector).filter(has_text=re.compile(".")).text_content()


@workflow("tabs, contexts and reconnecting")
async def tabs(page):
    chromium = page.context.browser.browser_type
    first = await chromium.connect_over_cdp(HTTP_URL)
    kept, closed = [await first.contexts[0].new_page() for _ in range(2)]
    await kept.goto(f"{SITE}/second.html")
    await closed.close()
    await first.close()
    second = await chromium.connect_over_cdp(HTTP_URL)
    [found] = [each for each in second.contexts[0].pages if each.url.endswith("/second.html")]
    seen = [closed.is_closed(), await found.title()]
    await found.close()
    await second.close()
    return seen


@workflow("redirects, slow and failing loads")
async def loads(page):
    response = await page.goto("/redirect?to=/index.html")
    seen = [page.url, response.status, response.request.redirected_from.url]
    await page.goto("/slow?ms=50&type=text/html&chunk=<p>Half&body=way", wait_until="networkidle")
    seen += [await page.text_content("p"), await failure(page.goto("/broken"))]
    other = await page.context.new_page()
    return [*seen, await failure(other.goto("/stall", timeout=200))]


@workflow("reload, history and same-document changes", "/index.html")
async def history(page):
    await page.click("#next")
    await page.wait_for_url("**/second.html")
    await page.reload()
    seen = [await page.text_content("#visits")]
    await page.go_back()
    await page.click("#push")
    await page.wait_for_url(re.compile("view=map"))
    await page.go_back()
    await page.go_forward()
    return [*seen, page.url, await page.get_by_role("listitem").all_inner_texts()]


@workflow("shadow trees and frames", "/elements.html")
async def frames(page):
    await page.click("#shadow-button")
    seen = [await page.text_content(".inside"), await page.text_content("#result")]
    for frame in (page.frame_locator("#outer").frame_locator("#inner"), page.frame_locator("#cross")):
        await frame.locator("#press").click()
        seen.append(await frame.locator("#label").text_content())
    await page.click("#swap")
    await expect(page.frame_locator("#changing").locator("#label")).to_have_text("second")
    return [*seen, sorted(frame.name for frame in page.frames)]


@workflow("clicking, hovering, scrolling and keys", "/pointer.html")
async def pointer(page):
    await page.click("#button")
    await page.dblclick("#double")
    await page.locator("#keys").press_sequentially("ab")
    await page.keyboard.press("Backspace")
    covered = await failure(page.click("#covered", timeout=300))
    await page.hover("#menu")
    await page.click("#menu-item")
    await page.click("#far")
    return [covered, await page.input_value("#keys"), await page.text_content("#result")]


@workflow("form controls", "/form.html")
async def form(page):
    values = {"Name": "Åse", "Notes": "two\nlines", "Guests": "3", "Day": "2030-05-17", "Speed": "8"}
    for label, value in values.items():
        await page.get_by_label(label).fill(value)
    await page.check("#meals")
    await page.get_by_label("Cabin").check()
    await page.select_option("#ship", label="Maud")
    await page.select_option("#extras", ["bike", "car"])
    await expect(page.locator("#locked")).to_be_disabled()
    await page.click("#submit")
    return await settled(page)


@workflow("waiting and timing out", "/dynamic.html")
async def waiting(page):
    await page.click("#start")
    await expect(page.locator("#late")).to_be_visible()
    await expect(page.locator("#status")).to_have_text("ready")
    await expect(page.locator("#spinner")).to_have_count(0)
    return [await failure(page.wait_for_selector("#never", timeout=100)), await page.inner_text("body")]


@workflow("a signed-in session, saved and restored", "/account")
async def session(page):
    await page.fill("#user", "nansen")
    await page.fill("#password", "secret")
    await page.click("#submit")
    await page.click("#orders")
    await settled(page, "#theme")
    state = await page.context.storage_state()
    restored = await page.context.browser.new_page(storage_state=state)
    await restored.goto(f"{SITE}/account/orders")
    seen = [state, await restored.inner_text("body")]
    await restored.close()
    return seen


@workflow("scripts, handles, the console and errors")
async def scripts(page):
    messages = []
    page.on("console", lambda message: messages.append([message.type, message.text, message.location["url"]]))
    await page.add_init_script("window.early = document.readyState")
    await page.expose_function("exposed", lambda a, b: a + b)
    await page.goto("/scripts.html")
    await page.click("#call")
    await page.click("#log")
    async with page.expect_event("pageerror") as thrown:
        await page.click("#throw")
    fleet = await page.evaluate_handle("fleet")
    seen = [await settled(page), await page.evaluate("early"), messages, (await thrown.value).message]
    return [*seen, list(await fleet.get_properties()), await fleet.json_value()]


@workflow("dialogs and popups", "/dialogs.html")
async def dialogs(page):
    seen = []
    page.on("dialog", lambda dialog: dialog.dismiss() if dialog.type == "confirm" else dialog.accept("Maud"))
    for button in ("#alert", "#confirm", "#prompt"):
        await page.click(button)
        seen.append(await page.text_content("#result"))
    async with page.expect_popup() as opened:
        await page.click("#popup")
    popup = await opened.value
    await popup.click("#reply")
    await expect(page.locator("#result")).to_have_text("from the popup")
    return [*seen, await popup.title()]


@workflow("uploads and downloads", "/dialogs.html")
async def files(page):
    async with page.expect_file_chooser() as chooser:
        await page.click("#file")
    await (await chooser.value).set_files(UPLOAD_FILE)
    uploaded = await settled(page)
    async with page.expect_download() as started:
        await page.click("#download")
    download = await started.value
    return [uploaded, download.suggested_filename, (await download.path()).read_text()]


@workflow("observing, blocking, altering and mocking requests", extra_http_headers={"x-note": "set"})
async def requests(page):
    await page.goto("/network.html")
    async with page.expect_response("**/api/ships") as answered:
        await page.click("#load")
    seen = [await (await answered.value).json()]
    picture = "<svg xmlns='http://www.w3.org/2000/svg' width='7' height='7'/>"
    for handler in (
        lambda route: route.abort(),
        lambda route: route.continue_(headers={**route.request.headers, "x-note": "altered"}),
        lambda route: route.fulfill(content_type="image/svg+xml", body=picture),
    ):
        await page.goto("about:blank")
        await page.route(re.compile("flag|api"), handler)
        await page.goto("/network.html")
        await page.click("#load")
        seen.append([await settled(page, "#image-state"), await settled(page)])
    return seen


@workflow("authenticating", "/protected", http_credentials={"username": "nansen", "password": "secret"})
async def authenticating(page):
    return await page.inner_text("body")


@workflow("a phone", "/index.html", viewport={"width": 490, "height": 700}, is_mobile=True, has_touch=True)
async def phone(page):
    await page.tap("#next")
    await page.wait_for_url("**/second.html")
    return [await page.evaluate("[innerWidth, navigator.maxTouchPoints]"), png_size(await page.screenshot())]


@workflow("an accessibility snapshot, a screenshot and a PDF", "/login.html")
async def snapshots(page):
    snapshot = await page.locator("body").aria_snapshot()
    await page.get_by_role("button", name=re.search('button "(.*)"', snapshot)[1]).click()
    await page.wait_for_url("**/session")
    return [snapshot, await page.title(), png_size(await page.screenshot()), (await page.pdf())[:5].decode()]


async def main():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(HTTP_URL)

        @asynccontextmanager
        async def new_page(path, **options):
            async with await browser.new_context(base_url=SITE, **options) as context:
                context.set_default_timeout(15_000)
                page = await context.new_page()
                if path:
                    await page.goto(path)
                yield page

        await run_all(new_page)


asyncio.run(main())
