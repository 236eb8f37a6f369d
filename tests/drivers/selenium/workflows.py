"""Selenium's Remote, against chromedriver or Skiff. ../index.js has the contract."""

import base64
import json
import os
import struct
import traceback
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.support import expected_conditions as until
from selenium.webdriver.support.ui import Select, WebDriverWait

SITE = os.environ["DRIVER_SITE"]
# Skiff passes over another vendor's options.
CHROMIUM = {
    "args": [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--hide-scrollbars",
        "--disable-back-forward-cache",
        "--window-size=1920,1080",
    ]
}


def connect(**capabilities):
    options = ArgOptions()
    for name, value in {"goog:chromeOptions": CHROMIUM, **capabilities}.items():
        options.set_capability(name, value)
    return webdriver.Remote(os.environ["DRIVER_HTTP_URL"], options=options)


driver = connect()


def workflow(steps):
    name = steps.__name__.replace("_", " ")
    if os.environ.get("DRIVER_ONLY", "") not in name:
        return
    try:
        outcome = {"result": steps()}
    except (WebDriverException, AssertionError):
        outcome = {"error": traceback.format_exc()}
    print(json.dumps({"workflow": name, **outcome}), flush=True)


def visit(path):
    driver.get(SITE + path)


def show(markup):
    visit("/index.html")
    driver.execute_script("document.body.innerHTML = arguments[0]", markup)


def one(selector):
    return driver.find_element(By.CSS_SELECTOR, selector)


def wait(condition, seconds=20):
    return WebDriverWait(driver, seconds, poll_frequency=0.02).until(condition)


def failure(action, *arguments):
    try:
        action(*arguments)
    except WebDriverException as error:
        return type(error).__name__
    return None


@workflow
def windows_and_sessions():
    visit("/index.html")
    first = driver.current_window_handle
    driver.switch_to.new_window("tab")
    visit("/second.html")
    seen = [len(driver.window_handles), driver.title]
    driver.close()
    seen += [failure(lambda: driver.title), failure(driver.switch_to.window, "none")]
    driver.switch_to.window(first)
    other = connect(pageLoadStrategy="eager", unhandledPromptBehavior="accept", timeouts={"implicit": 5})
    other.get(SITE + "/dialogs.html")
    other.find_element(By.ID, "confirm").click()
    seen += [other.find_element(By.ID, "result").text, other.timeouts.implicit_wait]
    other.close()
    return [*seen, failure(lambda: other.title), driver.title]


@workflow
def navigation():
    visit("/redirect?to=/index.html")
    seen = [driver.current_url, "<h1>Harbour</h1>" in driver.page_source]
    one("#next").click()
    driver.refresh()
    seen += [driver.title, one("#visits").text]
    driver.back()
    for selector in ["#fragment", "#push"]:
        one(selector).click()
        seen.append(driver.current_url)
    driver.back()
    seen.append(driver.current_url)
    driver.forward()
    visit("/slow?ms=200&type=text/html&chunk=<p>One&body=<p>Two")
    seen += [one("body").text, failure(driver.get, "no url")]
    driver.set_page_load_timeout(0.3)
    seen.append(failure(visit, "/stall"))
    driver.set_page_load_timeout(30)
    return seen


@workflow
def finding_and_reading():
    visit("/index.html")
    ships = driver.find_elements(By.TAG_NAME, "li")
    link = driver.find_element(By.LINK_TEXT, "Second page")
    seen = [
        [(ship.text, ship.get_attribute("data-tons")) for ship in ships],
        one("#ships").find_element(By.XPATH, "./li[2]") == ships[1],
        driver.find_element(By.PARTIAL_LINK_TEXT, "the ships").get_dom_attribute("href"),
        [link.tag_name, link.get_property("href"), link.value_of_css_property("color")],
        [link.aria_role, link.accessible_name, link.is_displayed(), one("title").is_displayed()],
        [failure(one, "#none"), failure(one, "p["), failure(driver.find_element, By.XPATH, "//li/text()")],
    ]
    show(
        "<div id=box style='position:absolute;left:10px;top:2000px;width:30px;height:40px'></div>"
        "<main><h2 style=text-transform:uppercase>a  b</h2><p>c<br>d&nbsp;<b hidden>no</b>e</p><pre> f\n  g</pre>"
        "<table><tr><td>1<td>2<tr><td>3<td>4</table><span>h</span> <span>i</span></main>"
    )
    return [*seen, one("#box").rect, one("main").text, one("b").text, failure(lambda: link.text)]


