//! Hints to the processor and the system, for tables that are larger than a cache.

/// Asks for an entry that will soon be wanted.
#[inline(always)]
pub fn prefetch<Entry>(_entry: &Entry) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(_entry).cast())
    };
}

/// Makes room for so many more items, in huge pages where the system has them. False if it has no more memory.
pub fn try_reserve<Item>(items: &mut Vec<Item>, more: usize) -> bool {
    if items.try_reserve_exact(more).is_err() {
        return false;
    }
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = items.as_mut_ptr().map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        let end = items.as_ptr().addr() + items.capacity() * size_of::<Item>();
        if let Some(length) = end.checked_sub(start.addr()) {
            // SAFETY: the range is the vector's own, and this advice changes none of its content.
            _ = unsafe { rustix::mm::madvise(start.cast(), length, rustix::mm::Advice::LinuxHugepage) };
        }
    }
    true
}
