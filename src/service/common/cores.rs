//! Which cores a thread may run on.
//!
//! Linux tends to put two busy HTTP threads on one core while another idles, as they and Postgres keep waking each
//! other. So where there is one such thread for each core, each keeps to its own.

use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::task::JoinHandle;

/// Deals the process's cores out to the HTTP threads.
pub struct OwnCores {
    cores: Vec<usize>,
    dealt: AtomicUsize,
}

impl OwnCores {
    /// Deals nothing unless the numbers match. Otherwise all containers on a large machine would pick its first cores.
    pub fn for_threads(threads: usize) -> Self {
        let cores = Some(system::cores_of_process()).filter(|cores| cores.len() == threads);
        Self { cores: cores.unwrap_or_default(), dealt: AtomicUsize::new(0) }
    }

    /// Keeps the current thread on the next core, if one is left.
    pub fn take_one(&self) {
        if let Some(&core) = self.cores.get(self.dealt.fetch_add(1, Ordering::Relaxed)) {
            system::keep_thread_on(&[core]);
        }
    }
}

/// Runs slow work on another thread, and on any core. A new thread would inherit the one core of its parent.
pub fn spawn_on_any_core<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    tokio::task::spawn_blocking(|| {
        system::keep_thread_on(&system::cores_of_process());
        work()
    })
}

#[cfg(target_os = "linux")]
mod system {
    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
    use nix::unistd::Pid;

    const CURRENT_THREAD: Pid = Pid::from_raw(0);

    pub fn cores_of_process() -> Vec<usize> {
        cores_of(Pid::this())
    }

    pub fn cores_of(thread: Pid) -> Vec<usize> {
        let allowed = sched_getaffinity(thread).unwrap_or_default();
        (0..CpuSet::count()).filter(|&core| allowed.is_set(core) == Ok(true)).collect()
    }

    /// A refusal costs only speed, so it is ignored.
    pub fn keep_thread_on(cores: &[usize]) {
        // Some sandboxes kill a process for the call below, so a server that keeps no thread to a core never makes it.
        if cores_of(CURRENT_THREAD) == cores {
            return;
        }
        let mut set = CpuSet::new();
        cores.iter().try_for_each(|&core| set.set(core)).and_then(|()| sched_setaffinity(CURRENT_THREAD, &set)).ok();
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn cores_of_process() -> Vec<usize> {
        Vec::new()
    }

    pub fn keep_thread_on(_: &[usize]) {}
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use nix::unistd::gettid;

    use super::system::{cores_of, cores_of_process};
    use super::*;

    /// The cores of a new thread that takes one, and those of the slow work that it starts.
    fn cores_of_next_thread(own: &OwnCores) -> [Vec<usize>; 2] {
        let serve = || {
            own.take_one();
            let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
            let of_slow_work = runtime.block_on(async { spawn_on_any_core(|| cores_of(gettid())).await.unwrap() });
            [cores_of(gettid()), of_slow_work]
        };
        std::thread::scope(|scope| scope.spawn(serve).join().unwrap())
    }

    #[test]
    fn each_thread_gets_its_own_core_and_slow_work_gets_all() {
        let all = cores_of_process();
        let own = OwnCores::for_threads(all.len());
        assert!(!all.is_empty());
        for &core in &all {
            assert_eq!(cores_of_next_thread(&own), [vec![core], all.clone()]);
        }
    }

    #[test]
    fn another_number_of_threads_may_run_anywhere() {
        let all = cores_of_process();
        for threads in [all.len() - 1, all.len() + 1] {
            assert_eq!(cores_of_next_thread(&OwnCores::for_threads(threads))[0], all);
        }
    }
}
