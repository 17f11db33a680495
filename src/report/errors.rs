//! An exception in plain words, with its place and its fix.

use super::scene::{Mention, Scene, subterms};
use super::unbound::{self, is_arithmetic};
use super::unknown::{Vocabulary, define_it};
use super::words::{counted, indicator, nearest, show};
use super::{loops, phrases, refusals};
use crate::arith::Function;
use crate::term::{Diagnostic, Source, Term};
use crate::vm::Machine;

/// Says what `ball` means. It uses up the machine's backtrace to say where it came from.
pub fn describe_error(m: &mut Machine, ball: &Term) -> Diagnostic {
    describe_error_in(m, ball, None)
}

/// The same, given the source of the query or the directive that was running and where it starts.
pub fn describe_error_in(m: &mut Machine, ball: &Term, query: Option<(&Source, usize)>) -> Diagnostic {
    let backtrace = (m.backtrace.take()).filter(|backtrace| backtrace.ball.as_ref() == Some(ball)).unwrap_or_default();
    let scene = Scene::new(m, &backtrace, query);
    let diagnostic = match ball.as_compound("error") {
        Some([formal, context]) => Error { m, scene: &scene, context }.describe(&formal),
        None => other_ball(m, ball),
    };
    if ball.arg(0).is_some_and(|formal| formal.as_compound::<1>("resource_error").is_some()) {
        return loops::diagnose(m, &backtrace, &scene, diagnostic);
    }
    scene.complete(diagnostic)
}

fn other_ball(m: &Machine, ball: &Term) -> Diagnostic {
    match ball.as_atom() {
        Some("time_limit_exceeded") => Diagnostic::error("the time limit was exceeded"),
        Some("$aborted") => Diagnostic::error("execution was aborted"),
        _ => Diagnostic::error(format!("unhandled exception: `{}`", show(m, ball)))
            .with_help("to handle it, run the goal as `catch(Goal, Ball, Recovery)`"),
    }
}

/// An `error/2` term that is being described.
pub(super) struct Error<'a> {
    pub m: &'a Machine,
    pub scene: &'a Scene,
    context: Term,
}

