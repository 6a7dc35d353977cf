//! How a wire type is made from the model, and turned back.

/// Every text that may hold a name from the plan goes through this on its way out.
pub type Rewrite<'a> = &'a mut dyn FnMut(&str) -> String;

pub trait Mirror<Model> {
    fn of(model: &Model, rewrite: Rewrite) -> Self;
    fn into_model(self) -> Model;
}

impl Mirror<String> for String {
    fn of(text: &String, rewrite: Rewrite) -> Self {
        rewrite(text)
    }

    fn into_model(self) -> String {
        self
    }
}

/// Text that names nothing of the user's, such as a rule's id. It is never rewritten.
#[derive(Default, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Fixed(String);

impl Mirror<String> for Fixed {
    fn of(text: &String, _: Rewrite) -> Self {
        Self(text.clone())
    }

    fn into_model(self) -> String {
        self.0
    }
}

impl<Model, T: Mirror<Model>> Mirror<Option<Model>> for Option<T> {
    fn of(model: &Option<Model>, rewrite: Rewrite) -> Self {
        model.as_ref().map(|inner| T::of(inner, rewrite))
    }

    fn into_model(self) -> Option<Model> {
        self.map(T::into_model)
    }
}

impl<Model, T: Mirror<Model>> Mirror<Vec<Model>> for Vec<T> {
    fn of(models: &Vec<Model>, rewrite: Rewrite) -> Self {
        models.iter().map(|model| T::of(model, rewrite)).collect()
    }

    fn into_model(self) -> Vec<Model> {
        self.into_iter().map(T::into_model).collect()
    }
}

macro_rules! copied {
    ($($kind:ty),+) => {$(
        impl Mirror<$kind> for $kind {
            fn of(model: &$kind, _: Rewrite) -> Self {
                *model
            }

            fn into_model(self) -> $kind {
                self
            }
        }
    )+};
}

copied!(bool, u32, u64, usize);

/// Declares wire types, each beside the model type that has the same fields. A snapshot must have the fields under
/// `needs`, and leaves out those under `may_have` when they are empty.
macro_rules! records {
    ($($name:ident mirrors $model:path {
        needs { $($needed:ident: $needed_kind:ty),* $(,)? }
        may_have { $($optional:ident: $optional_kind:ty),* $(,)? }
    })+) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($needed: $needed_kind,)*
            $(#[serde(default)] $optional: $optional_kind,)*
        }

        impl Mirror<$model> for $name {
            fn of(model: &$model, rewrite: Rewrite) -> Self {
                Self {
                    $($needed: Mirror::of(&model.$needed, rewrite),)*
                    $($optional: Mirror::of(&model.$optional, rewrite),)*
                }
            }

            fn into_model(self) -> $model {
                type Model = $model;
                Model { $($needed: self.$needed.into_model(),)* $($optional: self.$optional.into_model(),)* }
            }
        }
    )+};
}

pub(super) use records;
