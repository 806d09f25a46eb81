DROP TABLE signing_keys, sign_in_attempts, refresh_tokens, credentials, accounts, names;
