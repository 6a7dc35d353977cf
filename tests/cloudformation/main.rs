mod cdk;
mod change_sets;
mod corpus;
mod support;
mod templates;
