mod any_order;
mod corpus;
mod manual;
mod mechanisms;
mod stack;
mod story;
mod support;
mod what_if;