impl Error<'_> {
    fn describe(&self, formal: &Term) -> Diagnostic {
        let message = self.context.as_compound("context").map(|[_, message]| message);
        if let Some([function]) = message.as_ref().and_then(|detail| detail.as_compound("not_evaluable")) {
            return self.not_a_number(&function);
        }
        let args: Vec<Term> = formal.args().take(4).collect();
        let quote = |term| self.quote(term);
        let mut diagnostic = match (formal.name().unwrap_or_default(), &args[..]) {
            ("instantiation_error", []) => unbound::describe(self.m, self.scene),
            ("uninstantiation_error", [found]) => self
                .blaming(found, format!("expected an unbound variable, found {}", quote(found)))
                .with_help("this argument is a result: pass a new variable"),
            ("type_error", [kind, found]) if kind.as_atom() == Some("evaluable") => self.not_a_number(found),
            ("type_error", [kind, found]) if kind.is_nil() => self.not_a_number(found),
            ("type_error", [kind, found]) => self.wrong_type(kind, found),
            ("domain_error", [domain, found]) => {
                let expected = phrases::expected(self.m, domain);
                self.blaming(found, format!("domain error: expected {expected}, found {}", quote(found)))
            }
            ("existence_error", [kind, culprit]) if kind.as_atom() == Some("procedure") => self.unknown(culprit),
            ("existence_error", [kind, culprit, ..]) => refusals::missing(self, kind, culprit),
            ("permission_error", [action, kind, culprit]) => refusals::forbidden(self, action, kind, culprit),
            ("evaluation_error", [what]) => self.evaluation(what),
            ("resource_error", [what]) => refusals::exhausted(self, what),
            ("representation_error", [what]) => {
                self.plain(format!("representation error: {}", phrases::unrepresentable(self.m, what)))
            }
            ("syntax_error", [what]) => self.plain(format!("syntax error: {}", phrases::syntax(self.m, what))),
            ("unsupported", [feature]) => self
                .plain(format!("unsupported: {}", phrases::words(self.m, feature)))
                .with_note("Hornbook leaves this part of SWI-Prolog out"),
            ("format", [message]) => self
                .plain(format!("format error: {}", phrases::words(self.m, message)))
                .with_help("give a list with one item for each directive, as in `format(\"~w ~w~n\", [A, B])`"),
            ("format_argument_type", [letter, found]) => {
                let letter = phrases::words(self.m, letter);
                self.blaming(found, format!("format error: `~{letter}` cannot print {}", quote(found)))
                    .with_help("`~w` prints any term")
            }
            ("occurs_check", [_, term]) => self
                .plain(format!("occurs check: a variable cannot be {}, which contains it", quote(term)))
                .with_note("the flag `occurs_check` is `error`"),
            ("io_error", [action, stream]) => {
                let action = phrases::words(self.m, action);
                self.plain(format!("I/O error: could not {action} {}", quote(stream)))
            }
            ("assertion_error", [_, goal]) => {
                Diagnostic::error(format!("assertion failed: {}", quote(&unqualified(goal))))
            }
            ("determinism_error", [culprit, _, found, ..]) => {
                let fault = if found.as_atom() == Some("fail") { "failed" } else { "left a choice point" };
                Diagnostic::error(format!(
                    "determinism error: {} must succeed exactly once, but {fault}",
                    quote(&unqualified(culprit))
                ))
            }
            _ => self.plain(format!("unhandled error {}", quote(formal))),
        };
        let message = message.filter(|message| !message.is_var());
        diagnostic.notes.extend(self.place_in_input());
        diagnostic.notes.extend(message.map(|message| phrases::message(self.m, &message)));
        diagnostic
    }

    /// Where reading a file had got to.
    fn place_in_input(&self) -> Option<String> {
        let [file, line, _, _] = self.context.as_compound("file")?;
        Some(format!("the fault is on line {} of {}", show(self.m, &line), file.as_atom()?))
    }

    pub fn quote(&self, term: &Term) -> String {
        format!("`{}`", show(self.m, term))
    }

    /// An error that ends by naming the goal, or else the built-in.
    pub fn plain(&self, title: String) -> Diagnostic {
        let culprit = self.context.as_compound("context").map(|[culprit, _]| unqualified(&culprit));
        let place = match culprit.as_ref().and_then(name_and_arity) {
            Some((name, arity)) if self.scene.goal.is_none() && !name.starts_with('$') => {
                format!(" in {}", indicator(&name, arity))
            }
            _ => self.scene.in_goal(),
        };
        Diagnostic::error(title + &place)
    }

    /// The same, pointing at the variable that holds `found`, if one does.
    pub fn blaming(&self, found: &Term, title: String) -> Diagnostic {
        self.pointing(self.plain(title), |value| value == found)
    }

    fn pointing(&self, diagnostic: Diagnostic, is_culprit: impl Fn(&Term) -> bool) -> Diagnostic {
        let holds = |value: &Term| {
            let nodes = subterms(value, value.root());
            nodes.into_iter().take(200).any(|node| is_culprit(&value.at(node)))
        };
        // The last is taken, since a divisor stands after what it divides.
        let find = |test: &dyn Fn(&Term) -> bool| {
            (self.scene.variables())
                .filter(|one| one.value.as_ref().is_some_and(|value| !value.is_var() && test(value)))
                .last()
        };
        match find(&is_culprit).or_else(|| find(&holds)) {
            Some(Mention { name, span, value: Some(value), .. }) => {
                self.scene.point(diagnostic, Some(*span), &format!("`{name}` is {}", self.quote(value)))
            }
            _ => diagnostic,
        }
    }

    fn wrong_type(&self, kind: &Term, found: &Term) -> Diagnostic {
        let title = format!(
            "type error: expected {}, found {} ({})",
            phrases::expected(self.m, kind),
            self.quote(found),
            phrases::kind_of(found),
        );
        let mut diagnostic = self.blaming(found, title);
        let arithmetic = (self.scene.called.as_ref()).is_some_and(|(name, arity)| is_arithmetic(name, *arity));
        diagnostic.help.extend(phrases::conversion(kind, found, arithmetic).map(str::to_owned));
        diagnostic
    }

    /// `found` is `Name/Arity`, or a list or a string.
    fn not_a_number(&self, found: &Term) -> Diagnostic {
        let Some((name, arity)) = name_and_arity(found).filter(|_| !found.arg(0).is_some_and(|name| name.is_nil()))
        else {
            let found = found.as_compound("/").map_or(found.clone(), |[name, _]| name);
            return self
                .blaming(&found, format!("type error: {} is not a number", self.quote(&found)))
                .with_help("arithmetic takes numbers only: compare other terms with `=` or `==`");
        };
        let title = match arity {
            0 => format!("type error: {} is not a number", self.quote(&Term::atom(&name))),
            _ => format!("type error: {} is not an arithmetic function", indicator(&name, arity)),
        };
        let diagnostic =
            self.pointing(self.plain(title), |value| value.name() == Some(&name) && value.arity() == arity);
        let is_written = diagnostic.primary.is_none();
        let variable = (self.scene.mentions.iter())
            .find(|one| arity == 0 && is_written && one.name.to_lowercase() == name.to_lowercase());
        let functions = Function::ALL.iter().filter(|function| function.arity == arity && arity > 0);
        let is_predicate = Vocabulary::new(self.m).own_arities(&name).any(|own| own == arity + 1)
            || self.m.declared_as(&name, arity + 1).is_some();
        let is_whole_value = (self.scene.goal.as_ref()).is_none_or(|goal| !goal.contains(['+', '-', '*', '/']));
        diagnostic.with_help(if let Some(variable) = variable {
            format!("did you mean the variable `{}`?", variable.name)
        } else if arity > 0 && is_predicate {
            format!("a predicate returns no value: call `{name}(..., Result)` first, then use `Result`")
        } else if let Some(meant) = nearest(&name, functions, |function| function.name) {
            format!("did you mean {}?", indicator(meant.name, arity))
        } else if arity == 0 && name.parse::<f64>().is_ok_and(f64::is_finite) {
            "this is an atom made of digits: convert it with `atom_number/2`".to_owned()
        } else if self.scene.is_call_of(&["is"], 2) && is_whole_value {
            "`is` computes numbers only: to give a variable any other value, use `=`".to_owned()
        } else if self.scene.is_call_of(&["=:=", "=\\="], 2) {
            "this compares numbers only: compare other terms with `==` or `\\==`".to_owned()
        } else if self.scene.is_call_of(&["<", ">", "=<", ">="], 2) {
            "this compares numbers only: order other terms with `@<`, `@>`, `@=<` or `@>=`".to_owned()
        } else {
            "arithmetic takes numbers only".to_owned()
        })
    }

    fn evaluation(&self, what: &Term) -> Diagnostic {
        let cause = match what.as_atom() {
            Some("zero_divisor") => {
                let diagnostic = self.plain("evaluation error: division by zero".to_owned());
                let is_zero = |value: &Term| value.as_i64() == Some(0) || value.as_f64() == Some(0.0);
                return self.pointing(diagnostic, is_zero).with_help("test the divisor first, with `Divisor =\\= 0`");
            }
            Some("undefined") => "the result is undefined".to_owned(),
            Some("float_overflow") => "the result is too large for a float".to_owned(),
            Some("float_underflow" | "underflow") => "the result is too small for a float".to_owned(),
            Some("int_overflow") => "the result is too large an integer".to_owned(),
            _ => phrases::words(self.m, what),
        };
        let mut diagnostic = self.plain(format!("evaluation error: {cause}"));
        for one in self.scene.variables().take(4) {
            if let Some(value) = one.value.as_ref().filter(|value| !value.is_var()) {
                diagnostic =
                    self.scene.label(diagnostic, one.span, &format!("`{}` is {}", one.name, self.quote(value)));
            }
        }
        diagnostic
    }

    fn unknown(&self, culprit: &Term) -> Diagnostic {
        let Some((name, arity)) = name_and_arity(&unqualified(culprit)) else {
            return Diagnostic::error(format!("unknown procedure {}", self.quote(culprit)));
        };
        let module = (culprit.as_compound(":")).map(|[module, _]| format!("{module}:"));
        let module = module.filter(|module| module != "user:").unwrap_or_default();
        let diagnostic = Diagnostic::error(format!("unknown procedure {module}{}", indicator(&name, arity)));
        let adding = match self.is_in_notebook() {
            true => "leave out the `?-`",
            false => "put it in a file and consult that, type it after `[user].`, or use `assertz/1`",
        };
        let is_operand = |term: &Term| term.is_var() || term.as_number().is_some();
        let help = match (&*name, arity) {
            ("=>", 2) if !self.scene.in_query || self.scene.arguments.iter().any(is_operand) => {
                "`=>` does not compare numbers: write `>=`".to_owned()
            }
            (":-" | "-->" | "=>", 2) => format!("a query asks, and cannot add a rule: {adding}"),
            (":-" | "?-", 1) => format!("leave out the `{name}`"),
            _ => return self.undefined(&name, arity, diagnostic, adding),
        };
        diagnostic.with_help(help)
    }

    fn is_in_notebook(&self) -> bool {
        (self.m.extensions.find::<super::Reports>()).is_some_and(|reports| reports.in_notebook)
    }

    fn undefined(&self, name: &str, arity: usize, error: Diagnostic, adding: &str) -> Diagnostic {
        let scene = self.scene;
        let typed = scene.in_query && !scene.in_directive && scene.is_call_of(&[name], arity) && scene.goal.is_some();
        let is_fact = typed && arity > 0 && scene.mentions.is_empty();
        let as_fact = format!("a query asks, and does not add a fact: to add it, {adding}");
        let (error, help) = match Vocabulary::new(self.m).suggest(name, arity, error) {
            // A name near one of the program's may still be meant as new.
            Ok(error) if is_fact && !error.secondary.is_empty() => (error, as_fact),
            Ok(error) => return error,
            Err(error) if is_fact => (*error, as_fact),
            Err(error) if typed => {
                let count = counted(arity, "argument");
                let cure = match self.is_in_notebook() {
                    true => "run the cell",
                    false => "consult the file",
                };
                let help = format!("nothing loaded defines `{name}` with {count}: {cure} that does");
                (*error, help)
            }
            Err(error) if scene.in_directive => {
                let help = "a directive runs as soon as it is read: put it below the clauses that it needs";
                (*error, help.to_owned())
            }
            Err(error) => (*error, define_it(name, arity)),
        };
        error.with_help(help)
    }
}

pub(super) fn unqualified(term: &Term) -> Term {
    term.as_compound(":").map_or_else(|| term.clone(), |[_, inner]| inner)
}

/// The parts of `Name/Arity`.
pub(super) fn name_and_arity(term: &Term) -> Option<(String, usize)> {
    let [name, arity] = term.as_compound("/")?;
    Some((name.as_atom()?.to_owned(), arity.as_i64()?.try_into().ok()?))
}
