//! Sorting and grouping that compile to one copy.
//!
//! Each use of the standard sorts with a closure of its own adds some kilobytes to the page. These sort positions
//! through a trait object instead.

use std::cmp::Ordering;

/// Stable sorts.
pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|one, other| key(one).cmp(&key(other)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if !self.is_sorted_by(|one, other| compare(one, other).is_le()) {
            let order = order(self.len(), &|one, other| compare(&self[one], &self[other]));
            permute(order, &mut |one, other| self.swap(one, other));
        }
    }
}

/// The values of each key, keys and values in the order of their first appearance.
pub fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let pairs: Vec<_> = pairs.into_iter().collect();
    let numbers = group_numbers(pairs.len(), &|one, other| pairs[one].0.cmp(&pairs[other].0));
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for ((key, value), number) in pairs.into_iter().zip(numbers) {
        match groups.get_mut(number) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// `collect` for a B-tree, whose own brings a copy of the standard sort for each type of item.
pub(crate) trait Gather: Iterator + Sized {
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }
}

impl<I: Iterator> Gather for I {}

/// Without repeats, in the order of first appearance.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    let mut numbers = group_numbers(items.len(), &|one, other| items[one].cmp(&items[other])).into_iter();
    let mut kept = 0;
    items.retain(|_| {
        let is_new = numbers.next() == Some(kept);
        kept += usize::from(is_new);
        is_new
    });
    items
}

/// The positions of these, the least first and equal ones in order. It makes no call through a trait object.
pub(crate) fn order_by_number(numbers: &[u64]) -> Vec<usize> {
    let mut keys = Vec::from_iter(numbers.iter().zip(0..).map(|(&number, at)| u128::from(number) << 64 | at));
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u64 as usize).collect()
}

type Compare<'a> = &'a dyn Fn(usize, usize) -> Ordering;

#[inline(never)]
fn order(count: usize, compare: Compare) -> Vec<usize> {
    let mut positions: Vec<_> = (0..count).collect();
    positions.sort_by(|&one, &other| compare(one, other));
    positions
}

/// Moves the item at `order[n]` to `n`, cycle by cycle.
#[inline(never)]
fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut at = start;
        while order[at] != start {
            swap(at, order[at]);
            at = std::mem::replace(&mut order[at], at);
        }
        order[at] = at;
    }
}

/// Per item, the number of its group; groups are numbered as they first appear.
#[inline(never)]
fn group_numbers(count: usize, compare: Compare) -> Vec<usize> {
    let mut numbers = vec![0; count];
    for group in order(count, compare).chunk_by(|&one, &other| compare(one, other).is_eq()) {
        group.iter().for_each(|&member| numbers[member] = group[0]);
    }
    let mut groups = 0..;
    for item in 0..count {
        let first = numbers[item];
        numbers[item] = if first == item { groups.next().unwrap_or(0) } else { numbers[first] };
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arranging_equals_the_stable_sort() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut items: Vec<_> = (0..random.usize(..40)).map(|at| (random.u8(..6), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let by_number = order_by_number(&Vec::from_iter(items.iter().map(|item| u64::MAX - 6 + u64::from(item.0))));
            assert_eq!(Vec::from_iter(by_number.into_iter().map(|at| items[at])), expected);
            items.arrange_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }

    #[test]
    fn groups_keep_the_order_of_first_appearance() {
        assert_eq!(distinct("banana".chars()), ['b', 'a', 'n']);
        assert_eq!(grouped("banana".chars().zip(0..)), [('b', vec![0]), ('a', vec![1, 3, 5]), ('n', vec![2, 4])]);
    }
}
