//! Writes a condition as C++ for a shim, and as text for people.

use super::checks::{Argument, Check, Judge};
use super::place::{Place, Root, Step};
use super::term::{Aspect, Term};
use crate::model::code::Operator;

/// A larger condition is no check that anyone could read.
const LARGEST_CHECK: usize = 60;

impl Judge<'_> {
    pub fn check(&self, condition: &Term) -> Option<Check> {
        let mut members = Vec::new();
        let (code, text) = self.write(condition, &mut members).filter(|_| condition.size() <= LARGEST_CHECK)?;
        let text = text
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'))
            .filter(|_| matches!(condition, Term::Binary(..)))
            .unwrap_or(&text);
        Some(Check { condition: code, text: text.to_owned(), members })
    }

    /// As C++, and for people.
    fn write(&self, term: &Term, members: &mut Vec<String>) -> Option<(String, String)> {
        let both = |text: String| (text.clone(), text);
        let parts: Vec<_> = term.parts().iter().map(|part| self.write(part, members)).collect::<Option<_>>()?;
        Some(match (term, &parts[..]) {
            (Term::Integer(value), _) if i128::from(i64::MIN) == *value => ("INT64_MIN".into(), value.to_string()),
            (Term::Integer(value), _) if i64::try_from(*value).is_ok() => both(value.to_string()),
            (Term::Integer(value), _) => (format!("{}ull", u64::try_from(*value).ok()?), value.to_string()),
            (Term::Float(bits), _) if f64::from_bits(*bits).is_finite() => both(format!("{:?}", f64::from_bits(*bits))),
            (Term::Entry(aspect, place), _) => {
                let (code, text) = self.write_place(place, members)?;
                match aspect {
                    Aspect::Number => (code, text),
                    Aspect::Size => (format!("{code}.size()"), format!("{text}.size()")),
                    Aspect::Presence => (format!("static_cast<bool>({code})"), text),
                    Aspect::Extent | Aspect::Terminated => return None,
                }
            }
            (Term::Not(_), [(code, text)]) => (format!("!static_cast<bool>({code})"), format!("!{text}")),
            (Term::Convert(to, ..), [(code, text)]) => {
                (format!("static_cast<{}>({code})", to.spelling()), text.clone())
            }
            (Term::Choice(_), [a, b, c]) => {
                (format!("(static_cast<bool>({}) ? {} : {})", a.0, b.0, c.0), format!("({} ? {} : {})", a.1, b.1, c.1))
            }
            (Term::Binary(operator, scalar, _), [a, b]) => {
                let (symbol, ty) = (symbol(*operator), scalar.spelling());
                let code = format!("(static_cast<{ty}>({}) {symbol} static_cast<{ty}>({}))", a.0, b.0);
                let is_logical = matches!(operator, Operator::And | Operator::Or);
                let [a, b] = [(&a.1, 0), (&b.1, 1)].map(|(text, at)| match &term.parts()[at] {
                    Term::Binary(inner, ..) if is_logical && (inner == operator || *inner < Operator::And) => {
                        &text[1..text.len() - 1]
                    }
                    _ => &text[..],
                });
                (code, format!("({a} {symbol} {b})"))
            }
            _ => return None,
        })
    }

    fn write_place(&self, place: &Place, members: &mut Vec<String>) -> Option<(String, String)> {
        let mut code = match (place.root, self.argument(place)) {
            (Root::This, _) => "{}".to_owned(),
            (
                Root::Parameter(index),
                Some(
                    Argument::Value { is_readable: true }
                    | Argument::View { is_readable: true }
                    | Argument::Object { is_readable: true, .. },
                ),
            ) => format!("{{{}}}", index + 1),
            _ => return None,
        };
        let mut text = code.replace("{}", "self");
        for step in &place.steps {
            match step {
                Step::Field(id) => {
                    let member = &self.evidence.program[*id];
                    let path = member.path.as_ref()?;
                    let at = members.iter().position(|known| known == path).unwrap_or_else(|| {
                        members.push(path.clone());
                        members.len() - 1
                    });
                    code = format!("tenon::field({code}, {{m{}}})", at + 1);
                    text = format!("{text}.{}", member.name);
                }
                Step::Deref | Step::Object => code = format!("(*{code})"),
                Step::Sole | Step::Count => {}
                Step::Items => return None,
            }
        }
        Some((code, text))
    }
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
        Operator::BitAnd => "&",
        Operator::BitOr => "|",
        Operator::BitXor => "^",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::Less => "<",
        Operator::AtMost => "<=",
        Operator::Equal => "==",
        Operator::Differs => "!=",
        Operator::And => "&&",
        Operator::Or => "||",
    }
}
