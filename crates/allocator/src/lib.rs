//! Every allocation runs through the crate that names the allocator. So this one is optimised for
//! speed, and the program's own need not be.

/// Drawing pages makes many small strings, and the system's allocator is slow at those.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
