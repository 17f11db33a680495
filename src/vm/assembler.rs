//! Laying out words of code whose addresses are not known until the end.

use super::code::{Block, Pc, Ref, Site, Word};
use super::dispatch::{Instruction, opcode};
use super::instructions::fused;
use crate::heap::Stored;

/// A word that will hold an address.
enum Address {
    Label(usize),
    Site(usize),
    Term(usize),
}

#[derive(Default)]
pub struct Assembler {
    words: Vec<Word>,
    /// Where each instruction starts.
    starts: Vec<usize>,
    sites: Vec<Site>,
    terms: Vec<Stored>,
    labels: Vec<usize>,
    addresses: Vec<(usize, Address)>,
}

impl Assembler {
    /// The index of the next word.
    pub fn position(&self) -> usize {
        self.words.len()
    }

    pub fn op<I: Instruction>(&mut self) -> &mut Self {
        self.opcode(opcode::<I>())
    }

    /// Starts an instruction.
    pub fn opcode(&mut self, opcode: Word) -> &mut Self {
        self.starts.push(self.position());
        self.word(opcode)
    }

    pub fn word(&mut self, word: Word) -> &mut Self {
        self.words.push(word);
        self
    }

    pub fn words(&mut self, words: impl IntoIterator<Item = Word>) -> &mut Self {
        self.words.extend(words);
        self
    }

    pub fn code(&mut self, pc: Pc) -> &mut Self {
        self.word(pc.0 as Word)
    }

    fn address(&mut self, address: Address) -> &mut Self {
        self.addresses.push((self.position(), address));
        self.word(0)
    }

    /// The address at which `label` is placed.
    pub fn label(&mut self, label: usize) -> &mut Self {
        self.address(Address::Label(label))
    }

    pub fn site(&mut self, site: Site) -> &mut Self {
        self.sites.push(site);
        self.address(Address::Site(self.sites.len() - 1))
    }

    pub fn term(&mut self, term: Stored) -> &mut Self {
        self.terms.push(term);
        self.address(Address::Term(self.terms.len() - 1))
    }

    /// Makes `label` stand for the next word.
    pub fn place(&mut self, label: usize) -> &mut Self {
        self.labels.resize(self.labels.len().max(label + 1), 0);
        self.labels[label] = self.position();
        self
    }

    /// Gives each instruction the handler that does the most of those after it as well.
    fn fuse(&mut self) {
        let opcodes: Vec<Word> = self.starts.iter().map(|&start| self.words[start]).collect();
        for (index, &start) in self.starts.iter().enumerate() {
            self.words[start] = fused(&opcodes[index..], &self.words[start..]);
        }
    }

    pub fn finish(mut self) -> Block {
        self.fuse();
        let block =
            Block { words: self.words.into_iter().map(Into::into).collect(), sites: self.sites, terms: self.terms };
        for (position, address) in self.addresses {
            block.words[position].set(match address {
                Address::Label(label) => block.start().skip(self.labels[label]).0 as Word,
                Address::Site(site) => Ref::new(&block.sites[site]).word(),
                Address::Term(term) => Ref::new(&block.terms[term]).word(),
            });
        }
        block
    }
}
