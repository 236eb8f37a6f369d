import asyncio
import base64
from contextlib import asynccontextmanager

from pydoll.browser import Chrome
from pydoll.constants import Key, ScrollPosition
from pydoll.exceptions import PydollException
from pydoll.protocol.fetch.types import AuthChallengeResponseType
from pydoll.protocol.network.types import ErrorReason
from workflow import PORT, SCRATCH, SITE, UPLOAD_FILE, WS_URL, run_all, until, workflow

browser = Chrome()


async def failure(action):
    try:
        await action
    except PydollException as error:
        return type(error).__name__
    return "no error"


async def value(tab, script):
    reply = await tab.execute_script(script, return_by_value=True, await_promise=True)
    return reply.get("result", {}).get("result", {}).get("value")


async def text(scope, selector):
    return await (await scope.query(selector, timeout=10)).text


async def click(scope, selector):
    await (await scope.query(selector, timeout=10)).click(hold_time=0)


async def settled(tab, selector="#result"):
    return await until(lambda: value(tab, f"document.querySelector('{selector}')?.textContent"))


async def arrive(tab, title):
    await until(lambda: value(tab, f"document.title === '{title}' && document.readyState === 'complete'"))


@workflow("tabs, contexts and reconnecting", "/second.html")
async def tabs(tab):
    second = Chrome()
    await second.connect(WS_URL)
    titles = sorted([await each.title for each in await second.get_opened_tabs()])
    await second.close()
    return [titles, await tab.title, len(await browser.get_browser_contexts())]


@workflow("redirects, slow and failing loads, and reload")
async def loads(tab):
    await tab.go_to(f"{SITE}/redirect?to=/second.html")
    await tab.refresh()
    seen = [await tab.current_url, await text(tab, "#visits")]
    await tab.go_to(f"{SITE}/slow?ms=50&type=text/html&chunk=<p>Half&body=way")
    return [*seen, await text(tab, "p"), await failure(tab.go_to(f"{SITE}/broken"))]


@workflow("finding and reading", "/index.html")
async def finding(tab):
    ships = await tab.find(tag_name="li", find_all=True)
    link = await tab.find(text="Second page")
    seen = [[await ship.text for ship in ships], ships[1].get_attribute("data-tons"), await text(tab, "//h1")]
    seen += [await link.is_visible(), (await ships[0].get_parent_element()).id, await link.inner_html]
    await click(tab, "#push")
    return [*seen, await tab.current_url, "<li data-tons" in await tab.page_source]


@workflow("shadow trees and frames")
async def frames(_):
    # It can look into frames only if it was given the port.
    tab = await Chrome(connection_port=PORT).new_tab(f"{SITE}/elements.html")
    shadow = await (await tab.find(id="host")).get_shadow_root()
    await click(shadow, "#shadow-button")
    seen = [await text(shadow, ".inside"), await settled(tab)]
    outer = await tab.find(id="outer")
    for frame in (await outer.find(id="inner"), await tab.find(id="cross")):
        await click(frame, "#press")
        seen.append(await text(frame, "#label"))
    return seen


@workflow("clicking, scrolling and keys", "/pointer.html")
async def pointer(tab):
    await click(tab, "#button")
    await (await tab.find(id="keys")).type_text("abc")
    await tab.keyboard.press(Key.BACKSPACE)
    is_on_top = await (await tab.find(id="covered")).is_on_top()
    await tab.scroll.by(ScrollPosition.DOWN, 300, smooth=False)
    scrolled = await value(tab, "scrollY")
    await click(tab, "#far")
    return [is_on_top, scrolled, await value(tab, "keys.value"), await settled(tab)]


@workflow("form controls", "/form.html")
async def form(tab):
    await (await tab.find(id="name")).type_text("Ada")
    await (await tab.find(id="port")).clear()
    await (await tab.find(id="notes")).insert_text("Åse")
    for selector in ("#meals", "#cabin", "option[value=maud]", "#submit"):
        await click(tab, selector)
    await arrive(tab, "Submitted")
    return await settled(tab)


@workflow("waiting and timing out", "/dynamic.html")
async def waiting(tab):
    await click(tab, "#start")
    late = await tab.find(id="late", timeout=10)
    await late.wait_until(is_visible=True, timeout=10)
    return [await late.text, await failure(tab.find(id="never", timeout=1))]


