//! The page's Web Worker. Each message is an array of an encoded request and any files; each gets one reply.

use futures_channel::mpsc;
use js_sys::{Array, ArrayBuffer, Uint8Array};
use plangap::case::File;
use plangap::input;
use plangap::session::{Reply, Session, decode, encode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

/// Quicker than the standard allocator at the many small strings of a plan.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A file and its analysis take about this many times the file's size.
const MEMORY_PER_BYTE: usize = 3;
const LEAST_MEMORY: usize = 8 << 20;
/// What a phone's browser will still grant in one piece.
const MOST_MEMORY_AT_ONCE: usize = 256 << 20;

fn main() {
    // Reading a file has to wait for the browser, and the replies must keep the order of their requests.
    let (sender, mut inbox) = mpsc::unbounded();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        _ = sender.unbounded_send(event.data());
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    spawn_local(async move {
        let mut session = Session::default();
        while let Ok(message) = inbox.recv().await {
            let reply = answer(&mut session, message.unchecked_ref()).await;
            let bytes = Uint8Array::from(encode(&reply).as_slice());
            scope().post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer())).unwrap_throw();
        }
    });
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

async fn answer(session: &mut Session, message: &Array) -> Reply {
    let request = decode(&message.get(0).unchecked_into::<Uint8Array>().to_vec())?;
    let mut files = Vec::new();
    for file in message.iter().skip(1) {
        files.push(read(file.unchecked_ref()).await?);
    }
    session.answer(request, files)
}

/// The file's hash, and the file.
async fn read(file: &web_sys::File) -> Result<(Vec<u8>, File), String> {
    let name = file.name();
    if file.size() > input::MAX_BYTES as f64 {
        return Err(format!("{name}: {}", input::Error::TooLarge));
    }
    let Ok(buffer) = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file)) else {
        return Err(format!("{name} could not be read. It may be a folder, or have changed since it was chosen."));
    };
    // It runs on another thread while this one copies.
    let hash = hash_in_browser(&buffer);
    make_room(file.size() as usize);
    let file = File { name, bytes: Uint8Array::new(&buffer).to_vec() };
    let hash = async { hash?.await }.await;
    Ok((hash.map_or_else(|_| file.hash(), |hash| Uint8Array::new(&hash).to_vec()), file))
}

/// Ten times as quick as in wasm, but missing on a page that is served over plain HTTP.
fn hash_in_browser(bytes: &ArrayBuffer) -> Result<JsFuture, JsValue> {
    Ok(scope().crypto()?.subtle().digest_with_str_and_buffer_source("SHA-256", bytes)?.into())
}

/// Grows the memory in one step. Left alone, the allocator grows it by 64 KB at a time, and each step can set off
/// the browser's garbage collector.
fn make_room(file_size: usize) {
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact(file_size.saturating_mul(MEMORY_PER_BYTE).clamp(LEAST_MEMORY, MOST_MEMORY_AT_ONCE));
    std::hint::black_box(room);
}
