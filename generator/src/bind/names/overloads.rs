//! Which overload of a function gets its bare name, and which names the others wish for.

use std::collections::BTreeMap;

use super::Names;
use super::namer::Wish;
use super::operators::operator_word;
use super::suffixes;
use crate::bind::rules::Ruled;
use crate::model::{Function, FunctionKind, InstanceRole, Model, Qualifier, Scalar, Type};
use crate::preset::Case;
use crate::rust::{legal, snake, suffixed};

/// These would hide a method of a common trait, or of the runtime's pointers.
const TRAIT_METHODS: [&str; 19] = [
    "as_mut",
    "as_ref",
    "borrow",
    "borrow_mut",
    "clone",
    "clone_from",
    "clone_into",
    "default",
    "deref",
    "deref_mut",
    "downcast",
    "drop",
    "from",
    "into",
    "to_owned",
    "try_from",
    "try_into",
    "type_id",
    "upcast",
];

/// One C++ function, or one template, that needs a name for each number of arguments that it is bound with.
pub(crate) struct Overload<'f> {
    pub ruled: &'f Ruled<'f>,
    /// Without the defaulted arguments, and with them.
    pub keys: Vec<String>,
    pub rank: Rank,
    /// A raw pointer goes in or comes out.
    pub raw: bool,
}

/// In the order in which overloads get the bare name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Own,
    Inherited,
    /// A template that the preset does not list.
    Tried,
    /// One instance of a template, which gets the bare name only if it has no rival.
    Instance,
}

/// Which of Rust's own names a function must keep clear of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    Free,
    Member,
    /// Of a class that implements `Display`, and so has a `to_string`.
    MemberOfDisplayed,
}

/// The overloads that share a name.
struct Group<'g> {
    base: String,
    /// `None` if the name is invented, as an operator's is.
    cpp: Option<&'g str>,
    /// The one that deserves the bare name comes first.
    overloads: Vec<&'g Overload<'g>>,
}

impl Overload<'_> {
    fn function(&self) -> &Function {
        &self.ruled.function
    }

    /// The least gets the bare name.
    fn precedence(&self, model: &Model, rivals: &[&Self]) -> impl Ord + use<> {
        let (function, parameters) = (self.function(), &self.function().parameters);
        // Another overload nearly always takes the same slice.
        let takes_braces = parameters.iter().any(|parameter| parameter.ty.decayed().is_std("initializer_list"));
        let takes_rvalue = parameters.iter().any(|parameter| matches!(parameter.ty, Type::RValue(_)));
        let is_awkward = (self.rank == Rank::Instance, self.raw || takes_braces);
        let moves = (Twin::of(function) == Twin::Moving, takes_rvalue);
        let steals = rivals.iter().any(|rival| would_take_number(model, function, rival.function()));
        (is_awkward, self.rank, function.required(), function.instance.is_none(), moves, steals)
    }

    /// Whether the two differ only in what follows their parameters.
    fn is_twin_of(&self, other: &Self) -> bool {
        let (own, theirs) = (self.function(), other.function());
        let [own_arguments, their_arguments] = [own, theirs].map(|it| it.instance.as_ref().map(|it| &it.arguments));
        let is_alike = own.parameters.iter().map(|it| &it.ty).eq(theirs.parameters.iter().map(|it| &it.ty))
            && own_arguments == their_arguments;
        // A const method gives its functor const items, so the two closures differ.
        let take_functors = [own, theirs].iter().all(|it| it.is_instance_for(InstanceRole::Closure));
        self.rank == other.rank && (is_alike || (take_functors && own.parameters.len() == theirs.parameters.len()))
    }
}

/// The first of these that a class has leads, and the others add a suffix to its name.
///
/// ```cpp
/// const Row& row() const;  // row
/// Row& row();              // row_mut
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Twin {
    Const,
    Mutable,
    Moving,
}

impl Twin {
    fn of(function: &Function) -> Self {
        match function.method() {
            Some(method) if method.qualifier == Qualifier::RValue => Self::Moving,
            Some(method) if !method.is_const => Self::Mutable,
            _ => Self::Const,
        }
    }
}