@workflow("a signed-in session, saved and restored", "/account")
async def session(tab):
    await (await tab.find(id="user")).insert_text("nansen")
    await (await tab.find(id="password")).insert_text("secret")
    await click(tab, "#submit")
    await arrive(tab, "Account")
    [context] = await browser.get_browser_contexts()
    cookies = await browser.get_cookies(context)
    async with new_tab("/index.html") as other:
        [fresh] = set(await browser.get_browser_contexts()) - {context}
        await browser.set_cookies(cookies, fresh)
        await other.go_to(f"{SITE}/account")
        return [await text(tab, "#user"), await text(other, "#user")]


@workflow("scripts, the console and errors", "/scripts.html")
async def scripts(tab):
    events = asyncio.Queue()
    await tab.enable_runtime_events()
    for name in ("Runtime.consoleAPICalled", "Runtime.exceptionThrown"):
        await tab.on(name, lambda event: events.put_nowait(event["params"]))
    await click(tab, "#log")
    await click(tab, "#throw")
    logged, warned, thrown = [await events.get() for _ in range(3)]
    own = await (await tab.find(id="log")).execute_script("return this.id", return_by_value=True)
    seen = [logged["args"], warned["type"], thrown["exceptionDetails"]["exception"]["className"]]
    return [*seen, own["result"]["result"], await value(tab, "fleet")]


@workflow("dialogs and popups", "/dialogs.html")
async def dialogs(tab):
    await tab.enable_page_events()
    clicking = asyncio.create_task(click(tab, "#prompt"))
    await until(tab.has_dialog)
    message = await tab.get_dialog_message()
    await tab.handle_dialog(accept=True, prompt_text="Maud")
    await clicking
    await click(tab, "#popup")

    async def popups():
        return [each for each in await browser.get_targets() if each["title"] == "Popup" and each["type"] == "page"]

    popup = await browser.get_tab_by_target((await until(popups))[0])
    return [message, await settled(tab), await text(popup, "h1")]


@workflow("uploads and downloads", "/dialogs.html")
async def files(tab):
    async with tab.expect_file_chooser(UPLOAD_FILE):
        await click(tab, "#file")
        uploaded = await settled(tab)
    async with tab.expect_download(keep_file_at=SCRATCH, timeout=15) as download:
        await click(tab, "#download")
        return [uploaded, (await download.read_bytes()).decode()]


@workflow("observing, blocking, altering and mocking requests", "/network.html")
async def requests(tab):
    await tab.enable_network_events()
    await click(tab, "#load")
    await settled(tab)
    [request] = await until(lambda: tab.get_network_logs(filter="/api/"))
    seen = [await tab.get_network_response_body(request["params"]["requestId"])]
    seen.append((await tab.request.get(f"{SITE}/api/ships")).json())
    paused = asyncio.Queue()
    await tab.enable_fetch_events()
    await tab.on("Fetch.requestPaused", lambda event: paused.put_nowait(event["params"]["requestId"]))
    for answer in (
        lambda request_id: tab.fail_request(request_id, ErrorReason.FAILED),
        lambda request_id: tab.continue_request(request_id, headers=[{"name": "x-note", "value": "altered"}]),
        lambda request_id: tab.fulfill_request(request_id, 200, body=base64.b64encode(b"mocked").decode()),
    ):
        await value(tab, "result.textContent = ''")
        await click(tab, "#load")
        await answer(await paused.get())
        seen.append(await settled(tab))
    return seen


@workflow("authenticating")
async def authenticating(tab):
    async def proceed(event):
        await tab.continue_request(event["params"]["requestId"])

    async def sign_in(event):
        provide = AuthChallengeResponseType.PROVIDE_CREDENTIALS
        await tab.continue_with_auth(event["params"]["requestId"], provide, "nansen", "secret")

    await tab.enable_fetch_events(handle_auth=True)
    await tab.on("Fetch.requestPaused", proceed)
    await tab.on("Fetch.authRequired", sign_in)
    await tab.go_to(f"{SITE}/protected")
    return await text(tab, "body")


@workflow("a screenshot, a PDF and a saved page", "/network.html")
async def pictures(tab):
    files = [await tab.take_screenshot(as_base64=True), await tab.print_to_pdf(as_base64=True)]
    files.append(await (await tab.find(tag_name="h1")).take_screenshot(as_base64=True))
    await tab.save_bundle(SCRATCH / "page.zip")
    return [[file[:4] for file in files], b"flag" in (SCRATCH / "page.zip").read_bytes()]


@asynccontextmanager
async def new_tab(path):
    context = await browser.create_browser_context()
    try:
        tab = await browser.new_tab(browser_context_id=context)
        if path:
            await tab.go_to(SITE + path)
        yield tab
    finally:
        await browser.delete_browser_context(context)


async def main():
    await browser.connect(WS_URL)
    await run_all(new_tab)
    await browser.close()


asyncio.run(main())
