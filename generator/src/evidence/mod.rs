//! What each function's body does: what it keeps, frees, changes, needs and points into.
//!
//! A [`Machine`](machine::Machine) runs one routine on symbols, and gives a summary, which calls to it then apply. It
//! understands a fixed list of constructs, and all else is a doubt. A census of all the summaries then tells what no
//! one routine shows, such as which statics threads could race on.

mod allocations;
mod analysis;
mod calls;
mod census;
mod checks;
mod conduct;
mod control;
mod effects;
mod expressions;
mod faults;
mod machine;
mod memory;
mod needs;
mod place;
mod proof;
mod review;
mod standard;
mod summary;
mod term;
mod wording;

use std::collections::HashMap;

pub(crate) use checks::{Argument, Check, Verdict};
pub(crate) use conduct::{Conduct, Holder, Keep, Party};

use crate::model::code::{Body, Program, RoutineId, Special};
use crate::model::{Access, Class, Dispatch, Function, Model};
use crate::preset::Rules;
use analysis::Analysis;
use census::Census;

#[derive(Default)]
pub(crate) struct Evidence {
    program: Program,
    census: Census,
    conducts: HashMap<RoutineId, Conduct>,
}

impl Evidence {
    pub fn gather(model: &Model, rules: &Rules, program: Program, doing: &str) -> Self {
        let analysis = Analysis::new(model, rules, &program);
        let methods = model.classes.iter().flat_map(|class| &class.methods);
        let is_callable =
            |function: &&Function| function.access != Access::Private || function.dispatch() != Dispatch::Direct;
        let functions = model.functions.iter().chain(methods).filter(is_callable).filter_map(|it| it.identity.clone());
        let specials = [Special::Default, Special::Copy, Special::Assign, Special::Destroy];
        let of_classes = model.classes.iter().flat_map(|class| specials.map(|special| special.key(&class.identity)));
        let id_of = |key: String| program.by_key.get(&key).copied();
        let of_classes = of_classes.filter_map(id_of).filter(|&id| !matches!(program[id].body, Body::Pure));
        let roots: Vec<_> = functions.filter_map(id_of).chain(of_classes).collect();
        let progress = tenon_build::Progress::steps(doing.to_owned(), roots.len());
        let summaries = roots.into_iter().map(|id| (id, analysis.as_called(id)));
        let summaries: Vec<_> = summaries.inspect(|_| progress.advance(1)).collect();

        let census = Census::take(analysis, &summaries);
        let conducts =
            summaries.iter().map(|(id, summary)| (*id, Conduct::new(&program, &census, *id, summary))).collect();
        Self { program, census, conducts }
    }

    /// `None` if nothing is known of it.
    pub fn of_function(&self, function: &Function) -> Option<&Conduct> {
        self.conducts.get(self.program.by_key.get(function.identity.as_ref()?)?)
    }

    pub fn of_special(&self, class: &Class, special: Special) -> Option<&Conduct> {
        self.conducts.get(self.program.by_key.get(&special.key(&class.identity))?)
    }

    /// Whether a const method changes one of its fields that is not `mutable`, by a cast.
    pub fn is_changed_through_const(&self, class: &Class) -> bool {
        self.census.cast_classes.contains(&class.identity)
    }

    /// Whether a const method changes one of its fields, or this one, in any way.
    pub fn has_unsteady_field(&self, class: &Class, name: Option<&str>) -> bool {
        let names = self.census.unsteady_names.get(&class.identity);
        names.is_some_and(|names| name.is_none_or(|name| names.contains(name)))
    }

    /// Whether any function changes the variable of this name.
    pub fn is_changed(&self, variable: &str) -> bool {
        self.census.changed.iter().any(|&id| self.program[id].name == variable)
    }
}