impl Group<'_> {
    /// The twin whose name this overload's follows.
    fn leader_of(&self, overload: &Overload) -> Option<usize> {
        let twin = |index: &usize| Twin::of(self.overloads[*index].function());
        let twins = (0..self.overloads.len()).filter(|&index| self.overloads[index].is_twin_of(overload));
        twins.min_by_key(twin).filter(|leader| twin(leader) < Twin::of(overload.function()))
    }
}

impl Names<'_> {
    /// The name of a function or a variable, in the preset's case.
    pub fn word(&self, name: &str, spelling: Spelling) -> String {
        let word = if self.case == Case::Keep { legal(name) } else { snake(name) };
        let hides_trait = match spelling {
            Spelling::Free => false,
            Spelling::Member => TRAIT_METHODS.contains(&&*word),
            Spelling::MemberOfDisplayed => TRAIT_METHODS.contains(&&*word) || word == "to_string",
        };
        if hides_trait { word + "_cpp" } else { word }
    }

    /// Adds a wish for each key. `constructor` is what a constructor is called.
    pub fn wish_overloads(
        &self,
        overloads: &[Overload],
        constructor: &str,
        spelling: Spelling,
        wishes: &mut Vec<Wish>,
    ) {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for overload in overloads {
            let function = overload.function();
            let name = match operator_word(self.model, function) {
                Some(invented) => (self.word(&invented, spelling), None),
                None if function.is_constructor() => (constructor.to_owned(), Some(constructor)),
                None => (self.word(&function.decl.name, spelling), Some(&*function.decl.name)),
            };
            by_name.entry(name).or_default().push(overload);
        }
        for ((base, cpp), mut all) in by_name {
            let rivals = all.clone();
            all.sort_by_cached_key(|overload| overload.precedence(self.model, &rivals));
            let has_getter = all[0].function().required() == 0;
            let mut take = |test: fn(&Function) -> bool, prefix: &str| Group {
                base: format!("{prefix}_{base}"),
                cpp: None,
                overloads: all.extract_if(.., |overload| has_getter && test(overload.function())).collect(),
            };
            let [setters, copiers] = [take(is_setter, "set"), take(is_copying_setter, "with")];
            let groups = [Group { base, cpp, overloads: all }, setters, copiers];
            for group in groups.iter().filter(|group| !group.overloads.is_empty()) {
                self.wish_group(group, wishes);
            }
        }
    }

    fn wish_group(&self, group: &Group, wishes: &mut Vec<Wish>) {
        let order = self.wishing_order(group);
        let bare = group.overloads[order[0]];
        let mut positions = BTreeMap::new();
        for &index in &order {
            let overload = group.overloads[index];
            let (function, key) = (overload.function(), overload.keys[0].clone());
            let mut wish = match group.leader_of(overload) {
                Some(leader) => {
                    let twin_suffix = match Twin::of(function) {
                        Twin::Const => None,
                        Twin::Mutable => Some(suffixes::MUTABLE),
                        Twin::Moving => Some(suffixes::MOVING),
                    };
                    let follows = positions.get(&leader).copied().zip(twin_suffix);
                    Wish { follows, ..Wish::invented(key, []) }
                }
                None => self.leading_wish(group, overload, index == order[0]).renamed(self.new_name(overload)),
            };
            // A setter that gives its object back may meet a plain one of the same name.
            let is_setter = index == order[0] && group.cpp.is_none() && is_setter(function);
            wish.invented.extend(group.base.strip_prefix("set_").filter(|_| is_setter).map(|it| format!("with_{it}")));
            let suffixes = suffixes::between(self.types, function, bare.function(), group.cpp.is_some());
            wish.invented.extend(suffixes.iter().map(|suffix| suffixed(&group.base, suffix)));

            let position = wishes.len();
            positions.insert(index, position);
            wishes.push(wish);
            let with_defaults = |key: &String| Wish {
                follows: Some((position, suffixes::WITH_DEFAULTS)),
                ..Wish::invented(key.clone(), [])
            };
            wishes.extend(overload.keys[1..].iter().map(with_defaults));
        }
    }

    /// Indexes into the group: the one with the bare name, then the others that lead, and then their twins.
    fn wishing_order(&self, group: &Group) -> Vec<usize> {
        let overloads = &group.overloads;
        let (mut leaders, followers): (Vec<_>, Vec<_>) =
            (0..overloads.len()).partition(|&index| group.leader_of(overloads[index]).is_none());
        // The lock may have given the bare name to another, and then a newcomer must tell itself from that one.
        let has_bare_name = |&index: &usize| self.lock.names.get(&overloads[index].keys[0]) == Some(&group.base);
        if let Some(position) = leaders.iter().position(has_bare_name) {
            leaders[..=position].rotate_right(1);
        }
        // Of `pow(Tensor, Scalar)` and `pow(Scalar, Tensor)`, the one that starts as the bare one does is `pow_scalar`.
        let first_type = |index: usize| overloads[index].function().parameters.first().map(|first| &first.ty);
        let bare_type = first_type(leaders[0]);
        leaders[1..].sort_by_key(|&index| {
            let overload = overloads[index];
            (overload.rank, overload.raw, overload.function().required(), first_type(index) != bare_type)
        });
        [leaders, followers].concat()
    }

    fn leading_wish(&self, group: &Group, overload: &Overload, is_bare: bool) -> Wish {
        let (key, base) = (overload.keys[0].clone(), group.base.clone());
        match group.cpp {
            _ if overload.rank == Rank::Instance && group.overloads.len() > 1 => {
                Wish::invented(key, suffixes::instance_names(self.types, &base, overload.function()))
            }
            Some(cpp) if is_bare && overload.rank != Rank::Inherited => Wish::real(key, cpp, base),
            _ if is_bare => Wish { hides: true, ..Wish::invented(key, [base]) },
            _ => Wish::invented(key, []),
        }
    }

    /// A template's new name is for its generic function. An instance takes one only from a rule of its own.
    fn new_name<'o>(&'o self, overload: &Overload<'o>) -> Option<&'o str> {
        let own = overload.ruled.rules.rename;
        let Some(instance) = &overload.function().instance else { return own };
        let shared = self.types.rules.template(instance.template).rename;
        if overload.rank == Rank::Instance { own.filter(|_| own != shared) } else { shared }
    }
}

