"""The programs that python.test.js runs: `programs.py NAME INPUT`, with INPUT in JSON."""

import asyncio
import json
import os
import pickle
import re
import sys
import threading
import unittest

import skiff
import skiff.aio

check = unittest.TestCase()


def snake_case(name):
    return re.sub("[A-Z]", lambda found: "_" + found[0].lower(), name)


def call(browser, tool, positionals, options):
    return getattr(browser, snake_case(tool))(*positionals, **{snake_case(key): options[key] for key in options})


def assert_no_children():
    with check.assertRaises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)


def stalling_script(url):
    return f"await new Page().goto({json.dumps(url)}, {{ timeout: 600000 }})"


def tour(steps, env):
    with skiff.start(env=env, cookie_jar="jar.json") as browser:
        tools = [tool["name"] for tool in browser.list_tools()]
        texts = [call(browser, *step[:3]).text for step in steps]
    assert_no_children()
    check.assertRaisesRegex(skiff.SkiffError, "has been closed", browser.get_url)
    return {"tools": tools, "texts": texts}


async def async_tour(steps, env):
    async with skiff.aio.start(env=env, cookie_jar="jar.json") as browser:
        tools = [tool["name"] for tool in await browser.list_tools()]
        texts = [(await call(browser, *step[:3])).text for step in steps]
    assert_no_children()
    return {"tools": tools, "texts": texts}


def results(url):
    with skiff.start(http_header=["A: 1", "B: -2"], obey_robots=False, viewport="300x200") as browser:
        check.assertEqual(browser.goto(url).page, skiff.PageState(url, "Ferry", 200))
        check.assertEqual(browser.links().json()[0]["text"], "Next")
        check.assertEqual(int.from_bytes(browser.screenshot().image[16:20], "big"), 300)
        with check.assertRaises(skiff.ToolError) as caught:
            browser.node_details(9999)
        check.assertEqual(caught.exception.kind, "NodeNotFound")
        check.assertRaisesRegex(skiff.SkiffError, "Unknown tool: fly", browser.call, "fly")
        with browser.session() as other, browser.session("kept"):
            check.assertEqual(other.get_cookies(all=True).text, "No cookies.")
        return sorted(session["id"] for session in browser.session_list().json())


def refusals(closed_url):
    check.assertRaisesRegex(skiff.SkiffError, "'steam' is not one of", skiff.start, engine="steam")
    check.assertRaisesRegex(skiff.SkiffError, "unknown flag --no-such", skiff.serve, no_such=1)
    check.assertRaisesRegex(skiff.SkiffError, "cannot reach Skiff at 127", skiff.connect, closed_url)
    check.assertRaisesRegex(skiff.SkiffError, "is not an address", skiff.connect, "localhost:80")
    with skiff.serve() as server:
        address = server.endpoint.replace("ws:", "http:").split("?")[0]
        check.assertRaisesRegex(skiff.SkiffError, "HTTP 401", skiff.connect, address)
    assert_no_children()
    os.environ["SKIFF_BINARY"] = "./absent"
    check.assertRaisesRegex(FileNotFoundError, "SKIFF_BINARY is ./absent", skiff.start)


async def scripts(source):
    with check.assertRaisesRegex(skiff.ScriptError, "sunk") as caught:
        skiff.run_script("console.log(1); throw new Error('sunk')")
    check.assertEqual(pickle.loads(pickle.dumps(caught.exception)).stdout, "1\n")
    outputs = [skiff.run_script(source), await skiff.aio.run_script(source)]
    assert_no_children()
    return [output.json() for output in outputs]


async def endpoints():
    with skiff.serve() as one:
        async with skiff.aio.serve() as other:
            print(json.dumps([one.endpoint, other.endpoint]), flush=True)
            await asyncio.to_thread(sys.stdin.read)
    assert_no_children()


async def cancel(stalled_url, url, session_count):
    async with skiff.aio.start(http_timeout=0, http_max_host_open=100) as browser:
        sessions = [browser] + [await browser.session() for _ in range(session_count - 1)]
        tasks = [asyncio.create_task(session.goto(stalled_url, timeout=600_000)) for session in sessions]
        tasks.append(asyncio.create_task(skiff.aio.run_script(stalling_script(stalled_url), http_timeout=0)))
        await asyncio.to_thread(sys.stdin.read)
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            check.assertIsInstance(outcome, asyncio.CancelledError)
        title = (await browser.goto(url)).page.title
    assert_no_children()
    return title


def abandon(url):
    def in_background(work):
        def quietly():
            with check.assertRaises(skiff.SkiffError):
                work()

        threading.Thread(target=quietly, daemon=True).start()

    # A Skiff outlives the thread that started it.
    starter = threading.Thread(target=skiff.serve)
    starter.start()
    starter.join()
    in_background(lambda: skiff.start(http_timeout=0).goto(url, timeout=600_000))
    in_background(lambda: skiff.run_script(stalling_script(url), http_timeout=0))
    sys.stdin.read()


answer = globals()[sys.argv[1]](*json.loads(sys.argv[2]))
print(json.dumps(asyncio.run(answer) if asyncio.iscoroutine(answer) else answer))
