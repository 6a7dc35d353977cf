//! CloudFormation files, which make a plan only together.

use super::{Case, Content, Entry, Error};
use crate::cloudformation::{self, Arrangement, Given};

impl Case {
    /// Each document comes with the hash of its file.
    pub(super) fn add_stacks(&mut self, given: Vec<(Given, String)>, arrangement: Arrangement) -> Result<(), Error> {
        let (given, hashes): (Vec<_>, Vec<_>) = given.into_iter().unzip();
        let names: Vec<_> = given.iter().map(|given| given.name.clone()).collect();
        let refusal = |cause: cloudformation::Error| Error::Unreadable { name: names.join(" + "), cause: cause.into() };
        for stack in cloudformation::arrange(given, arrangement).map_err(refusal)? {
            // The new template is what a reviewer has in front of them.
            let main = stack.plan.templates[1].as_ref().unwrap_or(&stack.name);
            let hash = hashes[names.iter().rposition(|name| name == main).unwrap_or(0)].clone();
            self.entries.push(Entry { name: stack.name, content: Content::Plan(Box::new(stack.plan), hash) });
        }
        Ok(())
    }
}
