//! Why a file cannot be used. Each message names the cause and the way out.

use super::limits::{MAX_BYTES, MAX_DEPTH};

const MAKE_A_PLAN: &str =
    "Run `terraform plan -out=tfplan` and use the file tfplan, or the output of `terraform show -json tfplan`.";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("The file is empty. {MAKE_A_PLAN}")]
    Empty,
    #[error("The file is larger than the limit of {} MB.", MAX_BYTES >> 20)]
    TooLarge,
    #[error("The file is nested more deeply than the limit of {MAX_DEPTH} levels.")]
    TooDeep,
    #[error("The file is neither a saved plan nor text in UTF-8 or UTF-16. {MAKE_A_PLAN}")]
    NotText,
    #[error("This is a state, not a plan; `terraform show -json` prints one when it is given no file. {MAKE_A_PLAN}")]
    State,
    #[error("This is the event stream of `terraform plan -json`, which has no values or dependencies. {MAKE_A_PLAN}")]
    EventStream,
    #[error("This is the plan text meant for people, which has no dependencies. {MAKE_A_PLAN}")]
    PlanText,
    #[error("This is Terraform configuration, not a plan. {MAKE_A_PLAN}")]
    Configuration,
    #[error(
        "The plan is cut off before its end. Write it straight to a file: `terraform show -json tfplan > plan.json`."
    )]
    CutOff,
    #[error(
        "This saved plan is encrypted by OpenTofu. Use the output of `tofu show -json tfplan`, run where the key is."
    )]
    Encrypted,
    #[error("This file only points to a plan kept in HCP Terraform. Use the output of `terraform show -json tfplan`.")]
    RemotePointer,
    #[error("This plan JSON has format version {0}, and only versions 0 and 1 are known. Use a newer plangap.")]
    JsonTooNew(String),
    #[error("The plan JSON is damaged: {0}. Make it again with `terraform show -json tfplan > plan.json`.")]
    DamagedJson(String),
    #[error("This is not a Terraform or OpenTofu plan. {MAKE_A_PLAN}")]
    NotAPlan,
}
