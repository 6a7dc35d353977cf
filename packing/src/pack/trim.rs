//! Takes out of a wasm module what it never reads: its names, and the tables of legacy encodings.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use wasm_encoder::{ConstExpr, DataSection, Module, RawSection};
use wasmparser::{DataKind, DataSectionReader, KnownCustom, Name, Operator, Parser, Payload};

/// `encoding_rs::data`, mangled. plangap decodes only UTF-8 and UTF-16, which use nothing in it. The compiler
/// keeps it because that crate chooses the decoder at run time.
const LEGACY_TABLES: &str = "11encoding_rs4data";

pub fn trim(module: &[u8]) -> Result<Vec<u8>> {
    let unread = legacy_segments(module)?;
    let mut trimmed = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::DataSection(segments) => _ = trimmed.section(&merged(segments, &unread)?),
            // The count serves only instructions on passive segments, which `merged` refuses.
            Payload::CustomSection(_) | Payload::DataCountSection { .. } => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    trimmed.section(&RawSection { id, data: &module[range.start as usize..range.end as usize] });
                }
            }
        }
    }
    Ok(trimmed.finish())
}

/// Linked with `--no-merge-data-segments`, each static is a segment that bears its name.
fn legacy_segments(module: &[u8]) -> Result<BTreeSet<u32>> {
    let mut found = BTreeSet::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CustomSection(section) = payload? else { continue };
        let KnownCustom::Name(kinds) = section.as_known() else { continue };
        for kind in kinds {
            let Name::Data(segments) = kind? else { continue };
            for segment in segments {
                let segment = segment?;
                found.extend(segment.name.contains(LEGACY_TABLES).then_some(segment.index));
            }
        }
    }
    Ok(found)
}

/// One segment that leaves every byte at its address, with zeros for what is unread.
fn merged(segments: DataSectionReader, unread: &BTreeSet<u32>) -> Result<DataSection> {
    let mut memory = Vec::new();
    for (index, segment) in (0..).zip(segments) {
        let segment = segment?;
        let DataKind::Active { memory_index: 0, offset_expr } = segment.kind else {
            bail!("data segment {index} is not loaded into the one memory at the start");
        };
        let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
            bail!("data segment {index} has no fixed address");
        };
        if !unread.contains(&index) {
            let start = usize::try_from(value)?;
            let end = start + segment.data.len();
            memory.resize(memory.len().max(end), 0);
            memory[start..end].copy_from_slice(segment.data);
        }
    }
    let stack = memory.iter().take_while(|&&byte| byte == 0).count();
    let mut section = DataSection::new();
    section.active(0, &ConstExpr::i32_const(stack.try_into()?), memory.drain(stack..));
    Ok(section)
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{MemorySection, MemoryType, NameMap, NameSection};

    use super::*;

    fn module(segments: &[(i32, &[u8])], names: &[&str]) -> Vec<u8> {
        let mut memories = MemorySection::new();
        memories.memory(MemoryType { minimum: 1, maximum: None, memory64: false, shared: false, page_size_log2: None });
        let mut data = DataSection::new();
        for &(address, bytes) in segments {
            data.active(0, &ConstExpr::i32_const(address), bytes.to_vec());
        }
        let mut module = Module::new();
        module.section(&memories).section(&data);
        if !names.is_empty() {
            let (mut map, mut section) = (NameMap::new(), NameSection::new());
            (0..).zip(names).for_each(|(index, name)| map.append(index, name));
            section.data(&map);
            module.section(&section);
        }
        module.finish()
    }

    #[test]
    fn legacy_tables_become_zeros_and_the_rest_keeps_its_address() {
        let linked = module(
            &[(16, b"ab"), (18, b"BIG5"), (24, b"utf8"), (28, b"JIS")],
            &[
                ".rodata..Lanon.1",
                ".rodata._ZN11encoding_rs4data13BIG5_LOW_BITS17h0123456789abcdefE",
                ".rodata._ZN11encoding_rs5utf_89UTF8_DATA17h0123456789abcdefE",
                ".rodata._RNvNtCs0123456789a_11encoding_rs4data13JIS0212_KANJI",
            ],
        );
        assert_eq!(trim(&linked).unwrap(), module(&[(16, b"ab\0\0\0\0\0\0utf8")], &[]));
    }

    #[test]
    fn a_module_without_names_loses_no_data() {
        let linked = module(&[(20, b"late"), (16, b"ab")], &[]);
        assert_eq!(trim(&linked).unwrap(), module(&[(16, b"ab\0\0late")], &[]));
    }

    #[test]
    fn a_passive_segment_stops_the_build() {
        let (mut module, mut data) = (Module::new(), DataSection::new());
        module.section(data.passive(*b"ab"));
        assert!(trim(&module.finish()).unwrap_err().to_string().starts_with("data segment 0 is not loaded"));
    }
}
