//! Why a request about a webhook is refused.

use crate::base::{Code, messages};

messages! {
    WebhookRefusal: Code {
        NotAUrl => InvalidRequest;
        NotHttps => InvalidRequest;
        NotPublic => InvalidRequest;
        NoSuchWebhook => NotFound;
    }
}
