//! Puts every sentence of an analysis into the words of the tool that made the plan.

use std::borrow::Cow;

use crate::analysis::{Analysis, Fate};

pub fn reword(analysis: &mut Analysis) {
    let Analysis { source, headline, summary, assumptions, unknowns, findings, operations, map, .. } = analysis;
    let say = |text: &mut String| {
        if let Cow::Owned(said) = source.tool.say(text) {
            *text = said;
        }
    };
    [headline, summary].into_iter().chain(assumptions).chain(unknowns).for_each(say);
    for finding in findings {
        say(&mut finding.message);
        finding.chain.iter_mut().for_each(|step| say(&mut step.text));
        finding.fixes.iter_mut().for_each(|fix| say(&mut fix.text));
    }
    for operation in operations {
        if let Fate::Fails(why) | Fate::MayFail(why) = &mut operation.fate {
            say(why);
        }
    }
    map.nodes.iter_mut().filter(|node| node.label.starts_with("outside this")).for_each(|node| say(&mut node.label));
}
