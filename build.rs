//! Gives the program its icon on Windows.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon/icon.ico");
    #[cfg(windows)]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        if let Err(error) = resources.set_icon("assets/icon/icon.ico").compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
