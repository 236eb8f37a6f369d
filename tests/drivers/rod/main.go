package main

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"
)

func connect() *rod.Browser { return rod.New().ControlURL(wsURL).MustConnect() }

func text(page *rod.Page, selector string) string { return page.MustElement(selector).MustText() }

// written waits until the page has put something in the element.
func written(page *rod.Page, selector string) string {
	return page.MustElementR(selector, `\S`).MustText()
}

func follow(page *rod.Page, action func()) string {
	arrived := page.WaitNavigation(proto.PageLifecycleEventNameLoad)
	action()
	arrived()
	return page.MustEval(`() => document.title`).Str()
}

func click(page *rod.Page, selector string) func() {
	return func() { page.MustElement(selector).MustClick() }
}

func main() {
	browser := connect()
	workflow := func(name, path string, steps func(page *rod.Page) list) {
		report(name, func() list {
			context := browser.MustIncognito()
			defer context.Close()
			page := context.Timeout(patience).MustPage()
			follow(page, func() { page.MustNavigate(site + path) })
			return steps(page)
		})
	}

	workflow("tabs and reconnecting", "/index.html", func(page *rod.Page) list {
		tab := browser.MustPage(site + "/second.html").MustWaitLoad()
		found := connect().MustPages().MustFindByURL("second.html")
		result := list{text(found, "h1"), text(page, "h1")}
		tab.MustClose()
		return result
	})
	workflow("navigation", "/redirect?to=/index.html", func(page *rod.Page) list {
		result := list{page.MustInfo().URL, follow(page, click(page, "#next"))}
		result = append(result, follow(page, func() { page.MustReload() }), text(page, "#visits"))
		result = append(result, follow(page, func() { page.MustNavigateBack() }))
		click(page, "#push")()
		result = append(result, page.MustEval(`() => location.search`))
		result = append(result, text(page.MustNavigate(site+"/slow?type=text/html&body=<p>late").MustWaitLoad(), "p"))
		return append(result, fmt.Sprint(page.Navigate(site+"/broken")))
	})
	workflow("elements", "/index.html", func(page *rod.Page) list {
		ships := page.MustElements("#ships li")
		return list{len(ships), ships[1].MustText(), *ships[0].MustAttribute("data-tons"), ships.Last().MustHTML(),
			page.MustElementX("//li[3]").MustText(), page.MustSearch("Maud").MustText(), ships[0].MustVisible()}
	})
	workflow("shadow trees and frames", "/elements.html", func(page *rod.Page) list {
		shadow := page.MustElement("#host").MustShadowRoot()
		shadow.MustElement("button").MustClick()
		inner := page.MustElement("#outer").MustFrame().MustElement("#inner").MustFrame()
		click(inner, "#press")()
		result := list{shadow.MustElement(".inside").MustText(), written(page, "#result"), text(inner, "#label")}
		click(page, "#swap")()
		page.MustWait(`() => changing.location.search === "?second"`)
		return append(result, written(page.MustElement("#changing").MustFrame(), "#label"), written(page.MustElement("#cross").MustFrame(), "#label"))
	})
	workflow("pointer and keys", "/pointer.html", func(page *rod.Page) list {
		click(page, "#button")()
		page.MustElement("#double").MustDoubleClick()
		page.MustElement("#keys").MustType(input.KeyA, input.Enter)
		isFree := page.MustElement("#covered").MustInteractable()
		click(page, "#cover")()
		click(page, "#covered")()
		page.MustElement("#menu").MustHover()
		click(page, "#menu-item")()
		click(page, "#far")()
		return list{isFree, text(page, "#result"), page.MustEval(`() => scrollY > 1000`)}
	})
	workflow("form", "/form.html", func(page *rod.Page) list {
		page.MustElement("#name").MustInput("Roald")
		page.MustElement("#port").MustSelectAllText().MustInput("Tromsø")
		page.MustElement("#notes").MustInput("one\ntwo")
		page.MustElement("#guests").MustInput("3")
		page.MustElement("#day").MustInputTime(time.Date(1911, 12, 14, 12, 0, 0, 0, time.UTC))
		click(page, "#meals")()
		click(page, "#cabin")()
		page.MustElement("#ship").MustSelect("Maud")
		page.MustElement("#extras").MustSelect("bike", "car")
		edited := page.MustElement("#editor").MustInput("log").MustText()
		return list{edited, follow(page, click(page, "#submit")), text(page, "#result")}
	})
	workflow("waiting", "/dynamic.html", func(page *rod.Page) list {
		click(page, "#start")()
		page.MustWait(`() => !document.querySelector("#spinner")`)
		_, missing := page.Timeout(200 * time.Millisecond).Element("#never")
		page.MustWaitStable()
		return list{text(page, "#late"), page.MustElementR("#status", "ready").MustText(), fmt.Sprint(missing)}
	})
	workflow("signed-in session", "/login.html", func(page *rod.Page) list {
		page.MustElement("#user").MustInput("roald")
		page.MustElement("#password").MustInput("secret")
		result := list{follow(page, click(page, "#submit")), follow(page, click(page, "#orders")), text(page, "#theme")}
		cookies := page.MustCookies()
		other := browser.MustIncognito()
		defer other.Close()
		other.MustSetCookies(cookies...)
		return append(result, cookies[0].HTTPOnly, text(other.Timeout(patience).MustPage(site+"/account"), "p#user"))
	})
	workflow("scripts", "/scripts.html", func(page *rod.Page) list {
		lines := make(chan string, 8)
		go page.EachEvent(func(event *proto.RuntimeConsoleAPICalled) {
			lines <- fmt.Sprint(event.Type, page.MustObjectsToJSON(event.Args))
		}, func(event *proto.RuntimeExceptionThrown) {
			lines <- strings.Split(event.ExceptionDetails.Exception.Description, "\n")[0]
		})()
		fleet := page.MustEvaluate(rod.Eval(`() => fleet`).ByObject())
		click(page, "#log")()
		result := list{page.MustEval(`(fleet) => fleet.ships`, fleet), receive(lines), receive(lines)}
		click(page, "#throw")()
		page.MustExpose("exposed", func(argument gson.JSON) (any, error) { return argument.Int() * 2, nil })
		click(page, "#call")()
		return append(result, receive(lines), written(page, "#result"))
	})
	workflow("dialogs", "/dialogs.html", func(page *rod.Page) (result list) {
		for _, button := range []string{"#alert", "#confirm", "#prompt"} {
			opened, answer := page.MustHandleDialog()
			clicked := make(chan error)
			element := page.MustElement(button)
			go func() { clicked <- element.Click(proto.InputMouseButtonLeft, 1) }()
			message := opened().Message
			answer(true, "Maud")
			check(receive(clicked))
			result = append(result, message, text(page, "#result"))
		}
		return result
	})
	workflow("popups", "/dialogs.html", func(page *rod.Page) list {
		opened := page.MustWaitOpen()
		click(page, "#popup")()
		popup := opened()
		click(popup, "#reply")()
		return list{text(popup, "h1"), written(page, "#result")}
	})
	workflow("upload and download", "/dialogs.html", func(page *rod.Page) list {
		page.MustElement("#file").MustSetFiles(uploadFile)
		downloaded := page.Browser().MustWaitDownload()
		click(page, "#download")()
		return list{written(page, "#result"), string(downloaded())}
	})
	workflow("mocking and blocking", "/index.html", func(page *rod.Page) list {
		router := page.HijackRequests()
		router.MustAdd("*/flag.png", func(hijack *rod.Hijack) { hijack.Response.Fail(proto.NetworkErrorReasonBlockedByClient) })
		router.MustAdd("*/api/ships", func(hijack *rod.Hijack) {
			hijack.Request.Req().Header.Set("X-Note", "altered")
			check(hijack.LoadResponse(http.DefaultClient, true))
			hijack.Response.SetBody(strings.ToUpper(hijack.Response.Body()))
		})
		go router.Run()
		defer router.MustStop()
		click(page.MustNavigate(site+"/network.html"), "#load")()
		return list{written(page, "#result"), written(page, "#image-state")}
	})
	workflow("observing and headers", "/network.html", func(page *rod.Page) list {
		page.MustSetExtraHeaders("X-Note", "extra")
		var response proto.NetworkResponseReceived
		received := page.WaitEvent(&response)
		click(page, "#load")()
		received()
		shown := written(page, "#result")
		body := must(proto.NetworkGetResponseBody{RequestID: response.RequestID}.Call(page))
		return list{response.Response.Status, response.Type, shown, body.Body}
	})
	workflow("authentication", "/index.html", func(page *rod.Page) list {
		answered := browser.HandleAuth("roald", "secret")
		go answered()
		return list{written(page.MustNavigate(site+"/protected"), "pre")}
	})
	workflow("accessibility and pictures", "/index.html", func(page *rod.Page) list {
		picture := pngSize(page.MustScreenshot())
		for _, node := range must(proto.AccessibilityGetFullAXTree{}.Call(page)).Nodes {
			if node.Role != nil && node.Role.Value.Str() == "link" && node.Name.Value.Str() == "Second page" {
				link := page.MustElementFromNode(&proto.DOMNode{BackendNodeID: node.BackendDOMNodeID})
				return list{picture, follow(page, func() { link.MustClick() }), string(page.MustPDF()[:5])}
			}
		}
		panic("the tree has no such link")
	})
}
