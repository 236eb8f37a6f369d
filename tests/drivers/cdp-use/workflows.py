import asyncio
import base64

from cdp_use.client import CDPClient
from tab import Tab, new_tab
from workflow import (
    SCRATCH,
    SITE,
    UPLOAD_FILE,
    WS_URL,
    png_size,
    run_all,
    until,
    workflow,
)


def nodes_in(node):
    yield node
    inner = [node["contentDocument"]] if "contentDocument" in node else []
    for child in node.get("shadowRoots", []) + inner + node.get("children", []):
        yield from nodes_in(child)


@workflow("tabs, contexts and reconnecting")
async def tabs(tab):
    async with CDPClient(WS_URL) as second:
        targets = (await second.send.Target.getTargets())["targetInfos"]
        again = await Tab.attach(second, tab.context, tab.target)
        seen = [[each["url"] for each in targets if each["targetId"] == tab.target], await again.value("document.title")]
    return [*seen, await tab.value("document.title"), await tab.client.send.Target.closeTarget({"targetId": tab.target})]


@workflow("redirects, failing loads, reload and history")
async def navigating(tab):
    await tab.go("/redirect?to=/second.html")
    await tab.loading(tab.send("Page.reload"))
    seen = [await tab.text("#visits")]
    history = await tab.send("Page.getNavigationHistory")
    await tab.loading(tab.send("Page.navigateToHistoryEntry", entryId=history["entries"][-2]["id"]))
    moves = tab.events("Page.navigatedWithinDocument")
    await tab.click("#push")
    return [*seen, (await moves.get())["url"], (await tab.go("/broken"))["errorText"]]


@workflow("a DOM snapshot with styles and boxes", "/pointer.html")
async def snapshot(tab):
    styles = ["display", "visibility", "opacity", "cursor", "position"]
    taken = await tab.send("DOMSnapshot.captureSnapshot", computedStyles=styles, includePaintOrder=True, includeDOMRects=True)
    strings, nodes, layout = taken["strings"], taken["documents"][0]["nodes"], taken["documents"][0]["layout"]
    return [
        [strings[nodes["nodeName"][index]], [strings[each] for each in values], box[2] > 0]
        for index, values, box in zip(layout["nodeIndex"], layout["styles"], layout["bounds"], strict=True)
        if strings[nodes["nodeName"][index]] in ("BUTTON", "INPUT", "H1")
    ]


@workflow("shadow trees and frames", "/elements.html")
async def frames(tab):
    root = (await tab.send("DOM.getDocument", depth=-1, pierce=True))["root"]
    buttons = [node for node in nodes_in(root) if node["nodeName"] == "BUTTON"]
    for button in buttons[:-1]:
        await tab.click(button["backendNodeId"])
    seen = [await tab.text()]
    children = (await tab.send("Page.getFrameTree"))["frameTree"]["childFrames"]
    for frame in sorted((child["frame"] for child in children), key=lambda each: each["name"]):
        world = await tab.send("Page.createIsolatedWorld", frameId=frame["id"])
        label = "document.querySelector('#label').textContent"
        seen.append([frame["name"], await tab.value(label, contextId=world["executionContextId"])])
    return seen


@workflow("clicking, hovering, scrolling and keys", "/pointer.html")
async def pointer(tab):
    await tab.click("#button")
    await tab.type("#keys", "ab")
    await tab.hover("#menu")
    await tab.click("#menu-item")
    await tab.click("#far")
    return [await tab.text(), await tab.value("[keys.value, scrollY > 2000]")]


@workflow("form controls", "/form.html")
async def form(tab):
    for selector, text in (("#name", "Ada"), ("#notes", "Note"), ("#guests", "3")):
        await tab.type(selector, text)
    for selector in ("#meals", "#cabin"):
        await tab.click(selector)
    await tab.loading(tab.click("#submit"))
    return await tab.text()


@workflow("waiting", "/dynamic.html")
async def waiting(tab):
    await tab.click("#start")
    await until(lambda: tab.value("!document.querySelector('#spinner')"))
    return [await tab.text("#late"), await tab.text("#status")]


@workflow("a signed-in session, saved and restored", "/account")
async def session(tab):
    await tab.type("#user", "nansen")
    await tab.type("#password", "secret")
    await tab.loading(tab.click("#submit"))
    cookies = (await tab.client.send.Storage.getCookies({"browserContextId": tab.context}))["cookies"]
    async with new_tab(None) as other:
        await other.client.send.Storage.setCookies({"cookies": cookies, "browserContextId": other.context})
        await other.go("/account")
        return [await tab.text("#user"), await other.text("#user")]


