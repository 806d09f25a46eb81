#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Else an idle server would keep the 19 MB of its last password hash.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    paper_referee::internal::run()
}