@workflow
def shadow_trees_and_frames():
    visit("/elements.html")
    root = one("#host").shadow_root
    root.find_element(By.CSS_SELECTOR, "button").click()
    seen = [root.find_element(By.CSS_SELECTOR, ".inside").text, one("#result").text]
    seen += [failure(lambda: one("h1").shadow_root), failure(driver.switch_to.frame, 9)]
    heading = one("h1")
    driver.switch_to.frame(0)
    driver.switch_to.frame("inner")
    one("#press").click()
    seen += [one("#label").text, failure(lambda: heading.text), driver.execute_script("return document.title")]
    driver.switch_to.parent_frame()
    seen.append(one("#label").text)
    driver.switch_to.default_content()
    one("#swap").click()
    for name in ["#cross", "#changing"]:
        driver.switch_to.frame(one(name))
        wait(until.presence_of_element_located((By.ID, "press"))).click()
        seen.append(one("#label").text)
        driver.switch_to.default_content()
    return seen


@workflow
def forms():
    visit("/form.html")
    one("#name").send_keys("Kim Ø", Keys.BACKSPACE, Keys.SHIFT, "a", Keys.NULL, "s!")
    one("#port").clear()
    one("#port").send_keys("Oslo")
    one("#notes").send_keys("one\ntwo")
    one("#guests").send_keys("3")
    one("#day").send_keys("12242031")
    one("#speed").send_keys(Keys.RIGHT, Keys.RIGHT)
    one("#meals").click()
    one("#cabin").click()
    Select(one("#ship")).select_by_visible_text("Maud")
    for value in ["bike", "car"]:
        Select(one("#extras")).select_by_visible_text(value)
    one("#editor").send_keys("Draft", Keys.CONTROL, "a", Keys.NULL, "Final")
    seen = [one("#editor").text, one("#meals").is_selected(), one("#deck").is_selected(), one("#locked").is_enabled()]
    seen += [failure(one("#locked").clear), failure(one("#locked").send_keys, "x")]
    seen.append(driver.switch_to.active_element.get_attribute("id"))
    one("#name").send_keys(Keys.ENTER)
    return [*seen, wait(until.presence_of_element_located((By.ID, "result"))).text]


@workflow
def pointer_and_actions():
    visit("/pointer.html")
    seen = [failure(one("#covered").click), failure(one("#menu-item").click)]
    one("#button").click()
    actions = ActionChains(driver, duration=0)
    actions.double_click(one("#double")).move_to_element(one("#menu")).perform()
    actions.click(one("#menu-item")).click(one("#keys")).key_down(Keys.SHIFT).send_keys("a").perform()
    actions.reset_actions()
    one("#far").click()
    seen += [one("#result").text, failure(actions.move_by_offset(-5000, 0).perform)]
    show(
        "<p id=b oncontextmenu='this.append(`?`); return false'>B<div style=height:5000px></div>"
    )
    ActionChains(driver, duration=0).context_click(one("#b")).perform()
    ActionChains(driver, duration=0).scroll_by_amount(0, 300).perform()
    wait(lambda _: driver.execute_script("return scrollY") >= 300)
    return [*seen, one("#b").text]


@workflow
def waiting():
    visit("/dynamic.html")
    spinner = one("#spinner")
    one("#start").click()
    driver.implicitly_wait(10)
    late = one("#late").text
    driver.implicitly_wait(0)
    wait(until.text_to_be_present_in_element((By.ID, "status"), "ready"))
    wait(until.staleness_of(spinner))
    return [late, failure(wait, until.presence_of_element_located((By.ID, "never")), 0.1)]


