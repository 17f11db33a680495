//! Builds terms in the sink and keeps them, with their spans, on the operand stack.

use super::{Fault, Kind, Name, Operand, Parser};
use crate::syntax::{Quotes, SpanId, Variable};
use crate::term::{Number, Span, TermSink};

/// Up to this many variables, a search is quicker than a hash table.
const FEW_VARIABLES: usize = 16;

impl<S: TermSink> Parser<'_, '_, S> {
    #[inline]
    pub(super) fn push(&mut self, node: S::Node, operand: Operand) {
        self.stacks.nodes.push(node);
        self.stacks.operands.push(operand);
        self.after_operand = true;
    }

    #[inline]
    pub(super) fn leaf(&mut self, node: S::Node, span: Span) {
        let id = (self.spans.as_mut()).map_or(SpanId::default(), |tree| tree.add(span, []));
        let priority = 0;
        self.push(node, Operand { priority, span, id });
    }

    #[inline]
    pub(super) fn atom(&mut self, name: Name, span: Span) -> Result<(), Fault> {
        let node = (self.sink).atom(name.text(self.lexer.text, &self.stacks.decoded))?;
        self.leaf(node, span);
        Ok(())
    }

    pub(super) fn variable(&mut self, span: Span) -> Result<(), Fault> {
        let name = &self.lexer.text[span.range()];
        if self.lexer.peek() == Some(b'{') {
            return Err(Kind::Dict.at(span));
        }
        let mut few = self.variables.iter().take(FEW_VARIABLES);
        let known = (few.position(|variable| variable.name == name)).or_else(|| self.variable_index.get(name).copied());
        let node = match known {
            Some(index) => {
                self.variables[index].occurrences += 1;
                self.variables[index].node
            }
            None => self.sink.var()?,
        };
        if known.is_none() && name != "_" {
            if self.variables.len() >= FEW_VARIABLES {
                self.variable_index.insert(name, self.variables.len());
            }
            self.variables.push(Variable { name, node, occurrences: 1, first: span });
        }
        self.leaf(node, span);
        Ok(())
    }

    pub(super) fn quoted(&mut self, meaning: Quotes, span: Span) -> Result<(), Fault> {
        let text = self.decode(span)?.text("", &self.stacks.decoded);
        let (sink, nodes) = (&mut *self.sink, &mut self.stacks.nodes);
        let node = match meaning {
            Quotes::String => sink.string(text)?,
            Quotes::Atom => sink.atom(text)?,
            Quotes::Codes | Quotes::Chars => {
                let first = nodes.len();
                for c in text.chars() {
                    nodes.push(match meaning {
                        Quotes::Codes => sink.number(&Number::Int(u32::from(c).into()))?,
                        _ => sink.atom(c.encode_utf8(&mut [0; 4]))?,
                    });
                }
                let nil = sink.nil();
                sink.list(nodes.drain(first..).as_slice(), nil)?
            }
        };
        self.leaf(node, span);
        Ok(())
    }

    /// Replaces the operands from `first` on with the compound that has them as arguments.
    #[inline]
    pub(super) fn compound(&mut self, name: Name, first: usize, priority: u16, span: Span) -> Result<(), Fault> {
        let stacks = &mut *self.stacks;
        let name = name.text(self.lexer.text, &stacks.decoded);
        let node = self.sink.compound(name, &stacks.nodes[first..])?;
        let args = stacks.operands[first..].iter().map(|arg| arg.id);
        let id = (self.spans.as_mut()).map_or(SpanId::default(), |tree| tree.add(span, args));
        stacks.nodes.truncate(first);
        stacks.operands.truncate(first);
        self.push(node, Operand { priority, span, id });
        Ok(())
    }

    /// Replaces the operands from `first` on, of which the last is the tail, with a list.
    pub(super) fn list(&mut self, first: usize, span: Span) -> Result<(), Fault> {
        let stacks = &mut *self.stacks;
        let last = stacks.nodes.len() - 1;
        let node = (self.sink).list(&stacks.nodes[first..last], stacks.nodes[last])?;
        let mut id = stacks.operands[last].id;
        if let Some(tree) = &mut self.spans {
            for (index, item) in stacks.operands[first..last].iter().enumerate().rev() {
                let cell = if index == 0 { span } else { item.span.to(span) };
                id = tree.add(cell, [item.id, id]);
            }
        }
        stacks.nodes.truncate(first);
        stacks.operands.truncate(first);
        let priority = 0;
        self.push(node, Operand { priority, span, id });
        Ok(())
    }
}
