//! The site's own files, by paths relative to the page.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Response};

pub async fn fetch(path: &str) -> Result<Blob, String> {
    let download = async {
        let response: Response =
            JsFuture::from(gloo::utils::window().fetch_with_str(path)).await.ok()?.unchecked_into();
        let body = response.ok().then(|| response.blob())?.ok()?;
        JsFuture::from(body).await.ok()
    };
    let failure = || format!("{path} could not be loaded. Check the connection and try again.");
    download.await.map(JsCast::unchecked_into).ok_or_else(failure)
}
