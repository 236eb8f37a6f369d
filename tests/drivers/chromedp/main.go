package main

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func main() {
	root, _ = connect()
	pageWorkflows()
	networkWorkflows()
}

func pageWorkflows() {
	workflow("tabs and reconnecting", "/index.html", func(t tab) list {
		again, disconnect := connect()
		defer disconnect()
		same, detach := open(again, chromedp.WithTargetID(chromedp.FromContext(t).Target.TargetID))
		defer detach()
		return list{same.text("h1"), t.text("h1")}
	})
	workflow("navigation", "/redirect?to=/index.html", func(t tab) list {
		result := list{t.evaluate("location.href"), t.follow(click("#next")), t.follow(chromedp.Reload()), t.text("#visits")}
		t.run(chromedp.NavigateBack(), click("#push"))
		result = append(result, t.evaluate("location.search"), t.follow(chromedp.Navigate(site+"/slow?body=late")))
		return append(result, fmt.Sprint(chromedp.Run(t, chromedp.Navigate(site+"/broken"))))
	})
	workflow("elements", "/index.html", func(t tab) list {
		var ships []*cdp.Node
		var html, byPath string
		var styles []*css.ComputedStyleProperty
		t.run(chromedp.Nodes("#ships li", &ships, chromedp.ByQueryAll), chromedp.OuterHTML("#next", &html, chromedp.ByID),
			chromedp.Text("//li[2]", &byPath), chromedp.ComputedStyle("h1", &styles, chromedp.ByQuery))
		display := styles[slices.IndexFunc(styles, func(each *css.ComputedStyleProperty) bool { return each.Name == "display" })]
		return list{len(ships), ships[0].AttributeValue("data-tons"), ships[2].FullXPath(), html, byPath, display.Value}
	})
	workflow("shadow trees and frames", "/elements.html", func(t tab) list {
		t.run(chromedp.Click(`host.shadowRoot.querySelector("button")`, chromedp.ByJSPath))
		inner := chromedp.FromNode(t.node("#inner", chromedp.FromNode(t.node("#outer"))))
		t.run(click("#press", inner))
		result := list{t.written("#result"), t.text("#label", inner), t.text("#label", chromedp.FromNode(t.node("#cross")))}
		t.run(click("#swap"), chromedp.Poll(`changing.document.getElementById("label")?.textContent === "second"`, nil))
		return result
	})
	workflow("pointer and keys", "/pointer.html", func(t tab) list {
		t.run(click("#button"), chromedp.DoubleClick("#double", chromedp.ByID), write("#keys", "a"+kb.Enter), click("#cover"),
			click("#covered"), click("#menu"), click("#menu-item"), click("#far"))
		return list{t.text("#result"), t.evaluate("scrollY > 1000")}
	})
	workflow("form", "/form.html", func(t tab) list {
		t.run(write("#name", "Roald"), chromedp.Clear("#port", chromedp.ByID), write("#port", "Tromsø"), write("#notes", "one"),
			write("#guests", "3"), chromedp.SetValue("#day", "1911-12-14", chromedp.ByID), click("#meals"), click("#cabin"),
			write("#ship", kb.ArrowDown), write("#speed", kb.ArrowRight), write("#editor", "log"))
		return list{t.text("#editor"), t.follow(click("#submit")), t.text("#result")}
	})
	workflow("waiting", "/dynamic.html", func(t tab) list {
		t.run(click("#start"), chromedp.WaitVisible("#late"), chromedp.WaitNotPresent("#spinner"))
		brief, cancel := context.WithTimeout(t, 200*time.Millisecond)
		defer cancel()
		return list{t.text("#late"), t.text("#status"), fmt.Sprint(chromedp.Run(brief, chromedp.WaitReady("#never")))}
	})
	workflow("scripts", "/scripts.html", func(t tab) list {
		logged, thrown, called := events[runtime.EventConsoleAPICalled](t), events[runtime.EventExceptionThrown](t), events[runtime.EventBindingCalled](t)
		var fleet *runtime.RemoteObject
		var ships []string
		t.run(click("#log"), click("#throw"), runtime.AddBinding("tell"), chromedp.Evaluate(`tell("ahoy"), fleet`, &fleet))
		t.run(chromedp.CallFunctionOn("function () { return this.ships }", &ships, func(call *runtime.CallFunctionOnParams) *runtime.CallFunctionOnParams {
			return call.WithObjectID(fleet.ObjectID)
		}))
		return list{ships, receive(logged).Args[1].Value, receive(logged).Type, receive(thrown).ExceptionDetails.Exception.ClassName, receive(called).Payload}
	})
	workflow("dialogs", "/dialogs.html", func(t tab) (result list) {
		answer(t, func(*page.EventJavascriptDialogOpening) chromedp.Action {
			return page.HandleJavaScriptDialog(true).WithPromptText("Maud")
		})
		for _, button := range []string{"#alert", "#confirm", "#prompt"} {
			t.run(click(button))
			result = append(result, t.text("#result"))
		}
		return result
	})
	workflow("popups", "/dialogs.html", func(t tab) list {
		opened := chromedp.WaitNewTarget(t, func(info *target.Info) bool { return info.URL != "" })
		t.run(click("#popup"))
		popup, closePopup := open(t, chromedp.WithTargetID(receive(opened)))
		defer closePopup()
		popup.run(click("#reply"))
		return list{popup.text("h1"), t.written("#result")}
	})
	workflow("upload and download", "/dialogs.html", func(t tab) list {
		progress := events[browser.EventDownloadProgress](t)
		t.run(chromedp.SetUploadFiles("#file", []string{uploadFile}, chromedp.ByID),
			browser.SetDownloadBehavior(browser.SetDownloadBehaviorBehaviorAllowAndName).WithDownloadPath(scratch).
				WithEventsEnabled(true).WithBrowserContextID(must(target.GetTargetInfo().Do(t.direct())).BrowserContextID), click("#download"))
		for {
			if step := receive(progress); step.State == browser.DownloadProgressStateCompleted {
				return list{t.written("#result"), string(must(os.ReadFile(filepath.Join(scratch, step.GUID))))}
			}
		}
	})
	workflow("accessibility and pictures", "/index.html", func(t tab) list {
		var picture []byte
		t.run(chromedp.EmulateViewport(640, 480), chromedp.CaptureScreenshot(&picture))
		for _, node := range must(accessibility.GetFullAXTree().Do(t.direct())) {
			if node.Role != nil && string(node.Role.Value) == `"link"` {
				t.run(dom.Focus().WithBackendNodeID(node.BackendDOMNodeID))
				return list{pngSize(picture), node.Name.Value, t.follow(chromedp.KeyEvent(kb.Enter))}
			}
		}
		panic("the tree has no link")
	})
}

