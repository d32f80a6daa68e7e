//! The LoadSkill tool: its description, its schema and its answers.

mod answer;
mod file;
mod listing;
mod reply;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub use answer::{Argument, Arguments};
pub use listing::Listing;
pub use reply::{Kind, Reply};

use crate::catalog::{Catalog, Member};
use crate::limits;

#[derive(Clone)]
pub struct Tool {
    catalog: Catalog,
    budget: usize,
    max_bytes: usize,
    listing: OnceLock<Arc<Listing>>,
    /// Skills that the app or its user invoked. Their files may be read even if they are hidden from the model.
    invoked: Vec<Member>,
}

/// One argument in the schema. Each is a string.
pub struct Parameter<'a> {
    pub name: &'static str,
    pub description: &'static str,
    pub required: bool,
    /// Empty where any value will do.
    pub values: Vec<&'a str>,
}

impl Tool {
    pub fn new(catalog: Catalog, budget: usize, max_bytes: usize) -> Self {
        Self { catalog, budget, max_bytes, listing: OnceLock::new(), invoked: Vec::new() }
    }

    /// For skills that the app or its user put before the model. They stay unlisted, and cannot be loaded.
    pub fn with_files_of(&self, names: &[Cow<[u8]>]) -> Self {
        Self { invoked: self.catalog.only(names).members().to_vec(), ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.invoked.is_empty() && self.catalog.offered().next().is_none()
    }

    pub fn listing(&self) -> &Listing {
        let build = || {
            let listing = Listing::new(&self.catalog, self.budget);
            let bytes = listing.text.capacity();
            (listing, bytes)
        };
        self.listing.get_or_init(|| self.catalog.derived(("listing", self.budget), build))
    }

    pub fn parameters(&self) -> Vec<Parameter<'_>> {
        let searchable = self.listing().past_budget;
        let invoked =
            self.invoked.iter().map(|&member| self.catalog.summary(member)).filter(|skill| !skill.model_invocable);
        let mut names: Vec<_> =
            self.catalog.offered().chain(invoked).take(limits::ENUM_NAMES + 1).map(|skill| &*skill.name).collect();
        if names.len() > limits::ENUM_NAMES {
            names.clear();
        }
        let optional = |name, description| Parameter { name, description, required: false, values: Vec::new() };
        let mut parameters = vec![
            Parameter {
                name: "name",
                description: "The name of the skill to load.",
                required: !searchable,
                values: names,
            },
            optional("path", "A bundled file path listed by the skill, read instead of the skill's instructions."),
        ];
        if searchable {
            parameters.push(optional(
                "query",
                "A few words on the task, to search the skills instead of loading one. Leave the name out.",
            ));
        }
        parameters
    }
}
