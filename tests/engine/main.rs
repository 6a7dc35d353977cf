mod corpus;
mod manual;
mod support;
