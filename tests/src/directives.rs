//! Finds the `NAME: text` comments of a test file.

/// A comment line that starts with an upper-case name and a colon.
pub struct Directive<'a> {
    /// Counted from 1.
    pub line: usize,
    pub name: &'a str,
    pub text: String,
}

/// The directives of `source` in order. One that ends in a backslash goes on in the next of the same name.
pub fn directives(source: &str) -> Vec<Directive<'_>> {
    let mut found: Vec<Directive> = Vec::new();
    for (index, line) in source.lines().enumerate() {
        let Some((name, text)) = split(line) else { continue };
        match found.last_mut() {
            Some(last) if last.name == name && last.text.ends_with('\\') => {
                last.text.pop();
                last.text.push_str(text);
            }
            _ => found.push(Directive { line: index + 1, name, text: text.to_owned() }),
        }
    }
    found
}

fn split(line: &str) -> Option<(&str, &str)> {
    let comment = [";", "//", "#"].iter().find_map(|marker| line.trim_start().strip_prefix(marker))?;
    let (name, text) = comment.trim_start().split_once(':')?;
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
    is_name.then(|| (name, text.trim()))
}
