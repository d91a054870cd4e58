//! Writes each probe as C++ declarations, in the terms of `probe.h`.

use super::importer::Importer;
use super::probe::{Constant, Probe};
use crate::model::{ClassId, Scope, Style, Type, Variable};

impl Importer<'_> {
    fn expression(&self, constant: Constant) -> String {
        match constant {
            Constant::Variable(index) => self.model.qualified(&self.model.variables[index].decl, Style::Code),
            Constant::Macro(index) => self.model.macros[index].decl.name.clone(),
        }
    }

    /// Lets a preset's text, or a macro, use the names around a declaration.
    pub(super) fn using(&self, scope: &Scope) -> String {
        let path = self.model.namespace(scope);
        (1..=path.len()).map(|depth| format!("using namespace ::{}; ", path[..depth].join("::"))).collect()
    }

    pub(super) fn question(&self, probe: &Probe) -> String {
        let class = |id: &ClassId| self.model.code(&Type::Class(*id));
        let object = |id| format!("tenon::make<const {}&>()", class(id));
        match probe {
            Probe::Class(id) => {
                format!("using TenonType = {}; constexpr unsigned traits = tenon::traits<TenonType>();", class(id))
            }
            Probe::Item(id) => format!(
                "using TenonType = decltype(void({0}.end()), *{0}.begin()); using TenonIterator = decltype({0}.begin()); constexpr int lends = tenon::lends<TenonIterator>;",
                object(id)
            ),
            Probe::Operator(id, "<<") => {
                format!("using TenonType = decltype(operator<<(tenon::make<std::ostream&>(), {}));", object(id))
            }
            Probe::Operator(id, symbol) => {
                format!("using TenonType = decltype(operator{symbol}({0}, {0}));", object(id))
            }
            Probe::ClassInstance(decl, arguments) => format!(
                "{}using TenonType = {}<{arguments}>;",
                self.using(&decl.scope),
                self.model.qualified(decl, Style::Code)
            ),
            Probe::FunctionInstance(callee, arguments) => {
                self.using(self.callee_scope(callee)) + &callee.probe(arguments)
            }
            Probe::StaticMember(Variable { decl, .. }) => {
                format!("using TenonType = decltype({});", self.model.qualified(decl, Style::Code))
            }
            Probe::Friend(_, expression, _) | Probe::Enumerator(_, expression) => {
                format!("using TenonType = decltype({expression});")
            }
            Probe::MemberType(decl) => format!("using TenonType = {};", self.model.qualified(decl, Style::Code)),
            Probe::Signature(index, _) => {
                format!("using TenonType = {};", self.signature_of(*index).unwrap_or_default())
            }
            Probe::Expansion(index) => {
                format!("const char* text = TENON_EXPANDED({});", self.model.macros[*index].decl.name)
            }
            // The braces refuse a list, of which parentheses would give the last item, and the comma a list of one.
            Probe::Value(constant) => format!(
                "const auto value{{{0},}}; const auto size = tenon::text(({0})).size();",
                self.expression(*constant)
            ),
            Probe::Bytes(constant, _, len) => {
                let text = self.expression(*constant);
                (0..*len)
                    .step_by(8)
                    .map(|at| format!("const auto at{at} = tenon::eight_bytes(tenon::text(({text})), {at}); "))
                    .collect()
            }
        }
    }
}
