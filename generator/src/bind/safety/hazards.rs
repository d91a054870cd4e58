//! Why a call is `unsafe`.

use super::Facts;
use super::borrows::Borrows;
use super::invocation::{Invocation, Moving};
use super::purposes::Purpose;
use crate::api::{Bound, Hazard};
use crate::bind::rules::Ruled;
use crate::bind::types::{Site, Usage, character};
use crate::model::{ClassId, Function};
use crate::rust::Life;

impl Facts<'_> {
    /// All of a call's hazards. Only its signature can tell whether it `takes_raw_pointer`.
    pub fn hazards(&self, call: &Invocation, borrows: &Borrows, takes_raw_pointer: bool) -> Vec<Hazard> {
        let own = [
            call.rules.hazard.clone(),
            takes_raw_pointer.then_some(Hazard::RawPointer),
            call.function.variadic.then_some(Hazard::VariableArguments),
            call.purposes.contains(&Purpose::Doubtful).then_some(Hazard::DoubtfulLength),
            self.is_deleter(call.function).then_some(Hazard::Frees),
            self.may_slice(call).then_some(Hazard::Slices),
            self.freeing_hazard(call),
            self.aliasing_hazard(call),
            self.may_copy_closures(call).then_some(Hazard::CopiesClosures),
            self.output_hazard(call.function),
            (self.moving(call) == Some(Moving::InPlace)).then_some(Hazard::MovesFromObject),
        ];
        own.into_iter().flatten().chain(self.position_hazards(call)).chain(borrows.hazards.iter().cloned()).collect()
    }

    /// Whether the `deleter` of a function's class, or of its parameter's, calls it.
    fn is_deleter(&self, function: &Function) -> bool {
        let pointed_to = function.parameters.iter().filter_map(|parameter| parameter.ty.pointee()?.class());
        let classes = function.decl.scope.class().into_iter().chain(pointed_to);
        let deleters = classes.filter_map(|id| self.types.rules[id].deleter);
        let mut words = deleters.flat_map(|deleter| deleter.split(|c: char| !c.is_alphanumeric() && c != '_'));
        words.any(|word| word == function.decl.name)
    }

    /// Assigning through a reference to a base changes only that part of an heir.
    fn may_slice(&self, call: &Invocation) -> bool {
        let may_be_base = |id| self.types.has_heirs(id) && !self.shape(id).is_inline();
        let takes_object = call.function.parameters.iter().any(|it| self.types.plain_class(it.ty.decayed()).is_some());
        call.function.operator() == Some("=") && takes_object && call.site.class.is_some_and(may_be_base)
    }

    /// The C++ body of a virtual method gets its arguments as an override does. So what the method's own function
    /// checks or demands is left to the caller.
    pub fn body_hazards(&self, method: &Ruled, class: ClassId) -> Vec<Hazard> {
        self.bound_body_hazards(method, class).unwrap_or_else(|reason| vec![Hazard::BodySkipped(reason)])
    }

    /// Whether the C++ body of a virtual method must run under the lock for statics.
    pub fn body_locks(&self, method: &Ruled, class: ClassId) -> bool {
        let call = self.invocation(method, method.function.parameters.len(), Site::new(class, Usage::Subclass));
        call.is_ok_and(|call| self.judge(&call, |_| true).locks)
    }

    fn bound_body_hazards(&self, method: &Ruled, class: ClassId) -> Bound<Vec<Hazard>> {
        let Ruled { function, rules } = method;
        let call = self.invocation(method, function.parameters.len(), Site::new(class, Usage::Subclass))?;
        let borrows = self.borrows(&call)?;

        let mut hazards = Vec::from_iter(rules.hazard.clone());
        hazards.extend(self.conditions(&call).into_iter().map(Hazard::Requires));
        let kept = function.parameters.iter().zip(&borrows.lives).filter(|(_, life)| **life == Life::Static);
        hazards.extend(kept.map(|(parameter, _)| Hazard::BodyKeeps(parameter.name.clone())));
        let has_text = || self.sources(&call).iter().any(|source| self.reaches(&source.referent, &[character()]));
        if function.result.is_c_string() && (self.has_unseen_parts(class) || has_text()) {
            hazards.push(Hazard::BodyLendsText);
        }
        let judgement = self.judge(&call, |_| true);
        hazards.extend(judgement.checks.into_iter().map(|check| Hazard::Requires(check.text)));
        hazards.extend(borrows.hazards.into_iter().chain(judgement.hazards));
        Ok(hazards)
    }
}
