"""A page, driven as browser-use drives one: by snapshots, boxes and mouse events over a flat session."""

import asyncio
import json
from contextlib import asynccontextmanager

from cdp_use.client import CDPClient
from workflow import SITE, WS_URL, until


class Tab:
    def __init__(self, client, context, target, session):
        self.client, self.context, self.target, self.session = client, context, target, session

    @classmethod
    async def attach(cls, client, context, target):
        attached = await client.send.Target.attachToTarget({"targetId": target, "flatten": True})
        tab = cls(client, context, target, attached["sessionId"])
        for domain in ("Page", "DOM", "Runtime"):
            await tab.send(f"{domain}.enable")
        return tab

    async def send(self, method, **params):
        return await self.client.send_raw(method, params, self.session)

    def events(self, name):
        """A queue of the event's parameters. The client has one handler for each name, so the last call wins."""
        queue = asyncio.Queue()
        domain, event = name.split(".")
        getattr(getattr(self.client.register, domain), event)(lambda params, session: queue.put_nowait(params))
        return queue

    async def loading(self, action):
        loads = self.events("Page.loadEventFired")
        result = await action
        await loads.get()
        return result

    async def go(self, path):
        return await self.loading(self.send("Page.navigate", url=SITE + path))

    async def value(self, expression, **more):
        reply = await self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True, **more)
        return reply["result"].get("value")

    async def text(self, selector="#result"):
        return await until(lambda: self.value(f"document.querySelector({json.dumps(selector)})?.textContent"))

    async def find(self, selector):
        root = (await self.send("DOM.getDocument"))["root"]
        found = await self.send("DOM.querySelector", nodeId=root["nodeId"], selector=selector)
        return (await self.send("DOM.describeNode", nodeId=found["nodeId"]))["node"]["backendNodeId"]

    async def hover(self, node):
        node = await self.find(node) if isinstance(node, str) else node
        await self.send("DOM.scrollIntoViewIfNeeded", backendNodeId=node)
        quad = (await self.send("DOM.getContentQuads", backendNodeId=node))["quads"][0]
        point = {"x": (quad[0] + quad[4]) / 2, "y": (quad[1] + quad[5]) / 2}
        await self.send("Input.dispatchMouseEvent", type="mouseMoved", **point)
        return point

    async def click(self, node):
        point = await self.hover(node)
        for kind in ("mousePressed", "mouseReleased"):
            await self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    async def type(self, selector, text):
        await self.send("DOM.focus", backendNodeId=await self.find(selector))
        for letter in text:
            await self.send("Input.dispatchKeyEvent", type="keyDown", key=letter, text=letter)
            await self.send("Input.dispatchKeyEvent", type="keyUp", key=letter)


@asynccontextmanager
async def new_tab(path):
    async with CDPClient(WS_URL) as client:
        context = (await client.send.Target.createBrowserContext({"disposeOnDetach": True}))["browserContextId"]
        created = await client.send.Target.createTarget({"url": "about:blank", "browserContextId": context})
        tab = await Tab.attach(client, context, created["targetId"])
        await tab.send("Emulation.setDeviceMetricsOverride", width=1000, height=800, deviceScaleFactor=1, mobile=False)
        await tab.go(path or "/index.html")
        yield tab
