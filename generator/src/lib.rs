mod error; mod files; mod model; mod parse; mod preset;
