mod corpus;
mod manual;
mod story;
mod support;
mod what_if;
