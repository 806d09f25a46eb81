//! What a form calls one of its boxes. The page and its messages both take the words from here.

use super::FormPlace;
use crate::base::Message;

#[derive(Clone, Copy)]
pub struct Label {
    /// The name under which a browser sends the box.
    pub name: &'static str,
    text: fn() -> Message,
}

impl Label {
    pub const fn new(name: &'static str, text: fn() -> Message) -> Self {
        Self { name, text }
    }

    pub fn text(self) -> Message {
        (self.text)()
    }

    /// Names the whole box in a message.
    pub fn place(self) -> Message {
        FormPlace::WholeBox { label: self.text() }.into()
    }

    /// Names one of its lines, counted from 1.
    pub fn line(self, number: usize) -> Message {
        FormPlace::LineOfBox { number, label: self.text() }.into()
    }
}
