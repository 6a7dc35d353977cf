//! The page's Web Worker. Each message is an array of an encoded request and any files; each gets one reply.

use js_sys::{Array, Uint8Array};
use plangap::case::File;
use plangap::input;
use plangap::session::{Reply, Session, decode, encode};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

fn main() {
    let mut session = Session::default();
    let on_message = Closure::<dyn FnMut(MessageEvent) -> Result<(), JsValue>>::new(move |event: MessageEvent| {
        let reply = answer(&mut session, &event.data().unchecked_into());
        let bytes = Uint8Array::from(encode(&reply).as_slice());
        scope().post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer()))
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn answer(session: &mut Session, message: &Array) -> Reply {
    let request = decode(&message.get(0).unchecked_into::<Uint8Array>().to_vec())?;
    let files = message.iter().skip(1).map(|file| read(&file.unchecked_into())).collect::<Result<_, _>>()?;
    session.answer(request, files)
}

fn read(file: &web_sys::File) -> Result<File, String> {
    let name = file.name();
    if file.size() > input::MAX_BYTES as f64 {
        return Err(format!("{name}: {}", input::Error::TooLarge));
    }
    match FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file)) {
        Ok(buffer) => Ok(File { name, bytes: Uint8Array::new(&buffer).to_vec() }),
        Err(_) => Err(format!("{name} could not be read. It may be a folder, or have changed since it was chosen.")),
    }
}
