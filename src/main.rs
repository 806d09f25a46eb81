#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Return freed memory to the system at once. Otherwise an idle server keeps the 19 MB that a password hash used.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    paper_referee::internal::run()
}
