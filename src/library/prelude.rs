//! Loading the part of the library that is written in Prolog, a file at a time.
//!
//! The file `prelude/lists.pl` becomes the module `'$lists'`, so that a program is free to have a
//! module `lists`. It exports what its `%!` lines and export/1 declare. Its directives only declare
//! things, so loading it runs no Prolog and can happen in the middle of a call.

use super::Head;
use crate::builtins::{args, define, meta};
use crate::compile::Callee;
use crate::database::{Definition, End, ModuleKind, Origin};
use crate::heap::{Atom, Attributes, Cell, Functor, Stored};
use crate::load::grammar;
use crate::syntax::{OperatorType, Operators, ReadOptions, Reader, SyntaxErrorKind};
use crate::term::{OutOfMemory, Source, Term};
use crate::vm::{Machine, OperatorDeclaration, Throws};

/// A file of the prelude.
pub struct PreludeFile {
    /// Its path in `prelude/`, without the extension.
    pub name: &'static str,
    pub text: &'static str,
    /// The heads on its `%!` lines.
    pub heads: &'static [&'static str],
    /// Its op/3 directives.
    operators: &'static [&'static str],
}

/// A file's clauses, each with its predicate, and its directives.
type Contents = (Vec<(Callee, Stored)>, Vec<Stored>);

impl PreludeFile {
    pub const ALL: &[PreludeFile] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));

    pub fn named(name: &str) -> Option<&'static PreludeFile> {
        PreludeFile::ALL.iter().find(|file| file.name == name)
    }

    /// The name by which programs load the file: that of its folder, if that is a library too.
    pub fn library(&self) -> &'static str {
        let folder = self.name.split_once('/').and_then(|(folder, _)| PreludeFile::named(folder));
        folder.unwrap_or(self).name
    }

    /// Whether the file is `library(name)` or one of the files in the folder of that name.
    fn belongs_to(&self, library: &str) -> bool {
        self.name.strip_prefix(library).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// As in SWI-Prolog, these libraries are not there until a program asks for them.
    pub fn needs_import(&self) -> bool {
        ["bounds", "clpfd", "dcg", "persistency", "record"].iter().any(|library| self.belongs_to(library))
    }

    /// The file's module, which is loaded if it has not been.
    pub fn load(&self, m: &mut Machine) -> Throws<Atom> {
        let module = m.heap.intern(&format!("${}", self.name))?;
        if m.db.is_library(module) {
            return Ok(module);
        }
        m.unsealed(|m| self.load_into(m, module)).map(|()| module)
    }

    fn load_into(&self, m: &mut Machine, module: Atom) -> Throws<()> {
        // Reading is all that can run out of memory, so a file is loaded whole or not at all.
        let (clauses, directives) = self.read(m, module)?;
        // What a program put in a module of this name must not become the library's.
        let entries = m.db.procedures();
        let planted: Vec<_> = entries.filter(|entry| entry.callee.module == module).cloned().collect();
        for procedure in planted {
            define::undefine(m, &procedure);
        }
        m.db.module(module).exports.clear();
        m.db.module(module).kind = ModuleKind::Library;
        for (callee, stored) in clauses {
            let procedure = m.procedure(callee);
            m.db.add_clause(&procedure, stored, Origin::default(), End::Back);
        }
        for head in self.heads.iter().copied().map(Head::parse) {
            let functor = Functor::new(m.heap.atoms.constant(head.name), head.arity);
            m.procedure(Callee { module, functor }).declare(|properties| properties.meta_args = head.meta_args);
            m.db.module(module).exports.push(functor);
        }
        directives.iter().try_for_each(|directive| declare(m, directive.term(), module))
    }

    /// What the file's op/3 directives declare, each of which is on a line of its own.
    fn declared_operators(&self) -> impl Iterator<Item = OperatorDeclaration> {
        let parse = |directive: &str| -> Option<Vec<_>> {
            let [priority, kind, names] = directive.parse::<Term>().ok()?.as_compound("op")?;
            let (priority, kind) = (priority.as_i64()?, OperatorType::from_name(kind.as_atom()?)?);
            let declare = |name: &Term| {
                let name = name.as_atom()?.to_owned();
                Some(OperatorDeclaration { priority, kind, name })
            };
            names.as_list().unwrap_or_else(|| vec![names]).iter().map(declare).collect()
        };
        (self.operators.iter())
            .flat_map(move |directive| parse(directive).expect("the prelude's operators are well formed"))
    }

    fn read(&self, m: &mut Machine, module: Atom) -> Throws<Contents> {
        let (mut reader, mut operators, mut offset) = (Reader::new(), Operators::new(), 0);
        let (mut clauses, mut directives) = (Vec::new(), Vec::new());
        let related = PreludeFile::ALL.iter().filter(|file| self.belongs_to(file.name));
        for declaration in related.flat_map(PreludeFile::declared_operators) {
            _ = declaration.apply(&mut operators);
        }
        loop {
            let term = match reader.read(self.text, &mut offset, &mut m.heap, &operators, &ReadOptions::default()) {
                Ok(Some(clause)) => clause.term,
                Ok(None) => return Ok((clauses, directives)),
                Err(error) if error.kind == SyntaxErrorKind::OutOfMemory => {
                    return Err(OutOfMemory.into());
                }
                Err(error) => panic!("{}", error.to_diagnostic(&Source::new(self.name, self.text)).render(false)),
            };
            if let Some([directive]) = term.unpack(Atom::NECK) {
                directives.push(m.heap.store(directive, Attributes::Drop)?);
            } else if let Some([head, body]) = term.unpack(Atom::GRAMMAR_RULE) {
                let clause = grammar::compile_rule(&mut m.heap, head, body)?;
                clauses.push(define::prepare(m, clause, module)?);
            } else {
                clauses.push(define::prepare(m, term, module)?);
            }
        }
    }
}