/// Whether in Rust it would accept a number for which C++ prefers `rival`.
///
/// ```cpp
/// void put(std::optional<int> value);  // it would
/// void put(wchar_t value);             // so would this
/// void put(int value);
/// ```
fn would_take_number(model: &Model, function: &Function, rival: &Function) -> bool {
    let is_number = |ty: &Type| ty.scalar().is_some_and(|it| !it.is_wide_character() && it != Scalar::Bool);
    let converts = |made: &Function| {
        let takes_one = made.required() == 1 && is_number(made.parameters[0].ty.decayed());
        made.kind == FunctionKind::Constructor { explicit: false } && takes_one
    };
    let absorbs = |ty: &Type| {
        let holds_number =
            ["optional", "variant"].iter().any(|name| ty.is_std(name)) && ty.parts().into_iter().any(is_number);
        let is_made_from_one = ty.class().is_some_and(|id| model[id].methods.iter().any(converts));
        holds_number || is_made_from_one || ty.scalar().is_some_and(Scalar::is_wide_character)
    };
    let pairs = function.parameters.iter().zip(&rival.parameters).take(function.required());
    let differing: Vec<_> = pairs.map(|(a, b)| (a.ty.decayed(), b.ty.decayed())).filter(|(a, b)| a != b).collect();
    function.required() == rival.required()
        && matches!(differing[..], [(own, theirs)] if is_number(theirs) && absorbs(own))
}

/// It takes one value and returns `*this`.
///
/// ```cpp
/// int stride() const;        // stride
/// Options& stride(int size); // set_stride
/// ```
fn is_setter(function: &Function) -> bool {
    let returns_this = function.decl.scope.class().is_some_and(|id| function.result == Type::Class(id).reference());
    returns_this
        && function.required() == 1
        && function.parameters.len() == 1
        && function.operator().is_none()
        && function.method().is_some()
}

/// It gives a copy of its object, with the value that it is named for.
///
/// ```cpp
/// int stride() const;                // stride
/// Options stride(int stride) const;  // with_stride
/// ```
fn is_copying_setter(function: &Function) -> bool {
    let returns_copy = function.decl.scope.class().is_some_and(|id| function.result == Type::Class(id));
    let is_named_for_value = matches!(&function.parameters[..], [only] if only.name == function.decl.name);
    returns_copy && is_named_for_value && function.required() == 1 && function.method().is_some()
}
