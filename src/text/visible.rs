//! Shows the characters that would act on a terminal, or that a model reads and a reviewer does not see.

use std::borrow::Cow;

use super::any_pair;

/// Whether these two bytes may start a C0 or C1 control, or a no-break space.
pub(super) fn is_control(a: u8, b: u8) -> bool {
    (a < 0x20) | (a == 0x7F) | ((a == 0xC2) & (b <= 0xA0))
}

pub(super) fn visible(c: char) -> char {
    match c {
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7F' => '␡',
        '\u{80}'..='\u{9F}' | '\u{2028}' | '\u{2029}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// The offset of the first tag character or direction override.
pub fn find_invisible(text: &str) -> Option<usize> {
    invisibles(text).next()
}

fn invisibles(text: &str) -> impl Iterator<Item = usize> {
    let mut flag_end = 0;
    memchr::memchr2_iter(0xE2, 0xF3, text.as_bytes()).filter(move |&at| match text.as_bytes()[at..] {
        [0xE2, 0x80, 0xAA..=0xAE, ..] | [0xE2, 0x81, 0xA6..=0xA9, ..] => true,
        [0xF3, 0xA0, 0x80 | 0x81, ..] => {
            if text[..at].ends_with('🏴') {
                flag_end = at + flag_tags(&text[at..]);
            }
            at >= flag_end
        }
        _ => false,
    })
}

/// The bytes of the tags that make 🏴 a region's flag: its code, such as `gbsct`, and a cancel tag.
fn flag_tags(text: &str) -> usize {
    let is_letter = |c: &char| matches!(c, '\u{E0030}'..='\u{E0039}' | '\u{E0061}'..='\u{E007A}');
    let end = 4 * text.chars().take(5).take_while(is_letter).count();
    if end >= 4 * 3 && text[end..].starts_with('\u{E007F}') { end + 4 } else { 0 }
}

/// With a replacement character for each invisible one.
pub(super) fn unmasked(text: &str) -> Cow<'_, str> {
    let (mut out, mut copied) = (String::new(), 0);
    for at in invisibles(text) {
        out.extend([&text[copied..at], "\u{FFFD}"]);
        copied = text.ceil_char_boundary(at + 1);
    }
    if copied == 0 { text.into() } else { (out + &text[copied..]).into() }
}

/// Makes control characters (ESC becomes ␛), line breaks among them, and invisible ones visible.
pub fn printable_line(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    unmasked(text).chars().map(visible).collect()
}

/// The same for a body, which keeps its line breaks and tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    let text = unmasked(text);
    let suspect = |a: u8, b: u8| is_control(a, b) & (a != b'\n') & (a != b'\t');
    if any_pair(text.as_bytes(), suspect) || text.as_bytes().last().is_some_and(|&last| suspect(last, 0)) {
        text.chars().map(|c| if c.is_control() && c != '\n' && c != '\t' { visible(c) } else { c }).collect()
    } else {
        text
    }
}
