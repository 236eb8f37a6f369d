mod harness;

use chromiumoxide::auth::Credentials;
use chromiumoxide::cdp::browser_protocol::{accessibility, browser, dom, fetch, network, page, target};
use chromiumoxide::cdp::js_protocol::runtime;
use chromiumoxide::page::ScreenshotParams;
use futures::StreamExt;
use harness::{click, connect, pause, text, until, url, value, variable, workflow, write};
use serde_json::json;

const NO_EVENT: &str = "the events ended";

#[tokio::main(flavor = "current_thread")]
async fn main() {
    page_workflows().await;
    window_workflows().await;
    network_workflows().await;
}

async fn page_workflows() {
    workflow("navigation", "/redirect?to=/index.html", async |_, page| {
        let redirected = page.url().await?;
        click(page, "#next").await?;
        until(page, "document.title === 'Second'").await;
        page.reload().await?;
        let visits = text(page, "#visits").await;
        value(page, "history.back()").await?;
        until(page, "document.title === 'Harbour'").await;
        click(page, "#push").await?;
        let search = value(page, "location.search").await?;
        let slow = page.goto(url("/slow?type=text/html&body=late")).await?.content().await?;
        let failure = page.goto(url("/broken")).await.err().map(|error| error.to_string());
        Ok(json!([redirected, visits, search, slow, failure]))
    })
    .await;
    workflow("elements", "/index.html", async |_, page| {
        let ships = page.find_elements("#ships li").await?;
        let by_path = page.find_xpath("//li[2]").await?.inner_text().await?;
        Ok(json!([
            ships.len(),
            ships[0].attribute("data-tons").await?,
            ships[2].outer_html().await?,
            by_path,
            page.get_title().await?
        ]))
    })
    .await;
    workflow("shadow trees and frames", "/elements.html", async |_, page| {
        let mut labels = Vec::new();
        for frame in page.frames().await? {
            let mut reading =
                runtime::EvaluateParams::new("`${name}: ${document.getElementById('label')?.textContent}`");
            reading.context_id = page.frame_execution_context(frame).await?;
            labels.push(page.evaluate_expression(reading).await?.into_value::<String>()?);
        }
        labels.sort();
        Ok(json!([labels, value(page, "host.shadowRoot.firstChild.textContent").await?]))
    })
    .await;
    workflow("pointer and keys", "/pointer.html", async |_, page| {
        write(page, "#keys", "ab").await?;
        page.find_element("#menu").await?.hover().await?;
        for selector in ["#menu-item", "#button", "#cover", "#covered", "#far"] {
            click(page, selector).await?;
        }
        Ok(json!([text(page, "#result").await, value(page, "scrollY > 1000").await?]))
    })
    .await;
    workflow("form", "/form.html", async |_, page| {
        for (selector, keys) in
            [("#name", "Roald"), ("#notes", "one two"), ("#guests", "3"), ("#editor", "log")]
        {
            write(page, selector, keys).await?;
        }
        page.find_element("#ship").await?.focus().await?.press_key("ArrowDown").await?;
        let edited = text(page, "#editor").await;
        for selector in ["#meals", "#cabin", "#submit"] {
            click(page, selector).await?;
        }
        Ok(json!([edited, text(page, "#result").await]))
    })
    .await;
    workflow("waiting", "/dynamic.html", async |_, page| {
        click(page, "#start").await?;
        let late = text(page, "#late").await;
        until(page, "!document.querySelector('#spinner')").await;
        Ok(json!([late, text(page, "#status").await, page.find_element("#never").await.is_err()]))
    })
    .await;
    workflow("scripts", "/scripts.html", async |_, page| {
        let mut logged = page.event_listener::<runtime::EventConsoleApiCalled>().await?;
        let mut thrown = page.event_listener::<runtime::EventExceptionThrown>().await?;
        let mut called = page.event_listener::<runtime::EventBindingCalled>().await?;
        page.execute(runtime::AddBindingParams::new("tell")).await?;
        click(page, "#log").await?;
        click(page, "#throw").await?;
        let ships = value(page, "tell('ahoy'), fleet.ships").await?;
        let line = logged.next().await.ok_or(NO_EVENT)?;
        let exception = thrown.next().await.ok_or(NO_EVENT)?.exception_details.exception.clone();
        Ok(json!([
            ships,
            line.args,
            exception.map(|error| error.class_name),
            called.next().await.ok_or(NO_EVENT)?.payload
        ]))
    })
    .await;
    workflow("accessibility and pictures", "/index.html", async |_, page| {
        let picture = page
            .screenshot(ScreenshotParams::builder().format(page::CaptureScreenshotFormat::Png).build())
            .await?;
        let tree = page.execute(accessibility::GetFullAxTreeParams::default()).await?;
        let link = tree
            .nodes
            .iter()
            .find(|node| json!(node.role)["value"] == "link")
            .ok_or("the tree has no link")?;
        page.execute(dom::FocusParams { backend_node_id: link.backend_dom_node_id, ..Default::default() })
            .await?;
        Ok(json!([picture[..4], json!(link.name)["value"], value(page, "document.activeElement.id").await?]))
    })
    .await;
}

