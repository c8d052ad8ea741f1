//! The arrays that the table is made of. Each holds an item once.

use std::collections::HashMap;
use std::fmt::Write;

use crate::Result;

/// The rows of one static array, as Rust expressions.
#[derive(Default)]
pub struct Rows {
    rows: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Rows {
    /// The index of a row.
    pub fn intern(&mut self, row: String) -> usize {
        *self.indices.entry(row).or_insert_with_key(|row| {
            self.rows.push(row.clone());
            self.rows.len() - 1
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &String> {
        self.rows.iter()
    }

    pub fn write(&self, out: &mut String, name: &str, ty: &str) -> Result<()> {
        writeln!(out, "static {name}: [{ty}; {}] = [", self.rows.len())?;
        self.rows.iter().try_for_each(|row| writeln!(out, "    {row},"))?;
        Ok(writeln!(out, "];\n")?)
    }
}

/// All the strings and all the lists of indices, each run together.
#[derive(Default)]
pub struct Pools {
    text: String,
    text_starts: HashMap<String, usize>,
    lists: Vec<usize>,
    list_starts: HashMap<Vec<usize>, usize>,
}

impl Pools {
    /// A `Text` that stands for `text`.
    pub fn text(&mut self, text: &str) -> String {
        let start = *self.text_starts.entry(text.to_owned()).or_insert_with(|| {
            self.text.push_str(text);
            self.text.len() - text.len()
        });
        format!("Text({start}, {})", text.len())
    }

    /// A `List` that stands for `items`.
    pub fn list(&mut self, items: Vec<usize>) -> String {
        let length = items.len();
        let start = *self.list_starts.entry(items).or_insert_with_key(|items| {
            self.lists.extend(items);
            self.lists.len() - length
        });
        format!("List({start}, {length})")
    }

    pub fn write(&self, out: &mut String) -> Result<()> {
        writeln!(out, "static TEXT: &str = {:?};\n", self.text)?;
        Ok(writeln!(out, "static LISTS: [u16; {}] = {:?};\n", self.lists.len(), self.lists)?)
    }
}