func networkWorkflows() {
	workflow("signed-in session", "/login.html", func(t tab) list {
		t.run(write("#user", "roald"), write("#password", "secret"))
		result := list{t.follow(click("#submit")), t.follow(click("#orders")), t.text("#theme")}
		cookie := must(network.GetCookies().Do(t.direct()))[0]
		other, closeOther := openApart()
		defer closeOther()
		other.run(network.SetCookie(cookie.Name, cookie.Value).WithDomain(cookie.Domain), chromedp.Navigate(site+"/account"))
		return append(result, cookie.HTTPOnly, other.text("p#user"))
	})
	workflow("mocking and blocking", "/index.html", func(t tab) list {
		answer(t, func(paused *fetch.EventRequestPaused) chromedp.Action {
			switch paused.ResourceType {
			case network.ResourceTypeImage:
				return fetch.FailRequest(paused.RequestID, network.ErrorReasonBlockedByClient)
			case network.ResourceTypeXHR:
				return fetch.FulfillRequest(paused.RequestID, 200).WithBody(base64.StdEncoding.EncodeToString([]byte("mocked")))
			}
			return fetch.ContinueRequest(paused.RequestID)
		})
		t.run(fetch.Enable(), chromedp.Navigate(site+"/network.html"), click("#load"))
		return list{t.written("#result"), t.written("#image-state")}
	})
	workflow("observing and headers", "/network.html", func(t tab) list {
		responses := events[network.EventResponseReceived](t)
		t.run(network.SetExtraHTTPHeaders(network.Headers{"X-Note": "extra"}), click("#load"))
		shown, received := t.written("#result"), receive(responses)
		return list{received.Response.Status, received.Type, shown, string(must(network.GetResponseBody(received.RequestID).Do(t.direct())))}
	})
	workflow("authentication", "/index.html", func(t tab) list {
		answer(t, func(paused *fetch.EventRequestPaused) chromedp.Action { return fetch.ContinueRequest(paused.RequestID) })
		answer(t, func(challenge *fetch.EventAuthRequired) chromedp.Action {
			return fetch.ContinueWithAuth(challenge.RequestID, &fetch.AuthChallengeResponse{
				Response: fetch.AuthChallengeResponseResponseProvideCredentials, Username: "roald", Password: "secret"})
		})
		t.run(fetch.Enable().WithHandleAuthRequests(true), chromedp.Navigate(site+"/protected"))
		return list{t.text("pre")}
	})
}