async fn window_workflows() {
    workflow("tabs and reconnecting", "/index.html", async |browser, page| {
        let tab = browser.new_page(url("/second.html")).await?;
        let heading = text(&tab, "h1").await;
        tab.close().await?;
        let targets = connect().await?.fetch_targets().await?;
        Ok(json!([
            heading,
            targets.iter().find(|target| target.target_id == *page.target_id()).map(|target| &target.url)
        ]))
    })
    .await;
    workflow("dialogs", "/dialogs.html", async |_, page| {
        let mut dialogs = page.event_listener::<page::EventJavascriptDialogOpening>().await?;
        let mut results = Vec::new();
        for button in ["#alert", "#confirm", "#prompt"] {
            let answer =
                page::HandleJavaScriptDialogParams { accept: true, prompt_text: Some("Maud".into()) };
            let (clicked, answered) = tokio::join!(click(page, button), async {
                results.extend(dialogs.next().await.map(|dialog| dialog.message.clone()));
                page.execute(answer).await
            });
            clicked.and(answered.map_err(Into::into))?;
            results.push(text(page, "#result").await);
        }
        Ok(json!(results))
    })
    .await;
    workflow("popups", "/dialogs.html", async |browser, page| {
        click(page, "#popup").await?;
        let popup = loop {
            match browser
                .pages()
                .await?
                .into_iter()
                .find(|each| each.opener_id().as_ref() == Some(page.target_id()))
            {
                Some(popup) => break popup,
                None => pause().await,
            }
        };
        let heading = text(&popup, "h1").await;
        text(&popup, "#reply").await;
        click(&popup, "#reply").await?;
        Ok(json!([heading, text(page, "#result").await]))
    })
    .await;
    workflow("upload and download", "/dialogs.html", async |browser, page| {
        let scratch = variable("DRIVER_SCRATCH");
        let mut upload = dom::SetFileInputFilesParams::new(vec![format!("{scratch}/upload.txt")]);
        upload.backend_node_id = Some(page.find_element("#file").await?.backend_node_id);
        page.execute(upload).await?;
        let mut behavior =
            browser::SetDownloadBehaviorParams::new(browser::SetDownloadBehaviorBehavior::Allow);
        behavior.download_path = Some(scratch.clone());
        behavior.events_enabled = Some(true);
        behavior.browser_context_id = page
            .execute(target::GetTargetInfoParams::default())
            .await?
            .target_info
            .browser_context_id
            .clone();
        let mut progress = browser.event_listener::<browser::EventDownloadProgress>().await?;
        browser.execute(behavior).await?;
        click(page, "#download").await?;
        while progress.next().await.ok_or(NO_EVENT)?.state != browser::DownloadProgressState::Completed {}
        Ok(json!([text(page, "#result").await, std::fs::read_to_string(format!("{scratch}/report.csv"))?]))
    })
    .await;
}

async fn network_workflows() {
    workflow("signed-in session", "/login.html", async |_, page| {
        write(page, "#user", "roald").await?;
        write(page, "#password", "secret").await?;
        click(page, "#submit").await?;
        until(page, "document.title === 'Account'").await;
        click(page, "#orders").await?;
        let theme = text(page, "#theme").await;
        let cookie = page.get_cookies().await?.remove(0);
        page.delete_cookie(network::DeleteCookiesParams::new(&cookie.name)).await?;
        let signed_out = page.goto(url("/account")).await?.get_title().await?;
        page.set_cookie(network::CookieParam::new(cookie.name, cookie.value)).await?;
        Ok(json!([
            theme,
            cookie.http_only,
            signed_out,
            text(page.goto(url("/account")).await?, "p#user").await
        ]))
    })
    .await;
    workflow("mocking and blocking", "/index.html", async |_, page| {
        let mut pauses = page.event_listener::<fetch::EventRequestPaused>().await?;
        let patterns =
            ["*.png", "*/api/*"].map(|glob| fetch::RequestPattern::builder().url_pattern(glob).build());
        page.execute(fetch::EnableParams::builder().patterns(patterns).build()).await?;
        let (loaded, blocked) = tokio::join!(page.goto(url("/network.html")), async {
            let image = pauses.next().await?.request_id.clone();
            page.execute(fetch::FailRequestParams::new(image, network::ErrorReason::BlockedByClient))
                .await
                .ok()
        });
        loaded?;
        blocked.ok_or("the image was not blocked")?;
        click(page, "#load").await?;
        let mut mock =
            fetch::FulfillRequestParams::new(pauses.next().await.ok_or(NO_EVENT)?.request_id.clone(), 200);
        mock.body = Some(String::from("bW9ja2Vk").into());
        page.execute(mock).await?;
        Ok(json!([text(page, "#result").await, text(page, "#image-state").await]))
    })
    .await;
    workflow("observing and headers", "/network.html", async |_, page| {
        let mut responses = page.event_listener::<network::EventResponseReceived>().await?;
        page.execute(network::SetExtraHttpHeadersParams::new(network::Headers::new(
            json!({"X-Note": "extra"}),
        )))
        .await?;
        click(page, "#load").await?;
        let shown = text(page, "#result").await;
        let received = responses.next().await.ok_or(NO_EVENT)?;
        let body = page.execute(network::GetResponseBodyParams::new(received.request_id.clone())).await?;
        Ok(json!([received.response.status, received.r#type, shown, body.body]))
    })
    .await;
    workflow("authentication", "/index.html", async |_, page| {
        page.authenticate(Credentials { username: "roald".into(), password: "secret".into() }).await?;
        Ok(json!([text(page.goto(url("/protected")).await?, "pre").await]))
    })
    .await;
}
