//! Spells a text the one way in which it is matched: in lower case, without accents, and with plain punctuation.

use unicode_normalization::char::{compose, decompose_compatible, is_combining_mark};

/// What a character folds to, up to the first NUL. Only a few ligatures of whole phrases are longer.
type Folded = [char; 7];

/// Unicode's tables take ten times as long as this many remembered characters do.
const REMEMBERED: usize = 256;

#[derive(Default)]
pub struct Folder {
    text: String,
    remembered: Vec<(char, Folded)>,
    /// Whether the text ends in a script without spaces.
    in_unspaced: bool,
}

impl Folder {
    /// Whatever is not ASCII in the result belongs to a word, and spaces set off each run of a script without them.
    pub fn fold(&mut self, mut rest: &str) -> &mut String {
        self.text.clear();
        while !rest.is_empty() {
            let (ascii, other) = rest.split_at(ascii_length(rest.as_bytes()));
            if !ascii.is_empty() {
                self.enter(false);
                self.text.push_str(ascii);
            }
            rest = other;
            while let Some(c) = rest.chars().next().filter(|c| !c.is_ascii()) {
                self.push(c);
                rest = &rest[c.len_utf8()..];
            }
        }
        self.text.make_ascii_lowercase();
        &mut self.text
    }

    fn enter(&mut self, unspaced: bool) {
        if std::mem::replace(&mut self.in_unspaced, unspaced) != unspaced {
            self.text.push(' ');
        }
    }

    fn push(&mut self, c: char) {
        if is_han_kana_or_hangul(c) {
            self.enter(true);
            return self.text.push(c);
        }
        self.remembered.resize(REMEMBERED, Default::default());
        let remembered = &mut self.remembered[c as usize % REMEMBERED];
        if remembered.0 != c {
            *remembered = (c, folded(c));
        }
        for part in remembered.1.into_iter().take_while(|&part| part != '\0') {
            let unspaced = is_unspaced(part);
            self.enter(unspaced);
            // Half-width kana, and Japanese or Korean from a Mac, come in pieces.
            match self.text.chars().next_back().filter(|_| unspaced).and_then(|last| compose(last, part)) {
                Some(whole) => {
                    self.text.pop();
                    self.text.push(whole);
                }
                None => self.text.push(part),
            }
        }
    }
}

fn ascii_length(bytes: &[u8]) -> usize {
    let is_ascii = |block: &&[u8; 32]| block.iter().fold(0, |all, byte| all | byte).is_ascii();
    let in_blocks = 32 * bytes.as_chunks().0.iter().take_while(is_ascii).count();
    in_blocks + bytes[in_blocks..].iter().take_while(|byte| byte.is_ascii()).count()
}

fn folded(c: char) -> Folded {
    let mut folded = Folded::default();
    let mut slots = folded.iter_mut();
    let mut push = |part| slots.next().into_iter().for_each(|slot| *slot = part);
    match c {
        // As letters, these would become part of the name before them.
        '™' | '℠' => push(' '),
        _ => decompose_compatible(c, |part| part.to_lowercase().for_each(|lower| respell(lower, &mut push))),
    }
    folded
}

/// Drops accents, and spells the letters that do not decompose as people type them without.
fn respell(c: char, push: &mut impl FnMut(char)) {
    match c {
        '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{FE00}'..='\u{FE0F}' => {}
        'ß' => "ss".chars().for_each(push),
        'æ' => "ae".chars().for_each(push),
        'œ' => "oe".chars().for_each(push),
        'ø' => push('o'),
        'ł' => push('l'),
        'đ' => push('d'),
        'ı' => push('i'),
        'ς' => push('σ'),
        '‐' => push('-'),
        '♯' => push('#'),
        _ if c.is_ascii() || c.is_alphanumeric() || is_combining_mark(c) => push(c),
        _ => push(' '),
    }
}

/// Hangul has spaces, but its words carry their particles.
fn is_han_kana_or_hangul(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '々' | '\u{3041}'..='\u{3096}' | '\u{309D}' | '\u{309E}' | '\u{30A1}'..='\u{30FA}'
        | '\u{30FC}'..='\u{30FE}' | '\u{3400}'..='\u{4DBF}' | '\u{AC00}'..='\u{D7A3}' | '\u{20000}'..='\u{323AF}')
}

/// Those, their pieces, Thai, Lao, Myanmar and Khmer.
pub fn is_unspaced(c: char) -> bool {
    c > '\u{E00}'
        && (is_han_kana_or_hangul(c)
            || matches!(c, '\u{E01}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1100}'..='\u{11FF}' | '\u{1780}'..='\u{17FF}' | '\u{3099}' | '\u{309A}'))
}
