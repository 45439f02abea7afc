//! The converter, through its public API.

mod art;
mod bitmaps;
mod charsets;
mod constants;
mod damage;
mod dither;
mod editors;
mod files;
mod formats;
mod layouts;
mod palettes;
mod script;
mod sprites;
mod vice;