/// Carries out a directive of the prelude.
fn declare(m: &mut Machine, directive: Cell, module: Atom) -> Throws<()> {
    let directive = args::compound(directive)?;
    let name = m.heap.text(directive.name());
    for (item, module) in args::declared_items(directive.arg(0), module)? {
        match &*name {
            "use_module" => import(m, &library_name(m, item).unwrap_or_default(), module)?,
            "dynamic" | "multifile" => {
                let procedure = m.procedure(args::indicator(item, module)?);
                m.db.define_by_clauses(&procedure);
                procedure.declare(|properties| {
                    *if &*name == "dynamic" { &mut properties.dynamic } else { &mut properties.multifile } = true
                });
            }
            "export" => m.db.module(module).exports.push(args::indicator(item, module)?.functor),
            "meta_predicate" => {
                let (head, callee) = args::head(item, module)?;
                let meta_args = meta::meta_arguments(head);
                m.procedure(callee).declare(|properties| properties.meta_args = meta_args);
            }
            _ => {}
        }
    }
    Ok(())
}

/// Loads the files of `library(name)` that need an import, which export their operators. Returns
/// their modules.
pub(super) fn open(m: &mut Machine, name: &str) -> Throws<Vec<Atom>> {
    let files = PreludeFile::ALL.iter().filter(|file| file.belongs_to(name) && file.needs_import());
    files
        .map(|file| {
            let module = file.load(m)?;
            file.declared_operators().for_each(|declaration| m.scopes.export(module, declaration));
            // A program may add to a hook such as `clpfd:run_propagator/2`, and the module that
            // this makes must go on standing for the library.
            let alias = m.heap.atoms.constant(file.name);
            if file.name == name && m.db.find_module(alias).is_none() {
                m.db.module(alias).parent = Some(module);
            }
            Ok(module)
        })
        .collect()
}

/// Makes the predicates of `library(name)` visible in one of the library's own modules, except for
/// those that it defines itself.
fn import(m: &mut Machine, name: &str, module: Atom) -> Throws<()> {
    let files = PreludeFile::ALL.iter().filter(|file| file.belongs_to(name) && file.needs_import());
    for file in files {
        let source = file.load(m)?;
        for functor in m.db.module(source).exports.clone() {
            let procedure = m.procedure(Callee { module, functor });
            if !procedure.has_clause_store() {
                let imported = m.procedure(Callee { module: source, functor });
                m.db.define(&procedure, Definition::Import(imported));
            }
        }
    }
    Ok(())
}

/// The path in `library(lists)` or `library(dcg/basics)`.
fn library_name(m: &Machine, specification: Cell) -> Option<String> {
    let [path] = specification.unpack(m.heap.atoms.find("library")?)?;
    let name = |part: Cell| Some(m.heap.text(part.as_atom()?));
    match path.unpack(Atom::SLASH) {
        Some([folder, file]) => Some(format!("{}/{}", &*name(folder)?, &*name(file)?)),
        None => Some(name(path)?.to_string()),
    }
}
