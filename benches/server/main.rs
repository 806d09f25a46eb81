//! Measures the real binary over HTTP on loopback, on a Postgres of its own with fsync on.
//!
//! `cargo bench --bench server` runs every part. Name some to run those alone:
//! `-- moves webhooks streams scale swiss club mirror`.

mod club;
mod http;
mod mirror;
mod moves;
mod played;
mod rig;
mod scale;
mod streams;
mod swiss;
mod webhooks;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// One thread, as the load shares the cores with the server and the database.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    if wanted("moves") {
        moves::measure(&rig::Rig::start()?).await?;
    }
    if wanted("webhooks") {
        webhooks::measure(&rig::Rig::start()?).await?;
    }
    if wanted("streams") {
        streams::measure(&rig::Rig::start()?).await?;
    }
    if wanted("scale") {
        scale::measure(&rig::Rig::start()?).await?;
    }
    if wanted("swiss") {
        swiss::measure(&rig::Rig::start()?).await?;
    }
    if wanted("club") {
        club::measure(&rig::Rig::start()?).await?;
    }
    if wanted("mirror") {
        mirror::measure().await?;
    }
    Ok(())
}

/// In milliseconds.
fn percentile(samples: &mut [std::time::Duration], share: f64) -> f64 {
    samples.sort_unstable();
    let index = ((samples.len() as f64 * share).ceil() as usize).saturating_sub(1);
    samples.get(index).map_or(f64::NAN, |sample| sample.as_secs_f64() * 1000.0)
}
