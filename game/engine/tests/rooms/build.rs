fn main() {
    let asset = |name| format!("../../../../assets/higher-lower/{name}");
    c64_assets::text_font(asset("font.png")).build();
    c64_assets::picture(asset("foods.png")).build();
}
