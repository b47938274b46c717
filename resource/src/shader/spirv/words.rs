//! From words to a module and back.

use super::{Decoration, Instruction, Module, Op, Target};

const MAGIC: u32 = 0x0723_0203;
/// The universal limit of the specification.
const MAX_BOUND: u32 = 0x3F_FFFF;

/// Those of the words after a header. `None` unless each is whole and has a known opcode.
pub fn instructions(mut words: &[u32]) -> Option<Vec<Instruction>> {
    let mut all = Vec::new();
    while let Some(&first) = words.first() {
        let operands = words.split_off(..(first >> 16) as usize)?.get(1..)?;
        all.push(Instruction::new(Op::from_u32(first & 0xFFFF)?, operands));
    }
    Some(all)
}

impl Module {
    /// `None` unless the words are whole instructions with one entry point.
    pub fn parse(words: &[u32]) -> Option<Self> {
        let (&[MAGIC, version, _, bound @ 1..=MAX_BOUND, _], rest) = words.split_first_chunk()? else {
            return None;
        };
        let mut module = Self { version, bound, ..Self::default() };
        instructions(rest)?.into_iter().filter(|it| !it.is_remark()).try_for_each(|it| module.take(it))?;
        (module.entry != 0).then_some(module)
    }

    fn take(&mut self, instruction: Instruction) -> Option<()> {
        let is_of_member = matches!(instruction.op, Op::MemberName | Op::MemberDecorate);
        let target = (instruction.operand(0), is_of_member.then(|| instruction.operand(1)));
        let after_target = instruction.operands_from(1 + usize::from(is_of_member));
        match instruction.op {
            Op::Capability | Op::Extension | Op::ExtInstImport | Op::MemoryModel => self.preamble.push(instruction),
            Op::EntryPoint if self.entry != 0 => return None,
            Op::EntryPoint => {
                (self.model, self.entry) = (instruction.operand(0), instruction.operand(1));
                self.interface = string(instruction.operands_from(2))?.1.to_vec();
            }
            Op::ExecutionMode => self.modes.push(instruction),
            Op::Name | Op::MemberName => drop(self.names.insert(target, string(after_target)?.0)),
            Op::Decorate | Op::MemberDecorate => {
                let (&decoration, operands) = after_target.split_first()?;
                self.decorate(target, Decoration::from_u32(decoration)?, operands);
            }
            Op::DecorationGroup | Op::DecorateId | Op::ExecutionModeId => return None,
            op if op == Op::Function || !self.code.is_empty() => self.code.push(instruction),
            _ => self.push_global(instruction),
        }
        Some(())
    }

    /// The id of a set of extended instructions.
    pub fn import(&mut self, name: &str) -> u32 {
        let (id, before_memory_model) = (self.new_id(), self.preamble.len().saturating_sub(1));
        let import = Instruction::new(Op::ExtInstImport, &[&[id], &literal(name)[..]].concat());
        self.preamble.insert(before_memory_model, import);
        id
    }

    /// The entry point is called `main`.
    pub fn to_words(&self) -> Vec<u32> {
        let mut words = vec![MAGIC, self.version, 0, self.bound, 0];
        let mut write = |op: Op, parts: &[&[u32]]| {
            let length = 1 + parts.iter().map(|part| part.len()).sum::<usize>();
            words.push((length as u32) << 16 | op as u32);
            words.extend(parts.iter().copied().flatten());
        };
        self.preamble.iter().for_each(|it| write(it.op, &[&it.operands]));
        write(Op::EntryPoint, &[&[self.model, self.entry], &literal("main"), &self.interface]);
        self.modes.iter().for_each(|it| write(it.op, &[&[self.entry], it.operands_from(1)]));
        for (&(id, member), name) in &self.names {
            write(choose((id, member), Op::Name, Op::MemberName), &[&[id], member.as_slice(), &literal(name)]);
        }
        for (&((id, member), decoration), operands) in &self.decorations {
            let op = choose((id, member), Op::Decorate, Op::MemberDecorate);
            write(op, &[&[id], member.as_slice(), &[decoration as u32], operands]);
        }
        let rest = self.globals.iter().chain(&self.code).filter(|it| it.op != Op::Nop);
        rest.for_each(|it| write(it.op, &[&it.operands]));
        words
    }
}

fn choose(target: Target, whole: Op, member: Op) -> Op {
    if target.1.is_some() { member } else { whole }
}

/// A literal string, and the words after it.
pub fn string(words: &[u32]) -> Option<(String, &[u32])> {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    let rest = words.get(bytes.len() / 4 + 1..)?;
    Some((String::from_utf8(bytes).ok()?, rest))
}

fn literal(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(bytes.len() / 4 * 4 + 4, 0);
    bytes.as_chunks().0.iter().map(|&chunk| u32::from_le_bytes(chunk)).collect()
}
