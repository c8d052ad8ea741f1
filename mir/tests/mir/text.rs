use crate::verified;
use spirv_mir::text::{parse, print};
use spirv_mir::{Workers, verify};

const EVERYTHING: &str = include_str!("text/everything.mir");

#[test]
fn printing_gives_the_text_back() {
    let sorted = |text: &str| {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        // Definitions are printed in the order of their first use.
        lines.sort_by_key(|line| line.starts_with('#'));
        lines
    };
    assert_eq!(sorted(&print(&verified(EVERYTHING))), sorted(EVERYTHING));
}

#[test]
fn line_ends_and_comments_change_nothing() {
    let saved = format!("\u{feff}; remark\r\n{}", EVERYTHING.trim_end().replace('\n', " ; remark\r\n"));
    assert_eq!(print(&verified(&saved)), print(&verified(EVERYTHING)));
}

#[test]
fn errors_give_line_and_column() {
    let message = |text: &str| parse(text).err().unwrap().to_string();
    assert_eq!(message("function @f() -> i32 {\nentry:\n  return %x\n}"), "3:10: `%x` is not defined");
    assert_eq!(message("\nglobal @g: [2 x i32"), "2:20: expected `]`, found the end of the line");
    assert_eq!(message("global @g: i8\nglobal @g: i8"), "2:8: `@g` is declared twice");
    assert!(message(&format!("global @g: {}", "[1 x ".repeat(100_000))).contains("nest more than"));
}

#[test]
fn damaged_text_never_panics() {
    let words: Vec<_> = EVERYTHING.split_inclusive([' ', '\n', '(']).collect();
    let mut accepted = 0;
    for index in 0..words.len() {
        for replacement in ["", words[index * 7 % words.len()], words[index * 31 % words.len()]] {
            let damaged = [&words[..index], &[replacement], &words[index + 1..]].concat().concat();
            if let Ok(module) = parse(&damaged).and_then(|module| verify(&module, &Workers::default()).map(|()| module))
            {
                verified(&print(&module));
                accepted += 1;
            }
        }
    }
    assert!((1..words.len()).contains(&accepted));
}
