//! The site's own files, by paths relative to the page.

use js_sys::{Error, WebAssembly};
use wasm_bindgen::prelude::*;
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

#[wasm_bindgen(raw_module = "./compile.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = compile)]
    async fn compile_packed(path: &str) -> Result<JsValue, JsValue>;
}

/// Fetches a packed wasm program.
pub async fn compile(path: &str) -> Result<WebAssembly::Module, String> {
    compile_packed(path)
        .await
        .map(JsCast::unchecked_into)
        .map_err(|error| error.unchecked_into::<Error>().message().into())
}
