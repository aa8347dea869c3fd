//! Vectors that report a failed allocation, where the standard ones abort the process.

use std::collections::TryReserveError;

use crate::error::{Error, Result};

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Error::OutOfMemory
    }
}

/// As `Vec::with_capacity`.
pub fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// As `vec![item; count]`.
pub fn filled<T: Clone>(item: T, count: usize) -> Result<Vec<T>> {
    let mut items = reserved(count)?;
    items.resize(count, item);
    Ok(items)
}

/// As `Iterator::collect`.
pub fn collected<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_extend(items)?;
    Ok(all)
}

/// As `Vec`'s methods of the same names without `try_`.
pub trait TryGrow<T> {
    fn try_push(&mut self, item: T) -> Result<()>;
    fn try_extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<()>;

    /// As `resize`, but it never shortens.
    fn try_lengthen(&mut self, length: usize, item: T) -> Result<()>
    where
        T: Clone;
}

impl<T> TryGrow<T> for Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        self.try_reserve(1)?;
        self.push(item);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<()> {
        let mut items = items.into_iter();
        let (least, most) = items.size_hint();
        self.try_reserve(least)?;
        if most == Some(least) {
            self.extend(items);
            return Ok(());
        }
        items.try_for_each(|item| self.try_push(item))
    }

    #[inline]
    fn try_lengthen(&mut self, length: usize, item: T) -> Result<()>
    where
        T: Clone,
    {
        self.try_extend(std::iter::repeat_n(item, length.saturating_sub(self.len())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_any_machine_has_is_an_error() {
        assert_eq!(filled(0u8, usize::MAX / 4), Err(Error::OutOfMemory));
        assert_eq!(collected(0..usize::MAX / 32), Err(Error::OutOfMemory));
    }
}
