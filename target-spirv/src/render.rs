//! Errors as a compiler shows them.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use spirv_mir::{Diagnostic, Error, ErrorKind, demangle};
use std::path::Path;

/// The most faults that are shown in full.
const MAX_SHOWN: usize = 100;
/// The largest source file that is read in order to show one line of it.
const MAX_SOURCE_BYTES: u64 = 64 << 20;

/// Lays out every fault of `error` with its place, and with its source line if that file can be read.
/// `input` names what was compiled.
pub fn render(error: &Error, input: &str, colored: bool) -> String {
    let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
    let (shown, hidden) = error.diagnostics().split_at(error.diagnostics().len().min(MAX_SHOWN));
    let mut texts: Vec<_> = shown.iter().map(|diagnostic| render_one(&renderer, diagnostic, input)).collect();
    texts.extend((!hidden.is_empty()).then(|| format!("and {} more errors", hidden.len())));
    texts.join("\n\n")
}

fn render_one(renderer: &Renderer, diagnostic: &Diagnostic, input: &str) -> String {
    let level =
        if diagnostic.kind == ErrorKind::Internal { Level::ERROR.with_name("internal error") } else { Level::ERROR };
    let place = diagnostic.file.as_ref().zip(diagnostic.location).filter(|(_, location)| location.line > 0);
    let title = match (place, diagnostic.location.filter(|_| diagnostic.file.is_none())) {
        (Some(_), _) => diagnostic.message.clone(),
        (None, Some(at)) => format!("{input}:{}:{}: {}", at.line, at.column, diagnostic.message),
        (None, None) => format!("{input}: {}", diagnostic.message),
    };
    let mut group = Group::with_title(level.primary_title(title));
    let line = place.and_then(|(file, at)| source_line(&Path::new(&file.directory).join(&file.path), at.line));
    if let Some((file, at)) = place {
        let column = (at.column as usize).max(1);
        group = match line.as_deref().filter(|line| line.is_char_boundary(column - 1)) {
            Some(line) => {
                let snippet = Snippet::source(line).line_start(at.line as usize).path(file.path.as_str());
                group.element(snippet.annotation(AnnotationKind::Primary.span(column - 1..column - 1)))
            }
            None => group.element(Origin::path(file.path.as_str()).line(at.line as usize).char_column(column)),
        };
    }
    let function = diagnostic.function.iter().map(|function| format!("in `{}`", demangle(function)));
    let instruction = diagnostic.instruction.iter().filter(|_| line.is_none()).map(|text| format!("at `{text}`"));
    let notes = function.chain(instruction).chain(diagnostic.notes.iter().cloned());
    let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
    renderer.render(&[group.elements(notes.map(|note| Level::NOTE.message(note)).chain(help))])
}

fn source_line(path: &Path, line: u32) -> Option<String> {
    let text = crate::source_file::read(path, MAX_SOURCE_BYTES)?;
    String::from_utf8_lossy(&text).lines().nth(line as usize - 1).map(str::to_owned)
}
