//! Address space that never moves and costs memory only once it is touched.

use memmap2::{MmapOptions, MmapRaw};

/// The start of a region keeps small pages, so that a small program stays small.
const SMALL_PAGES: usize = 1 << 20;

/// A reserved block of zeroed, page-aligned memory.
pub struct Region(MmapRaw);

impl Region {
    /// Reserves `bytes` of address space.
    pub fn reserve(bytes: usize) -> std::io::Result<Region> {
        let map = MmapOptions::new().len(bytes).no_reserve_swap().map_anon()?;
        // Only advice: without huge pages the region works the same.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, SMALL_PAGES, bytes - SMALL_PAGES);
        Ok(Region(map.into()))
    }

    /// The first address.
    pub fn start<T>(&self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }

    /// The size in bytes.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Gives the memory past the first `keep` bytes back to the system.
    ///
    /// # Safety
    /// Nothing past the first `keep` bytes is in use.
    pub unsafe fn release_after(&self, keep: usize) {
        let start = keep.next_multiple_of(SMALL_PAGES).min(self.len());
        #[cfg(unix)]
        // SAFETY: the caller promises that the range holds nothing, so it may turn to zeros.
        let _ = unsafe { self.0.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, self.len() - start) };
    }
}
