//! What ../../index.js asks of a driver's program, and the waits that chromiumoxide leaves to its users.
use std::time::Duration;

use chromiumoxide::handler::HandlerConfig;
use chromiumoxide::{Browser, Page};
use futures::StreamExt;
use serde_json::{Value, json};

pub type Outcome<T = Value> = Result<T, Box<dyn std::error::Error>>;

pub fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

pub fn url(path: &str) -> String {
    variable("DRIVER_SITE") + path
}

pub async fn connect() -> Outcome<Browser> {
    let (browser, mut handler) =
        Browser::connect_with_config(variable("DRIVER_WS_URL"), HandlerConfig::default()).await?;
    tokio::spawn(async move { while handler.next().await.is_some() {} });
    Ok(browser)
}

/// Runs the steps on a page at `path`, in a context of its own, and prints what they give.
pub async fn workflow(name: &str, path: &str, steps: impl AsyncFnOnce(&Browser, &Page) -> Outcome) {
    if !name.contains(&variable("DRIVER_ONLY")) {
        return;
    }
    let whole = async {
        let mut browser = connect().await?;
        browser.start_incognito_context().await?;
        let page = browser.new_page("about:blank").await?;
        page.goto(url(path)).await?;
        let outcome = steps(&browser, &page).await;
        browser.quit_incognito_context().await?;
        outcome
    };
    let line = match tokio::time::timeout(Duration::from_secs(30), whole).await {
        Ok(Ok(result)) => json!({"workflow": name, "result": result}),
        Ok(Err(error)) => json!({"workflow": name, "error": error.to_string()}),
        Err(_) => json!({"workflow": name, "error": "the workflow did not end"}),
    };
    println!("{line}");
}

pub async fn value(page: &Page, expression: &str) -> Outcome {
    Ok(page.evaluate(expression).await?.value().cloned().unwrap_or_default())
}

pub async fn click(page: &Page, selector: &str) -> Outcome<()> {
    page.find_element(selector).await?.click().await?;
    Ok(())
}

pub async fn write(page: &Page, selector: &str, keys: &str) -> Outcome<()> {
    page.find_element(selector).await?.click().await?.type_str(keys).await?;
    Ok(())
}

/// Waits until there is such an element, with something in it.
pub async fn text(page: &Page, selector: &str) -> String {
    loop {
        if let Ok(element) = page.find_element(selector).await
            && let Ok(Some(text)) = element.inner_text().await
            && !text.is_empty()
        {
            return text;
        }
        pause().await;
    }
}

/// Waits until the expression is true in a page that has loaded.
pub async fn until(page: &Page, condition: &str) {
    let expression = format!("document.readyState === 'complete' && ({condition})");
    while !value(page, &expression).await.is_ok_and(|met| met == true) {
        pause().await;
    }
}

pub async fn pause() {
    tokio::time::sleep(Duration::from_millis(20)).await;
}
