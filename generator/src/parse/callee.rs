//! Writes the call by which a probe makes an instance of a function template.

use super::guessed::Likeness;
use super::identity::Place;
use super::spelling::{in_instance, replace_word, split_list};

/// What it takes to write a call to a function template, once its arguments are chosen.
pub(super) struct Callee {
    /// Into the model's templates.
    pub index: usize,
    /// The call, up to the template arguments.
    pub target: String,
    pub deduced: bool,
    /// Set if Tenon chooses its instances.
    pub guessed: Option<Likeness>,
    pub place: Place,
    /// For each template parameter: its name, and whether it is a type.
    pub parameters: Vec<(String, bool)>,
    /// The canonical types of the required function parameters, with clang's `type-parameter-D-I` in them.
    pub required: Vec<String>,
    /// The arguments of the class template around it, if there is one.
    pub outer: Vec<String>,
}

/// The name that a probe gives to a type argument.
pub(super) fn argument_alias(index: usize) -> String {
    format!("TenonArgument{index}")
}

impl Callee {
    /// Declarations that alias each type argument, and then name the type of a call.
    ///
    /// ```cpp
    /// using TenonArgument0 = int;
    /// using TenonCall = decltype(twice <TenonArgument0>(tenon::make<TenonArgument0>()));
    /// ```
    pub fn probe(&self, arguments: &str) -> String {
        let (mut aliases, mut names) = (String::new(), Vec::new());
        for (index, argument) in split_list(arguments).into_iter().enumerate() {
            if self.takes_type(index) {
                let alias = argument_alias(index);
                aliases += &format!("using {alias} = {argument}; ");
                names.push(alias);
            } else {
                names.push(argument.to_owned());
            }
        }
        format!("{aliases}using TenonCall = decltype({});", self.call(&names))
    }

    pub fn call(&self, arguments: &[String]) -> String {
        // The space keeps `operator<` from becoming `operator<<`.
        let explicit = if self.deduced { String::new() } else { format!(" <{}>", arguments.join(", ")) };
        format!("{}{explicit}({})", self.target, self.values(arguments).join(", "))
    }

    /// Arguments past the last parameter belong to it: it is a pack.
    fn takes_type(&self, index: usize) -> bool {
        self.parameters.get(index).or(self.parameters.last()).is_some_and(|(_, is_type)| *is_type)
    }

    /// An expression for each required function parameter, and for each item of a pack.
    fn values(&self, arguments: &[String]) -> Vec<String> {
        let pack = self.parameters.len().saturating_sub(1)..arguments.len();
        let mut values = Vec::new();
        for ty in &self.required {
            match ty.strip_suffix("...") {
                Some(pattern) => values.extend(pack.clone().map(|item| self.value(pattern, arguments, Some(item)))),
                None => values.push(self.value(ty, arguments, None)),
            }
        }
        values
    }

    /// An expression of type `ty`, with the template's arguments filled in.
    fn value(&self, ty: &str, arguments: &[String], pack_item: Option<usize>) -> String {
        let depth = usize::from(!self.outer.is_empty());
        let mut ty = ty.to_owned();
        for (index, (name, _)) in self.parameters.iter().enumerate().take(arguments.len()) {
            let is_last = index + 1 == self.parameters.len();
            let argument = &arguments[pack_item.filter(|_| is_last).unwrap_or(index)];
            ty = replace_word(&ty, &format!("type-parameter-{depth}-{index}"), argument);
            ty = replace_word(&ty, &format!("value-parameter-{depth}-{index}"), argument);
            ty = replace_word(&ty, name, argument);
        }
        format!("tenon::make<{}>()", in_instance(ty, &self.outer))
    }
}
