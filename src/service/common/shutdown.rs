//! The signal that the server is shutting down, so that streams end and the requests under way can finish.

use tokio::sync::watch;

#[derive(Clone, Default)]
pub struct Shutdown(watch::Sender<bool>);

impl Shutdown {
    pub fn begin(&self) {
        self.0.send_replace(true);
    }

    pub fn has_begun(&self) -> bool {
        *self.0.borrow()
    }

    /// Returns once the shutdown has begun.
    pub async fn wait(&self) {
        self.0.subscribe().wait_for(|&begun| begun).await.ok();
    }
}
