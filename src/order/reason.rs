//! Why one node waits for another.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub reason: Reason,
    /// The input hides the source of this edge, so it was taken from the state.
    pub assumed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The edge only joins a node to a junction; another edge on the path has the reason.
    Joins,
    Refers,
    DependsOn,
    ProviderConfiguration,
    /// A replacement's create waits for its own destroy.
    DestroyFirst,
    /// A replacement's destroy waits for its own create.
    CreateFirst,
    /// A destroy waits for the destroy of something that depended on it.
    DependentDestroyedFirst,
    /// A create or update waits for the destroy of something that depended on it.
    ApplyAfterDependentDestroy,
    /// A create or update waits for the destroy of something that it depended on.
    ApplyAfterDependencyDestroy,
    /// `create_before_destroy` turned one of the two edges above round.
    KeptUntilApplied,
    /// A data source in a `check` block waits for every create and update.
    CheckedLast,
    /// CloudFormation deletes only once every create and update has ended.
    CleanUp,
}

impl Reason {
    /// The reason as a sentence about the names of the two ends.
    pub fn sentence(self, earlier: &str, later: &str) -> String {
        match self {
            Self::Joins => format!("{later} waits for {earlier}."),
            Self::Refers => format!("{later} refers to {earlier}."),
            Self::DependsOn => format!("{later} depends on {earlier} explicitly."),
            Self::ProviderConfiguration => format!("The provider of {later} is configured from {earlier}."),
            Self::DestroyFirst => format!("{later} is replaced destroy-first."),
            Self::CreateFirst => format!("{later} is replaced create-first."),
            Self::DependentDestroyedFirst => format!("{earlier} depended on {later}, so it is destroyed first."),
            Self::ApplyAfterDependentDestroy => {
                format!("{earlier} depended on {later}, and is not create_before_destroy.")
            }
            Self::ApplyAfterDependencyDestroy => {
                format!("{later} depended on {earlier}, which is not create_before_destroy.")
            }
            Self::KeptUntilApplied => format!("{later} is create_before_destroy, so it stays until {earlier} is done."),
            Self::CleanUp => {
                format!("{later} is deleted in the clean-up phase, after {earlier} and all other changes.")
            }
            Self::CheckedLast => format!("{later} is part of a check, so it is read after {earlier}."),
        }
    }
}

impl Wait {
    pub(super) fn proven(reason: Reason) -> Self {
        Self { reason, assumed: false }
    }
}
