//! The tables as diesel sees them. A test compares this file with a migrated database.

diesel::table! {
    names (key) {
        key -> Bytea,
    }
}

diesel::table! {
    accounts (id) {
        id -> Uuid,
        username -> Nullable<Text>,
        name_key -> Nullable<Bytea>,
        password_hash -> Nullable<Text>,
        bot -> Bool,
        moderator -> Bool,
        suspended -> Bool,
        owner_id -> Nullable<Uuid>,
        external_id -> Nullable<Text>,
        created_at -> Timestamptz,
        changed_at -> Nullable<Timestamptz>,
        display_name -> Nullable<Text>,
        has_webhooks -> Bool,
    }
}

diesel::table! {
    credentials (id) {
        id -> Uuid,
        account_id -> Uuid,
        expires_at -> Nullable<Timestamptz>,
        name -> Nullable<Text>,
        scopes -> Nullable<Text>,
        token_hash -> Nullable<Bytea>,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    refresh_tokens (hash) {
        hash -> Bytea,
        session_id -> Uuid,
        salt -> Bytea,
        used_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    sign_in_attempts (name_key) {
        name_key -> Bytea,
        attempts -> Int4,
        until -> Timestamptz,
    }
}

diesel::table! {
    signing_keys (kid) {
        kid -> Text,
        public_key -> Text,
        seed -> Nullable<Bytea>,
        created_at -> Timestamptz,
        voucher -> Nullable<Text>,
    }
}

diesel::table! {
    archive (single) {
        single -> Bool,
        origin -> Nullable<Text>,
        size -> Int8,
        root -> Bytea,
        begun_at -> Timestamptz,
    }
}

diesel::table! {
    archive_entries (position) {
        position -> Int8,
        game_id -> Uuid,
        redacted -> Nullable<Int2>,
        body -> Text,
    }
}

diesel::table! {
    archive_tiles (level, position) {
        level -> Int2,
        position -> Int8,
        hashes -> Bytea,
    }
}

diesel::table! {
    failed_appends (game_id, failed_at) {
        game_id -> Uuid,
        failed_at -> Timestamptz,
    }
}

diesel::table! {
    games (id) {
        id -> Uuid,
        kind -> Text,
        setup -> Text,
        lot_secret -> Text,
        invite_code -> Nullable<Text>,
        challenged -> Nullable<Uuid>,
        group_id -> Nullable<Uuid>,
        tournament_id -> Nullable<Uuid>,
        round -> Nullable<Int4>,
        seq -> Int4,
        revision -> Int4,
        status -> Text,
        rated -> Bool,
        player0 -> Nullable<Uuid>,
        player1 -> Nullable<Uuid>,
        progress -> Text,
        awaits -> Int2,
        awaits_moderator -> Bool,
        mark0 -> Int2,
        mark1 -> Int2,
        due_at -> Nullable<Timestamptz>,
        sweep_at -> Nullable<Timestamptz>,
        created_at -> Timestamptz,
        ended_at -> Nullable<Timestamptz>,
        creator_owner -> Nullable<Uuid>,
        challenged_owner -> Nullable<Uuid>,
        paired -> Bool,
        archived -> Bool,
        changed_at -> Nullable<Timestamptz>,
        unannounced -> Int2,
        head -> Nullable<Int8>,
    }
}

diesel::table! {
    events (game_id, seq) {
        game_id -> Uuid,
        seq -> Int4,
        body -> Text,
    }
}

diesel::table! {
    sheets (game_id, seat) {
        game_id -> Uuid,
        seat -> Int2,
        sheet -> Bytea,
        salt -> Text,
        random -> Bool,
    }
}

diesel::table! {
    remarks (game_id, kind, seat) {
        game_id -> Uuid,
        kind -> Text,
        seat -> Int2,
        author -> Uuid,
        body -> Text,
    }
}

diesel::table! {
    rematches (game_id) {
        game_id -> Uuid,
        next_game_id -> Uuid,
    }
}

diesel::table! {
    idempotency_keys (account_id, key) {
        account_id -> Uuid,
        key -> Bytea,
        request_hash -> Bytea,
        created_id -> Uuid,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    heartbeat (single) {
        single -> Bool,
        beat_at -> Nullable<Timestamptz>,
        instance -> Nullable<Uuid>,
    }
}

diesel::table! {
    outages (ended_at) {
        ended_at -> Timestamptz,
        started_at -> Timestamptz,
    }
}

diesel::table! {
    ratings (account_id, board) {
        board -> Text,
        account_id -> Uuid,
        rating -> Float8,
        deviation -> Float8,
        volatility -> Float8,
        standing -> Float8,
        games -> Int4,
        wins -> Int4,
        losses -> Int4,
        bot -> Bool,
        listed -> Bool,
        played_at -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    rating_bands (id) {
        id -> Int8,
        board -> Text,
        band -> Float8,
        bot -> Bool,
        players -> Int8,
    }
}

diesel::table! {
    rating_ledger (position) {
        position -> Int8,
        game_id -> Uuid,
        ended_at -> Timestamptz,
        player0 -> Uuid,
        board0 -> Text,
        rating0 -> Float8,
        deviation0 -> Float8,
        player1 -> Uuid,
        board1 -> Text,
        rating1 -> Float8,
        deviation1 -> Float8,
    }
}

diesel::table! {
    rated_pairings (low, high, game_id) {
        low -> Uuid,
        high -> Uuid,
        game_id -> Uuid,
        board -> Text,
        taken_at -> Timestamptz,
    }
}

diesel::table! {
    seeks (id) {
        id -> Uuid,
        account_id -> Uuid,
        setup -> Text,
        role -> Text,
        rating_range -> Nullable<Int4>,
        opponents -> Text,
        bot -> Bool,
        rating_as_owner -> Float8,
        rating_as_mover -> Float8,
        game_id -> Nullable<Uuid>,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    groups (id) {
        id -> Uuid,
        name -> Text,
        owner_id -> Uuid,
        invite_code -> Text,
        created_at -> Timestamptz,
    }
}

diesel::table! {
    known_addresses (account_id, address_hash) {
        account_id -> Uuid,
        address_hash -> Bytea,
        expires_at -> Timestamptz,
    }
}

diesel::table! {
    members (group_id, account_id) {
        group_id -> Uuid,
        account_id -> Uuid,
    }
}

diesel::table! {
    deliveries (id) {
        id -> Uuid,
        webhook_id -> Uuid,
        game_id -> Uuid,
        player_id -> Uuid,
        seq -> Int4,
        body -> Text,
        created_at -> Timestamptz,
        attempts -> Int4,
        due_at -> Timestamptz,
    }
}

diesel::table! {
    departures (group_id, account_id) {
        group_id -> Uuid,
        account_id -> Uuid,
    }
}

diesel::table! {
    stale_marks (game_id) {
        game_id -> Uuid,
    }
}

diesel::table! {
    tournaments (id) {
        id -> Uuid,
        group_id -> Uuid,
        name -> Text,
        setup -> Text,
        players -> Array<Uuid>,
        games_per_pair -> Int4,
        status -> Text,
        rounds -> Int4,
        created_at -> Timestamptz,
        format -> Text,
        round_count -> Nullable<Int4>,
        best_of -> Nullable<Int4>,
        withdraw_after -> Nullable<Int4>,
        starts_at -> Nullable<Timestamptz>,
        entries -> Text,
        byes -> Text,
        game_count -> Int4,
        revision -> Int4,
    }
}

diesel::table! {
    authorizations (secret_hash) {
        secret_hash -> Bytea,
        account_id -> Uuid,
        request -> Text,
        consented -> Bool,
        expires_at -> Timestamptz,
        token_id -> Nullable<Uuid>,
    }
}

diesel::table! {
    backlog (id) {
        id -> Int8,
        game_id -> Uuid,
        leased_until -> Nullable<Timestamptz>,
    }
}

diesel::table! {
    blocks (account_id, blocked_id) {
        account_id -> Uuid,
        blocked_id -> Uuid,
    }
}

diesel::table! {
    webhooks (id) {
        id -> Uuid,
        account_id -> Uuid,
        url -> Text,
        secret -> Bytea,
        managed -> Bool,
        created_at -> Timestamptz,
        active -> Bool,
        busy_until -> Timestamptz,
        failures -> Int4,
        failing_since -> Nullable<Timestamptz>,
        last_attempt_at -> Nullable<Timestamptz>,
        last_outcome -> Nullable<Text>,
        last_status -> Nullable<Int2>,
    }
}

diesel::joinable!(accounts -> names (name_key));
diesel::joinable!(credentials -> accounts (account_id));
diesel::joinable!(departures -> accounts (account_id));
diesel::joinable!(departures -> groups (group_id));
diesel::joinable!(groups -> accounts (owner_id));
diesel::joinable!(known_addresses -> accounts (account_id));
diesel::joinable!(members -> accounts (account_id));
diesel::joinable!(members -> groups (group_id));
diesel::joinable!(ratings -> accounts (account_id));
diesel::joinable!(refresh_tokens -> credentials (session_id));
diesel::joinable!(seeks -> accounts (account_id));
diesel::joinable!(tournaments -> groups (group_id));

diesel::allow_tables_to_appear_in_same_query!(
    accounts,
    authorizations,
    backlog,
    blocks,
    credentials,
    deliveries,
    departures,
    events,
    failed_appends,
    games,
    groups,
    heartbeat,
    idempotency_keys,
    known_addresses,
    members,
    names,
    outages,
    rated_pairings,
    rating_bands,
    rating_ledger,
    ratings,
    refresh_tokens,
    remarks,
    rematches,
    seeks,
    sheets,
    sign_in_attempts,
    signing_keys,
    stale_marks,
    tournaments,
    webhooks,
);
