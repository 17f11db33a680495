//! An allocator for tables that may grow large and are read in no order.

use std::ptr::NonNull;

use allocator_api2::alloc::{AllocError, Allocator, Global, Layout};

/// The global allocator, with huge pages for large blocks. Those are far cheaper to get and to search.
#[derive(Clone, Copy, Default)]
pub struct Bulk;

pub type BulkVec<T> = allocator_api2::vec::Vec<T, Bulk>;
pub type BulkTable<T> = hashbrown::HashTable<T, Bulk>;
pub type BulkMap<K, V> = hashbrown::HashMap<K, V, rustc_hash::FxBuildHasher, Bulk>;

#[cfg(target_os = "linux")]
fn advised(block: NonNull<[u8]>) -> NonNull<[u8]> {
    /// A smaller block may hold no whole huge page.
    const LARGE: usize = 4 << 20;
    if block.len() >= LARGE {
        // SAFETY: neither call reads or changes any memory.
        unsafe {
            let offset = block.addr().get() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(block.as_ptr().wrapping_byte_sub(offset).cast(), offset + block.len(), libc::MADV_HUGEPAGE);
        }
    }
    block
}

#[cfg(not(target_os = "linux"))]
use std::convert::identity as advised;

// SAFETY: every block is the global allocator's, and is handed on as it is.
unsafe impl Allocator for Bulk {
    #[inline]
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        Global.allocate(layout).map(advised)
    }

    #[inline]
    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { Global.deallocate(block, layout) }
    }

    unsafe fn grow(&self, block: NonNull<u8>, old: Layout, new: Layout) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: the caller's promise.
        unsafe { Global.grow(block, old, new) }.map(advised)
    }

    unsafe fn shrink(&self, block: NonNull<u8>, old: Layout, new: Layout) -> Result<NonNull<[u8]>, AllocError> {
        // SAFETY: the caller's promise.
        unsafe { Global.shrink(block, old, new) }
    }
}
