// The start of every build of random programs, for the host and for the 6502. A program is the
// body of a module, with an `unsafe fn run()`.
#![cfg_attr(target_arch = "avr", no_std, no_main)]
#![allow(warnings, static_mut_refs, arithmetic_overflow, unconditional_panic)]

// Packed, so that the host lays them out as the 6502 does.
macro_rules! records {
    ($($name:ident { $($field:ident: $of:ty),+ })+) => {
        $(#[derive(Clone, Copy)] #[repr(C, packed)] struct $name { $($field: $of),+ })+
    };
}
records! {
    Two { a: u8, b: i8 }
    Three { a: u8, b: u16 }
    Six { a: i16, b: u8, c: u16, d: u8 }
    Eight { a: u8, b: u32, c: i8, d: i16 }
    Eleven { a: u16, b: i16, c: u8, d: i32, e: u8, f: u8 }
}

#[repr(C, packed)]
struct Unaligned<T>(T);

/// A quarter of the bytes are the ones that carries and comparisons turn on.
const NOISE: &[u8; 2048] = &{
    let (mut bytes, mut state, mut at) = ([0; 2048], 1u32, 0);
    while at < bytes.len() {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        bytes[at] = match state >> 16 & 31 {
            edge @ 0..8 => [0, 0, 1, 2, 0x7f, 0x80, 0xff, 0xff][edge as usize],
            _ => (state >> 24) as u8,
        };
        at += 1;
    }
    bytes
};

#[inline(always)]
const unsafe fn noise<T: Copy>(start: u8) -> T {
    (*(NOISE.as_ptr().add(start as usize) as *const Unaligned<T>)).0
}

/// Returns `value` in a way that no optimiser can see through.
#[inline(always)]
unsafe fn opaque<T: Copy>(value: T) -> T {
    (&raw const value).read_volatile()
}

/// These two hide from LLVM, but not from the back end, which function is called.
#[inline(never)]
fn pick<T>(a: T, b: T, first: bool) -> T {
    if first { a } else { b }
}

#[inline(never)]
fn fetch<T: Copy>(pair: &(T, T), first: bool) -> T {
    if first { pair.0 } else { pair.1 }
}

#[inline(always)]
unsafe fn put8(byte: u8) {
    #[cfg(target_arch = "avr")]
    (0xd7fe as *mut u8).write_volatile(byte);
    #[cfg(not(target_arch = "avr"))]
    print!("{byte} ");
}

#[inline(always)]
unsafe fn put16(word: u16) {
    put8(word as u8);
    put8((word >> 8) as u8);
}

#[inline(never)]
unsafe fn put32(long: u32) {
    put16(long as u16);
    put16((long >> 16) as u16);
}

#[inline(never)]
unsafe fn put64(long: u64) {
    put32(long as u32);
    put32((long >> 32) as u32);
}

#[inline(never)]
unsafe fn put128(long: u128) {
    put64(long as u64);
    put64((long >> 64) as u64);
}

#[inline(never)]
unsafe fn put_bytes(mut next: *const u8, end: *const u8) {
    while next != end {
        put8(*next);
        next = next.add(1);
    }
}

#[inline(always)]
unsafe fn show<T>(data: *const T) {
    put_bytes(data.cast(), data.add(1).cast());
}

#[cfg(target_arch = "avr")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

/// The number keeps LLVM from merging two programs that are alike, even if they never end.
#[cfg(target_arch = "avr")]
#[inline(always)]
unsafe fn enter(number: u16, run: unsafe fn()) {
    (0xd7fa as *mut u16).write_volatile(number);
    run();
    (0xd7ff as *mut u8).write_volatile(0);
}

/// Prints a line for each program.
#[cfg(not(target_arch = "avr"))]
fn main() {
    std::panic::set_hook(Box::new(|_| print!("panic")));
    std::thread::spawn(|| {
        std::thread::sleep(std::time::Duration::from_secs(120));
        eprintln!("the generator has made a program that does not end");
        std::process::exit(1);
    });
    for program in PROGRAMS {
        _ = std::panic::catch_unwind(|| unsafe { program() });
        println!();
    }
}
