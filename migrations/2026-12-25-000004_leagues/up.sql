CREATE TABLE groups (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    owner_id uuid NOT NULL REFERENCES accounts,
    invite_code text NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX groups_of_owner ON groups (owner_id);

CREATE TABLE members (
    group_id uuid NOT NULL REFERENCES groups,
    account_id uuid NOT NULL REFERENCES accounts,
    PRIMARY KEY (group_id, account_id)
);
CREATE INDEX members_by_account ON members (account_id);

CREATE TABLE tournaments (
    id uuid PRIMARY KEY,
    group_id uuid NOT NULL REFERENCES groups,
    name text NOT NULL,
    setup text NOT NULL,
    players uuid[] NOT NULL,
    games_per_pair integer NOT NULL,
    status text NOT NULL,
    -- How many rounds have been created.
    rounds integer NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX tournaments_of_group ON tournaments (group_id, id);

CREATE TABLE blocks (
    account_id uuid NOT NULL REFERENCES accounts,
    blocked_id uuid NOT NULL REFERENCES accounts,
    PRIMARY KEY (account_id, blocked_id)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);