@workflow
def signed_in_state():
    visit("/account")
    one("#user").send_keys("kim")
    one("#password").send_keys("secret")
    one("#password").submit()
    wait(until.presence_of_element_located((By.ID, "orders"))).click()
    cookies = driver.get_cookies()
    seen = [one("#theme").text, cookies, driver.get_cookie("none")]
    driver.delete_all_cookies()
    visit("/account")
    seen += [driver.title, failure(driver.add_cookie, {"name": "a", "value": "b", "domain": "other.test"})]
    driver.add_cookie(cookies[0])
    visit("/account")
    seen.append(one("#user").text)
    driver.delete_cookie("session")
    return [*seen, driver.get_cookies()]


@workflow
def scripts():
    visit("/scripts.html")
    run = driver.execute_script
    seen = [
        run("return [fleet, undefined, 1.5, arguments[0]]", {"a": [None]}),
        run("return {all: document.querySelectorAll('button')}")["all"][1].text,
        run("return arguments[0][0].id", [one("#log")]),
        run("return Promise.resolve(7)"),
        driver.execute_async_script("setTimeout(arguments[1], 10, arguments[0])", "later"),
    ]
    seen += [failure(run, script) for script in ["missing()", "return (", "const a = []; a.push(a); return a"]]
    driver.set_script_timeout(0.1)
    seen.append(failure(driver.execute_async_script, ""))
    driver.set_script_timeout(30)
    visit("/respond?type=text/html&header=Content-Security-Policy:script-src 'none'")
    driver.command_executor.add_command("cdp", "POST", "/session/$sessionId/goog/cdp/execute")
    evaluated = driver.execute("cdp", {"cmd": "Runtime.evaluate", "params": {"expression": "6 * 7"}})
    return [*seen, run("return 1"), evaluated["value"]]


@workflow
def dialogs_popups_and_uploads():
    visit("/dialogs.html")
    seen = [failure(lambda: driver.switch_to.alert)]
    one("#prompt").click()
    prompt = wait(until.alert_is_present())
    seen.append(prompt.text)
    prompt.send_keys("Maud")
    prompt.accept()
    seen.append(one("#result").text)
    one("#confirm").click()
    seen.append(failure(driver.switch_to.alert.send_keys, "x"))
    driver.switch_to.alert.dismiss()
    seen.append(one("#result").text)
    one("#alert").click()
    seen += [failure(one, "h1"), one("#result").text]

    opener = driver.current_window_handle
    one("#popup").click()
    wait(until.number_of_windows_to_be(2))
    driver.switch_to.window(next(handle for handle in driver.window_handles if handle != opener))
    wait(until.presence_of_element_located((By.ID, "reply"))).click()
    driver.close()
    driver.switch_to.window(opener)
    wait(until.text_to_be_present_in_element((By.ID, "result"), "from the popup"))
    path = str(Path(os.environ["DRIVER_SCRATCH"]) / "upload.txt")
    # Selenium first sends the file itself, which chromedriver does not take.
    if failure(one("#file").send_keys, path):
        assert driver.name != "skiff"
        with driver.file_detector_context(UselessFileDetector):
            one("#file").send_keys(path)
    wait(until.text_to_be_present_in_element((By.ID, "result"), "upload"))
    return [*seen, one("#result").text]


@workflow
def window_and_pictures():
    show("<div style='width:30px;height:20px;background:red'></div>")
    driver.set_window_size(900, 700)
    wait(lambda _: driver.execute_script("return innerWidth") == 900)
    return [
        driver.get_window_size(),
        struct.unpack(">I", driver.get_screenshot_as_png()[16:20]),
        struct.unpack(">II", one("div").screenshot_as_png[16:24]),
        base64.b64decode(driver.print_page())[:5].decode(),
    ]


driver.quit()
