//! What an app asks for, read as RFC 6749, RFC 7636 and RFC 9700 require.

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::base::{Code, messages};
use crate::service::accounts::Scope;

const LONGEST_VALUE: usize = 2000;
const LONGEST_CLIENT_ID: usize = 200;
/// A SHA-256 in base64url.
const CHALLENGE_LENGTH: usize = 43;

messages! {
    OauthRefusal: Code {
        BadRedirect => InvalidRequest;
        BadClient => InvalidRequest;
        BadParameter { name: &'static str } => InvalidRequest;
        BadResponseType => InvalidRequest;
        BadChallenge => InvalidRequest;
        BadScope => InvalidRequest;
        BadGrantType => InvalidRequest;
        BadCode => InvalidRequest;
        CodeMismatch => InvalidRequest;
        Denied => Forbidden;
        ConsentExpired => Forbidden;
        CrossSite => Forbidden;
    }
}

impl OauthRefusal {
    /// Its name in RFC 6749.
    pub const fn error(&self) -> &'static str {
        match self {
            Self::BadResponseType => "unsupported_response_type",
            Self::BadScope => "invalid_scope",
            Self::BadGrantType => "unsupported_grant_type",
            Self::BadCode | Self::CodeMismatch => "invalid_grant",
            Self::Denied | Self::ConsentExpired | Self::CrossSite => "access_denied",
            Self::BadRedirect | Self::BadClient | Self::BadParameter { .. } | Self::BadChallenge => "invalid_request",
        }
    }
}

/// The parameters of a query or of a form.
pub struct Parameters(pub Vec<(String, String)>);

impl Parameters {
    pub fn parse(text: &[u8]) -> Self {
        Self(form_urlencoded::parse(text).into_owned().collect())
    }

    /// An empty parameter counts as absent, and a repeated one is refused.
    pub fn optional(&self, name: &'static str) -> Result<Option<&str>, OauthRefusal> {
        let mut values = self.0.iter().filter(|(own, value)| own == name && !value.is_empty());
        match (values.next(), values.next()) {
            (None, _) => Ok(None),
            (Some((_, value)), None) if value.len() <= LONGEST_VALUE => Ok(Some(value)),
            _ => Err(OauthRefusal::BadParameter { name }),
        }
    }

    pub fn required(&self, name: &'static str) -> Result<&str, OauthRefusal> {
        self.optional(name)?.ok_or(OauthRefusal::BadParameter { name })
    }
}

/// The app, and where its answer goes. Nothing is sent to an app before this much has been read.
#[derive(Clone, Serialize, Deserialize)]
pub struct App {
    pub client_id: String,
    /// Exactly as it was given, as the token request must repeat it.
    pub redirect_uri: String,
    /// Apps are not registered, so this is all that is known of who asks.
    pub origin: String,
    pub is_on_loopback: bool,
    pub state: Option<String>,
}

impl App {
    pub fn read(parameters: &Parameters) -> Result<Self, OauthRefusal> {
        let redirect_uri = parameters.required("redirect_uri").map_err(|_| OauthRefusal::BadRedirect)?;
        // Browsers repair these characters, so the address would not be the one that it seems to be.
        let is_misleading =
            redirect_uri.contains(|character: char| character.is_control() || " \\".contains(character));
        let url = Url::parse(redirect_uri).ok().filter(|_| !is_misleading).ok_or(OauthRefusal::BadRedirect)?;
        let is_on_loopback = match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        };
        let is_protected = url.scheme() == "https" || (url.scheme() == "http" && is_on_loopback);
        if !is_protected || url.fragment().is_some() || !url.username().is_empty() || url.password().is_some() {
            return Err(OauthRefusal::BadRedirect);
        }
        let client_id = parameters.required("client_id").ok().filter(|id| id.chars().count() <= LONGEST_CLIENT_ID);
        Ok(Self {
            client_id: client_id.ok_or(OauthRefusal::BadClient)?.to_owned(),
            redirect_uri: redirect_uri.to_owned(),
            origin: url.origin().ascii_serialization(),
            is_on_loopback,
            state: parameters.optional("state")?.map(str::to_owned),
        })
    }

    /// The address that brings the app this answer. `iss` lets it tell which server has answered, as in RFC 9207.
    pub fn answer(&self, issuer: &str, answer: &[(&str, &str)]) -> String {
        let Ok(mut url) = Url::parse(&self.redirect_uri) else { return String::new() };
        let state = self.state.iter().map(|state| ("state", state));
        url.query_pairs_mut().extend_pairs(answer).extend_pairs(state).append_pair("iss", issuer);
        url.into()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AppRequest {
    pub app: App,
    pub scopes: Vec<Scope>,
    pub code_challenge: String,
}

impl AppRequest {
    pub fn read(app: App, parameters: &Parameters) -> Result<Self, OauthRefusal> {
        if parameters.required("response_type")? != "code" {
            return Err(OauthRefusal::BadResponseType);
        }
        let is_base64url = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let challenge =
            parameters.optional("code_challenge")?.filter(|text| text.len() == CHALLENGE_LENGTH && is_base64url(text));
        let (Some(challenge), Some("S256")) = (challenge, parameters.optional("code_challenge_method")?) else {
            return Err(OauthRefusal::BadChallenge);
        };
        let scopes = parameters.optional("scope")?.unwrap_or(Scope::Read.as_str()).split_whitespace().map(str::parse);
        let scopes = scopes.collect::<Result<Vec<Scope>, _>>().ok().filter(|scopes| !scopes.is_empty());
        let mut scopes = scopes.ok_or(OauthRefusal::BadScope)?;
        scopes.sort_unstable();
        scopes.dedup();
        Ok(Self { app, scopes, code_challenge: challenge.to_owned() })
    }
}
