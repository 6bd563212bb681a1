//! Finds the paths that a Rust source file names, without compiling it.

/// A path from `crate` or from `std`, such as `["crate", "draw", "View"]`, and its line.
#[derive(Debug, PartialEq)]
pub struct Import {
    pub path: Vec<String>,
    pub line: usize,
}

/// Every path in `source` that starts with `crate`, `super` or `std`, with groups expanded and
/// `super` resolved. `module` is the file's own path below the crate's root.
pub fn imports(source: &str, module: &[&str]) -> Vec<Import> {
    let tokens = tokens(source);
    // The modules that the token is in, each with the depth of braces outside it.
    let mut scope: Vec<_> = module.iter().map(|name| (*name, None)).collect();
    let (mut found, mut depth, mut at) = (Vec::new(), 0_usize, 0);
    while at < tokens.len() {
        match &tokens[at..] {
            [("mod", _), (name, _), ("{", _), ..] => scope.push((name, Some(depth))),
            [("{", _), ..] => depth += 1,
            [("}", _), ..] => {
                depth = depth.saturating_sub(1);
                scope.pop_if(|(_, outside)| *outside == Some(depth));
            }
            [
                ("crate" | "super" | "self" | "std", _),
                ("::" | "as", _),
                ..,
            ] => {
                let here = ["crate"]
                    .into_iter()
                    .chain(scope.iter().map(|(name, _)| *name));
                let start = match tokens[at].0 {
                    "super" | "self" => here.map(str::to_owned).collect(),
                    _ => Vec::new(),
                };
                at += read_tree(&tokens[at..], start, &mut found);
                continue;
            }
            _ => {}
        }
        at += 1;
    }
    found
}

/// Reads a path or a tree of paths that continues `path`, and says how many tokens it took.
fn read_tree(tokens: &[Token], mut path: Vec<String>, found: &mut Vec<Import>) -> usize {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.0);
    let mut at = 0;
    loop {
        match text(at) {
            "{" => {
                while !matches!(text(at), "}" | "") {
                    at += 1;
                    if text(at) != "}" {
                        at += read_tree(&tokens[at..], path.clone(), found);
                    }
                }
                return (at + 1).min(tokens.len());
            }
            "" => return at,
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.to_owned()),
        }
        at += 1;
        if text(at) != "::" || text(at + 1) == "<" {
            found.push(Import {
                path,
                line: tokens[at - 1].1,
            });
            return if text(at) == "as" {
                (at + 2).min(tokens.len())
            } else {
                at
            };
        }
        at += 1;
    }
}

/// A word or a piece of punctuation, and its line.
type Token<'a> = (&'a str, usize);

/// The tokens of the code, without its comments, strings and characters.
fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), source, 1);
    while let Some(first) = rest.chars().next() {
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let skipped = comment_length(rest).or_else(|| literal_length(rest));
        let length = match skipped {
            Some(length) => length,
            None if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
            None if rest.starts_with("::") => 2,
            None => first.len_utf8(),
        };
        let (text, after) = rest.split_at(length);
        if skipped.is_none() && !first.is_whitespace() {
            tokens.push((text, line));
        }
        line += text.matches('\n').count();
        rest = after;
    }
    tokens
}

/// The length of the comment that `code` starts with, if it does.
fn comment_length(code: &str) -> Option<usize> {
    if code.starts_with("//") {
        return Some(code.find('\n').unwrap_or(code.len()));
    }
    code.strip_prefix("/*")?;
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < code.len() {
        (depth, at) = match &code.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// The length of the string or character that `code` starts with, if it does.
fn literal_length(code: &str) -> Option<usize> {
    let raw = ["r", "br", "cr"]
        .iter()
        .find_map(|prefix| code.strip_prefix(prefix));
    if let Some(raw) = raw
        && let Some(body) = raw.trim_start_matches('#').strip_prefix('"')
    {
        let close = format!("\"{}", "#".repeat(raw.len() - body.len() - 1));
        return Some(code.len() - body.len() + body.find(&close)? + close.len());
    }
    let mut letters = code.char_indices();
    let (_, quote) = letters
        .next()
        .filter(|(_, quote)| matches!(quote, '"' | '\''))?;
    let is_lifetime =
        quote == '\'' && !code[1..].starts_with('\\') && code.chars().nth(2) != Some('\'');
    if is_lifetime {
        return None;
    }
    while let Some((at, letter)) = letters.next() {
        if letter == quote {
            return Some(at + 1);
        } else if letter == '\\' {
            letters.next();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::imports;

    fn paths(source: &str, module: &[&str]) -> Vec<String> {
        imports(source, module)
            .iter()
            .map(|import| import.path.join("::"))
            .collect()
    }

    #[test]
    fn groups_are_expanded_however_they_are_nested_or_renamed() {
        assert_eq!(
            paths("use crate::{a, b::{self, c as d, e::*,}, {f}};", &["x"]),
            [
                "crate::a",
                "crate::b",
                "crate::b::c",
                "crate::b::e::*",
                "crate::f"
            ]
        );
    }

    #[test]
    fn inline_paths_are_found_with_their_lines() {
        let found = imports(
            "fn f() {\n    crate::a::g::<crate::b::T>(\n$crate::c::X { y });\n}",
            &["x"],
        );
        let found: Vec<_> = found
            .iter()
            .map(|it| (it.path[1].as_str(), it.line))
            .collect();
        assert_eq!(found, [("a", 2), ("b", 2), ("c", 3)]);
    }

    #[test]
    fn super_climbs_from_the_file_and_from_inline_modules() {
        let source = "use super::a; use super::{super::b}; mod t { fn f() {} use super::super::c; } use self::super::super::d;";
        assert_eq!(
            paths(source, &["x", "y"]),
            ["crate::x::a", "crate::b", "crate::x::c", "crate::d"]
        );
    }

    #[test]
    fn comments_strings_and_visibilities_name_nothing() {
        let source = r##"
            // crate::a
            /* /* crate::b */ crate::c */
            pub(crate) fn f<'a>(_: &'a str) { ('"', '\'', "\" crate::d", r#"" crate::e"#, crate::real) }
            pub(super) struct S;
        "##;
        assert_eq!(paths(source, &["x"]), ["crate::real"]);
    }

    #[test]
    fn source_that_is_cut_short_anywhere_gives_no_more_paths_than_the_whole() {
        let source = "use crate::{a::{b as c}, d}; /* é */ const S: &str = r#\"é\"#; 'é'";
        for (end, _) in source.char_indices() {
            assert!(paths(&source[..end], &["x"]).len() <= 2);
        }
    }
}
