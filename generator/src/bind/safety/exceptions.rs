//! Which thrown objects Rust may look at. An `Error` outlives the call that failed, and goes to any thread.

use super::Facts;
use crate::model::{ClassId, Dispatch, Type};

/// A `mutable` field of one of these is safe to use from several threads.
const SYNCHRONISED: [&str; 5] = ["atomic", "mutex", "once_flag", "recursive_mutex", "shared_mutex"];

impl Facts<'_> {
    /// Whether `downcast_ref` may give a reference to this class, whose virtual methods may be an heir's.
    pub fn can_be_downcast_to(&self, id: ClassId) -> bool {
        let heirs = self.types.descendants(id).into_iter().filter(|_| self.model[id].traits().polymorphic);
        let overrides = |heir: &ClassId| self.overrides_any_of(*heir, id);
        let borrows = |class| self.shape(class).view && self.copy_shares_targets(class);
        [id].into_iter().chain(heirs.filter(overrides)).all(|class| !borrows(class) && self.is_sync(class))
    }

    fn overrides_any_of(&self, heir: ClassId, base: ClassId) -> bool {
        let declares = |name: &String| self.model[base].methods.iter().any(|method| method.decl.name == *name);
        let virtuals = self.model[heir].methods.iter().filter(|method| method.dispatch() != Dispatch::Direct);
        virtuals.map(|method| &method.decl.name).any(declares)
    }

    /// Whether two threads may call its const methods.
    ///
    /// ```cpp
    /// class ParseError { mutable std::string cache; public: std::string detail() const; };  // they may not
    /// ```
    fn is_sync(&self, id: ClassId) -> bool {
        let is_vouched_for = self.model.lineage(id).iter().any(|&class| self.types.rules[class].sync);
        let fields = self.types.classes_inside(id).flat_map(|class| &self.model[class].fields);
        is_vouched_for || fields.filter(|field| field.is_mutable).all(|field| self.is_synchronised(&field.ty))
    }

    fn is_synchronised(&self, ty: &Type) -> bool {
        match ty.class() {
            Some(id) => self.types.parts_of(id).all(|part| self.is_synchronised(part)),
            None => SYNCHRONISED.iter().any(|name| ty.is_std(name)),
        }
    }
}
