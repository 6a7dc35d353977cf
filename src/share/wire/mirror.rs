//! How a wire type writes its part of the model as JSON, and reads it back.
//!
//! serde's derives would do the same in several times as much wasm.

use serde_json::{Map, Value};

use crate::share::Error;

/// Every text that may hold a name from the plan goes through this on its way out.
pub type Rewrite<'a> = &'a mut dyn FnMut(&str) -> String;

pub trait Mirror<Model> {
    fn write(model: &Model, rewrite: Rewrite) -> Value;
    fn read(json: &Value) -> Result<Model, Error>;
}

impl Mirror<String> for String {
    fn write(text: &String, rewrite: Rewrite) -> Value {
        rewrite(text).into()
    }

    fn read(json: &Value) -> Result<String, Error> {
        json.as_str().map(str::to_owned).ok_or(Error::Damaged)
    }
}

/// Text that names nothing of the user's, such as a rule's id. It is never rewritten.
pub enum Fixed {}

impl Mirror<String> for Fixed {
    fn write(text: &String, _: Rewrite) -> Value {
        text.as_str().into()
    }

    fn read(json: &Value) -> Result<String, Error> {
        String::read(json)
    }
}

impl<Model, T: Mirror<Model>> Mirror<Option<Model>> for Option<T> {
    fn write(model: &Option<Model>, rewrite: Rewrite) -> Value {
        model.as_ref().map_or(Value::Null, |inner| T::write(inner, rewrite))
    }

    fn read(json: &Value) -> Result<Option<Model>, Error> {
        if json.is_null() { Ok(None) } else { T::read(json).map(Some) }
    }
}

impl<Model, T: Mirror<Model>> Mirror<Vec<Model>> for Vec<T> {
    fn write(models: &Vec<Model>, rewrite: Rewrite) -> Value {
        let mut items = Vec::with_capacity(models.len());
        for model in models {
            items.push(T::write(model, rewrite));
        }
        items.into()
    }

    fn read(json: &Value) -> Result<Vec<Model>, Error> {
        let mut models = Vec::new();
        for item in json.as_array().ok_or(Error::Damaged)? {
            models.push(T::read(item)?);
        }
        Ok(models)
    }
}

macro_rules! plain {
    ($($kind:ty: $view:ident),+) => {$(
        impl Mirror<$kind> for $kind {
            fn write(model: &$kind, _: Rewrite) -> Value {
                (*model).into()
            }

            fn read(json: &Value) -> Result<$kind, Error> {
                json.$view().and_then(|value| value.try_into().ok()).ok_or(Error::Damaged)
            }
        }
    )+};
}

plain!(bool: as_bool, u32: as_u64, u64: as_u64, usize: as_u64);

/// Leaves out an empty value.
pub fn put(fields: &mut Map<String, Value>, name: &str, value: Value) {
    let is_empty = match &value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    };
    if !is_empty {
        fields.insert(name.to_owned(), value);
    }
}

pub fn or_empty<Model: Default, T: Mirror<Model>>(json: &Value) -> Result<Model, Error> {
    if json.is_null() { Ok(Model::default()) } else { T::read(json) }
}

/// Declares wire types, each with the model type that has the same fields. A snapshot must have the fields under
/// `needs`, and leaves out those under `may_have` when they are empty.
macro_rules! records {
    ($($name:ident mirrors $model:path {
        needs { $($needed:ident: $needed_kind:ty),* $(,)? }
        may_have { $($optional:ident: $optional_kind:ty),* $(,)? }
    })+) => {$(
        pub enum $name {}

        impl Mirror<$model> for $name {
            fn write(model: &$model, rewrite: Rewrite) -> serde_json::Value {
                use super::mirror::put;
                let mut fields = serde_json::Map::new();
                $(put(&mut fields, stringify!($needed), <$needed_kind>::write(&model.$needed, rewrite));)*
                $(put(&mut fields, stringify!($optional), <$optional_kind>::write(&model.$optional, rewrite));)*
                fields.into()
            }

            fn read(json: &serde_json::Value) -> Result<$model, crate::share::Error> {
                type Model = $model;
                json.as_object().ok_or(crate::share::Error::Damaged)?;
                Ok(Model {
                    $($needed: <$needed_kind>::read(&json[stringify!($needed)])?,)*
                    $($optional: super::mirror::or_empty::<_, $optional_kind>(&json[stringify!($optional)])?,)*
                })
            }
        }
    )+};
}

pub(super) use records;
