//! A cache of the last two things that were asked for.

use std::cell::RefCell;
use std::rc::Rc;

use crate::picked;

/// Two are enough for the input that is open and one that is being tried, or for the two maps that
/// a route between scenes is asked of and shown in.
const KEPT: usize = 2;

pub(crate) struct Recent<Key, Value> {
    /// The last one asked for is first.
    entries: RefCell<Vec<(Key, Rc<Value>)>>,
}

impl<Key, Value> Default for Recent<Key, Value> {
    fn default() -> Self {
        Self { entries: RefCell::default() }
    }
}

impl<Key: Clone + PartialEq, Value> Recent<Key, Value> {
    /// The value of a key, which is made unless it is kept. One that was made while a file could
    /// not be read is not kept, since the page will send that file and ask again.
    pub(crate) fn get<E>(
        &self,
        key: &Key,
        make: impl FnOnce() -> Result<Value, E>,
    ) -> Result<Rc<Value>, E> {
        let position = self.entries.borrow().iter().position(|(own, _)| own == key);
        let value = match position {
            Some(position) => self.entries.borrow_mut().remove(position).1,
            None => Rc::new(make()?),
        };
        if position.is_some() || !picked::lacks_files() {
            let mut entries = self.entries.borrow_mut();
            entries.insert(0, (key.clone(), Rc::clone(&value)));
            entries.truncate(KEPT);
        }
        Ok(value)
    }
}
