//! CloudFormation files, which make a plan only together.

use super::{Case, Content, Entry, Error};
use crate::cloudformation::{self, Arrangement, Given};

impl Case {
    /// Each document comes with the position of its file.
    pub(super) fn add_stacks(&mut self, given: Vec<(Given, usize)>, arrangement: Arrangement) -> Result<(), Error> {
        let (given, files): (Vec<_>, Vec<_>) = given.into_iter().unzip();
        let names: Vec<_> = given.iter().map(|given| given.name.clone()).collect();
        let refusal = |cause: cloudformation::Error| Error::Unreadable { name: names.join(" + "), cause: cause.into() };
        for stack in cloudformation::arrange(given, arrangement).map_err(refusal)? {
            // The new template is what a reviewer has in front of them.
            let main = stack.plan.templates[1].as_ref().unwrap_or(&stack.name);
            let file = files[names.iter().rposition(|name| name == main).unwrap_or(0)];
            self.entries.push(Entry { name: stack.name, file, content: Content::Plan(Box::new(stack.plan)) });
        }
        Ok(())
    }
}
