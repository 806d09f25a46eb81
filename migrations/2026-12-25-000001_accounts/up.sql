-- Every name ever given out, as the SHA-256 of its case-folded form, so that a deleted name is gone and stays taken.
CREATE TABLE names (
    key bytea PRIMARY KEY
);

-- A deleted account keeps its row, as logs name it, but has no name.
CREATE TABLE accounts (
    id uuid PRIMARY KEY,
    username text,
    name_key bytea UNIQUE REFERENCES names,
    password_hash text,
    bot boolean NOT NULL,
    moderator boolean NOT NULL DEFAULT false,
    suspended boolean NOT NULL DEFAULT false,
    -- A managed player has an owner, and the owner's own id for it.
    owner_id uuid REFERENCES accounts,
    external_id text,
    created_at timestamptz NOT NULL DEFAULT now(),
    -- Instances watch this to forget what they remember of the account and its credentials.
    changed_at timestamptz,
    UNIQUE (owner_id, external_id)
);
CREATE INDEX accounts_changed ON accounts (changed_at) WHERE changed_at IS NOT NULL;

-- The built-in players.
INSERT INTO names SELECT sha256(name::bytea) FROM unnest(ARRAY['house-easy', 'house-normal', 'house-hard']) AS name;
INSERT INTO accounts (id, username, name_key, bot)
SELECT ('00000000-0000-4000-8000-00000000000' || number)::uuid, name, sha256(name::bytea), true
FROM unnest(ARRAY['house-easy', 'house-normal', 'house-hard']) WITH ORDINALITY AS house (name, number);

-- A session expires. An API token has a name, scopes and a hash instead.
CREATE TABLE credentials (
    id uuid PRIMARY KEY,
    account_id uuid NOT NULL REFERENCES accounts,
    expires_at timestamptz,
    name text,
    scopes text,
    token_hash bytea UNIQUE,
    created_at timestamptz NOT NULL
);
CREATE INDEX credentials_of_account ON credentials (account_id);
CREATE INDEX credentials_expiry ON credentials (expires_at) WHERE expires_at IS NOT NULL;

-- A token's successor is derived from the token and this salt, so a retry gets the same one and none is stored.
CREATE TABLE refresh_tokens (
    hash bytea PRIMARY KEY,
    session_id uuid NOT NULL REFERENCES credentials ON DELETE CASCADE,
    salt bytea NOT NULL,
    used_at timestamptz
);
CREATE INDEX refresh_tokens_of_session ON refresh_tokens (session_id);
CREATE INDEX refresh_tokens_used ON refresh_tokens (used_at) WHERE used_at IS NOT NULL;

CREATE TABLE sign_in_attempts (
    name_key bytea PRIMARY KEY,
    attempts integer NOT NULL,
    until timestamptz NOT NULL
);

-- Only the key in use has its seed, and not even that one if it is given by a setting.
CREATE TABLE signing_keys (
    kid text PRIMARY KEY,
    public_key text NOT NULL,
    seed bytea,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX signing_keys_one_in_use ON signing_keys ((true)) WHERE seed IS NOT NULL;
