fn main() {
    // The migrations are embedded by a macro, which cannot see a new folder by itself.
    println!("cargo:rerun-if-changed=migrations");
}
