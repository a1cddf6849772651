//! What lessons on huge trees hold, in bytes counted by the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use plytree_core::tree::numbers::NumberTree;
use plytree_teach::{ALGORITHMS, Keep, Method, Playback, Sort};

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

fn add(bytes: isize) {
    let (held, most) = HELD.get();
    HELD.set((held + bytes, most.max(held + bytes)));
}

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        add(layout.size() as isize);
        // SAFETY: the caller's promises are those that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        add(layout.size() as isize);
        // SAFETY: likewise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        add(-(layout.size() as isize));
        // SAFETY: likewise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn peak_bytes(work: impl FnOnce()) -> usize {
    HELD.set((0, 0));
    work();
    HELD.get().1 as usize
}

#[test]
fn a_search_of_one_wide_node_holds_little_for_each_child_however_often_it_is_copied() {
    const CHILDREN: usize = 40_000;
    for child in ["#", "[#]"] {
        let children: Vec<String> = (0..CHILDREN).map(|n| child.replace('#', &(n * 7919 % 101).to_string())).collect();
        let subject = crate::searching::subject_of(&NumberTree::parse(&format!("[{}]", children.join(","))).unwrap());
        for (&algorithm, sort, most_each) in
            ALGORITHMS.iter().flat_map(|algorithm| [(algorithm, Sort::Given, 48), (algorithm, Sort::Worst, 120)])
        {
            let bytes = peak_bytes(|| {
                let mut playback =
                    Playback::new(&subject, Method { algorithm, sort, ..Method::default() }, Keep::CurrentLine);
                while playback.is_looking_ahead() {
                    playback.look_ahead();
                }
                playback.go_to(playback.length().so_far / 2);
            });
            assert!(bytes < most_each * CHILDREN, "{child} {algorithm:?} {sort:?}: {} bytes each", bytes / CHILDREN);
        }
    }
}
