//! The migrations, and diesel's picture of them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{App, Database};

#[tokio::test]
async fn the_diesel_schema_is_that_of_the_migrated_database() {
    let (mut declared, mut table, mut key) = (BTreeSet::new(), "", Vec::new());
    for line in include_str!("../../src/store/schema.rs").lines().map(str::trim) {
        if let Some((name, columns)) = line.strip_suffix(") {").and_then(|head| head.split_once(" (")) {
            (table, key) = (name, columns.split(", ").collect());
        } else if let Some((column, kind)) = line.strip_suffix(',').and_then(|line| line.split_once(" -> ")) {
            let mark = if key.contains(&column) { " key" } else { "" };
            declared.insert(format!("{table}.{column} {}{mark}", kind.to_lowercase()));
        }
    }
    let app = App::start().await;
    let columns = "
        SELECT format('%s.%s %s%s', relname, attname,
                      format(CASE WHEN attnotnull THEN '%s' ELSE 'nullable<%s>' END,
                             regexp_replace(typname, '^_(.*)', 'array<\\1>')),
                      (SELECT ' key' FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY (indkey)))
               AS described
        FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid JOIN pg_type ON pg_type.oid = atttypid
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
            AND relname <> '__diesel_schema_migrations'";
    let rows = app.database.rows(columns).await;
    let migrated: BTreeSet<String> = rows.iter().map(|row| row["described"].as_str().unwrap().to_owned()).collect();

    assert!(!migrated.is_empty());
    assert_eq!(declared.symmetric_difference(&migrated).collect::<Vec<_>>(), Vec::<&String>::new());
}

/// Oldest first.
fn migration_folders() -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("migrations")).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect()
}

async fn catalogue(database: &Database) -> Vec<Value> {
    let everything = "
        SELECT relname || '.' || attname AS name FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
            WHERE relnamespace = 'public'::regnamespace AND NOT attisdropped
        UNION SELECT proname::text FROM pg_proc WHERE pronamespace = 'public'::regnamespace
        UNION SELECT typname::text FROM pg_type WHERE typnamespace = 'public'::regnamespace
        UNION SELECT conname::text FROM pg_constraint WHERE connamespace = 'public'::regnamespace
        UNION SELECT tgname::text FROM pg_trigger WHERE NOT tgisinternal
        ORDER BY 1";
    database.rows(everything).await
}

#[tokio::test]
async fn each_migration_is_undone_by_its_down_file() {
    let database = Database::create().await;
    let folders = migration_folders();
    let run = async |file: PathBuf| database.execute(&fs::read_to_string(file).unwrap()).await.unwrap();
    let mut applied = Vec::new();
    for folder in &folders {
        applied.push((folder, catalogue(&database).await));
        run(folder.join("up.sql")).await;
    }
    assert!(!catalogue(&database).await.is_empty());

    for (folder, before) in applied.into_iter().rev() {
        run(folder.join("down.sql")).await;
        assert_eq!(catalogue(&database).await, before, "{folder:?}");
    }
}

#[tokio::test]
async fn append_to_games_still_takes_the_call_of_the_first_release() {
    let database = Database::create().await;
    for folder in migration_folders() {
        database.execute(&fs::read_to_string(folder.join("up.sql")).unwrap()).await.unwrap();
    }
    database.execute(&format!("SELECT append_to_games({})", ["'{}'"; 28].join(", "))).await.unwrap();
}