@workflow("scripts, handles, the console and errors", "/scripts.html")
async def scripts(tab):
    calls, errors = tab.events("Runtime.consoleAPICalled"), tab.events("Runtime.exceptionThrown")
    bound = tab.events("Runtime.bindingCalled")
    await tab.click("#log")
    await tab.click("#throw")
    await tab.send("Runtime.addBinding", name="tell")
    fleet = (await tab.send("Runtime.evaluate", expression="fleet"))["result"]["objectId"]
    await tab.send("Runtime.callFunctionOn", objectId=fleet, functionDeclaration="function () { tell(this.name) }")
    thrown = (await errors.get())["exceptionDetails"]["exception"]["description"]
    return [(await calls.get())["args"], thrown.splitlines()[0], (await bound.get())["payload"]]


@workflow("dialogs and popups", "/dialogs.html")
async def dialogs(tab):
    opened = tab.events("Page.javascriptDialogOpening")
    clicking = asyncio.create_task(tab.click("#prompt"))
    message = (await opened.get())["message"]
    await tab.send("Page.handleJavaScriptDialog", accept=True, promptText="Maud")
    await clicking
    seen = [message, await tab.text()]
    await tab.click("#popup")

    async def popups():
        targets = (await tab.client.send.Target.getTargets())["targetInfos"]
        return [each for each in targets if each.get("openerId") == tab.target and each["title"] == "Popup"]

    popup = await Tab.attach(tab.client, tab.context, (await until(popups))[0]["targetId"])
    return [*seen, await popup.text("h1")]


@workflow("uploads and downloads", "/dialogs.html")
async def files(tab):
    await tab.send("DOM.setFileInputFiles", files=[str(UPLOAD_FILE)], backendNodeId=await tab.find("#file"))
    uploaded = await tab.text()
    progress = tab.events("Browser.downloadProgress")
    await tab.client.send.Browser.setDownloadBehavior(
        {"behavior": "allow", "downloadPath": str(SCRATCH), "eventsEnabled": True, "browserContextId": tab.context}
    )
    await tab.click("#download")
    while (await progress.get())["state"] == "inProgress":
        pass
    return [uploaded, (SCRATCH / "report.csv").read_text()]


@workflow("observing, blocking and mocking requests", "/network.html")
async def requests(tab):
    await tab.send("Network.enable")
    await tab.send("Network.setExtraHTTPHeaders", headers={"x-note": "set"})
    finished, paused = tab.events("Network.loadingFinished"), tab.events("Fetch.requestPaused")
    await tab.click("#load")
    seen = [await tab.send("Network.getResponseBody", requestId=(await finished.get())["requestId"])]
    await tab.send("Fetch.enable", patterns=[{"urlPattern": "*/api/*"}])
    for method, params in (
        ("Fetch.failRequest", {"errorReason": "Failed"}),
        ("Fetch.fulfillRequest", {"responseCode": 200, "body": base64.b64encode(b"mocked").decode()}),
    ):
        await tab.value("result.textContent = ''")
        await tab.click("#load")
        await tab.send(method, requestId=(await paused.get())["requestId"], **params)
        seen.append(await tab.text())
    return seen


@workflow("authenticating")
async def authenticating(tab):
    paused, challenges = tab.events("Fetch.requestPaused"), tab.events("Fetch.authRequired")
    await tab.send("Fetch.enable", handleAuthRequests=True, patterns=[{"urlPattern": f"{SITE}/protected"}])
    loading = asyncio.create_task(tab.go("/protected"))
    await tab.send("Fetch.continueRequest", requestId=(await paused.get())["requestId"])
    answer = {"response": "ProvideCredentials", "username": "nansen", "password": "secret"}
    await tab.send("Fetch.continueWithAuth", requestId=(await challenges.get())["requestId"], authChallengeResponse=answer)
    await loading
    return await tab.text("body")


@workflow("an accessibility snapshot and a screenshot", "/login.html")
async def accessibility(tab):
    nodes = (await tab.send("Accessibility.getFullAXTree"))["nodes"]
    controls = [node for node in nodes if node.get("role", {}).get("value") in ("textbox", "button")]
    await tab.loading(tab.click(next(node for node in controls if node["role"]["value"] == "button")["backendDOMNodeId"]))
    picture = base64.b64decode((await tab.send("Page.captureScreenshot"))["data"])
    return [sorted(node["name"]["value"] for node in controls), await tab.text("h1"), png_size(picture)]


asyncio.run(run_all(new_tab))
