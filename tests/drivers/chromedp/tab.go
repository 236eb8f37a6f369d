package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

type tab struct{ context.Context }

// A message that does not decode is only logged, so the log is part of each result.
var complaints = make(chan string, 1000)

func connect() (context.Context, context.CancelFunc) {
	allocator, _ := chromedp.NewRemoteAllocator(context.Background(), wsURL, chromedp.NoModifyURL)
	root, disconnect := chromedp.NewContext(allocator, chromedp.WithErrorf(func(format string, values ...any) {
		if complaint := fmt.Sprintf(format, values...); strings.Contains(complaint, "unmarshal") {
			complaints <- complaint
		}
	}))
	check(chromedp.Run(root))
	return root, disconnect
}

func (t tab) run(actions ...chromedp.Action) { check(chromedp.Run(t, actions...)) }

// direct is the context for commands that give a result.
func (t tab) direct() context.Context { return cdp.WithExecutor(t, chromedp.FromContext(t).Target) }

func (t tab) text(selector string, options ...chromedp.QueryOption) (text string) {
	t.run(chromedp.Text(selector, &text, append(options, chromedp.ByQuery)...))
	return text
}

// written waits until the page has put something in the element.
func (t tab) written(selector string) string { return t.text(selector + ":not(:empty)") }

func (t tab) evaluate(expression string) (value any) {
	t.run(chromedp.Evaluate(expression, &value))
	return value
}

func (t tab) node(selector string, options ...chromedp.QueryOption) *cdp.Node {
	var nodes []*cdp.Node
	t.run(chromedp.Nodes(selector, &nodes, append(options, chromedp.ByQuery)...))
	return nodes[0]
}

func (t tab) follow(action chromedp.Action) list {
	response := must(chromedp.RunResponse(t, action))
	return list{response.Status, response.URL, t.evaluate("document.title")}
}

func click(selector string, options ...chromedp.QueryOption) chromedp.Action {
	return chromedp.Click(selector, append(options, chromedp.ByQuery)...)
}

func write(selector, keys string) chromedp.Action {
	return chromedp.SendKeys(selector, keys, chromedp.ByQuery)
}

func events[Event any](t tab) <-chan *Event {
	queue := make(chan *Event, 1000)
	chromedp.ListenTarget(t, func(event any) {
		if wanted, isWanted := event.(*Event); isWanted {
			queue <- wanted
		}
	})
	return queue
}

// answer carries out what `decide` makes of each such event.
func answer[Event any](t tab, decide func(*Event) chromedp.Action) {
	queue := events[Event](t)
	go func() {
		for event := range queue {
			// It fails only once the tab has closed.
			_ = chromedp.Run(t, decide(event))
		}
	}()
}

func open(parent context.Context, options ...chromedp.ContextOption) (tab, func()) {
	opened, closeTab := chromedp.NewContext(parent, options...)
	check(chromedp.Run(opened))
	limited, stopClock := context.WithTimeout(opened, patience)
	return tab{limited}, func() { stopClock(); closeTab() }
}

var root context.Context

// openApart gives a tab in a browser context of its own. WithNewBrowserContext asks for no new window, which
// Chromium refuses.
func openApart() (tab, func()) {
	whole := cdp.WithExecutor(root, chromedp.FromContext(root).Browser)
	apart := must(target.CreateBrowserContext().WithDisposeOnDetach(true).Do(whole))
	id := must(target.CreateTarget("about:blank").WithBrowserContextID(apart).WithNewWindow(true).Do(whole))
	return open(root, chromedp.WithTargetID(id))
}

func workflow(name, path string, steps func(t tab) list) {
	report(name, func() list {
		t, closeTab := openApart()
		defer closeTab()
		t.run(chromedp.Navigate(site + path))
		result := steps(t)
		for len(complaints) > 0 {
			result = append(result, <-complaints)
		}
		return result
	})
}
