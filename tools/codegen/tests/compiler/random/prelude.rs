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

#[inline(never)]
unsafe fn flush(buffer: &[u8; 4]) {
    put8(buffer[opaque(1)] ^ buffer[3]);
}

/// A call that stays one.
#[inline(never)]
fn call(action: impl FnOnce()) {
    action();
}

/// The numbers come after the elements, where an index that went too far would reach them.
#[repr(C)]
struct List<T, const N: usize> {
    items: [T; N],
    length: usize,
    cursor: usize,
    marks: [usize; 4],
    total: u16,
}

impl<T: Copy, const N: usize> List<T, N> {
    /// It trusts the length, as `heapless` does.
    unsafe fn all(&mut self) -> &mut [T] {
        self.items.get_unchecked_mut(..self.length)
    }

    unsafe fn key(item: &T) -> u8 {
        *(item as *const T).cast::<u8>()
    }

    unsafe fn push(&mut self, byte: u8) {
        if self.length < N {
            self.items[self.length] = noise(byte);
            self.length += 1;
        }
    }

    unsafe fn pop(&mut self, _: u8) {
        if let Some(last) = self.all().last().copied() {
            self.length -= 1;
            self.total += Self::key(&last) as u16;
        }
    }

    unsafe fn insert(&mut self, byte: u8) {
        let at = byte as usize;
        if at <= self.length && self.length != N {
            self.items.copy_within(at..self.length, at + 1);
            self.items[at] = noise(byte);
            self.length += 1;
        }
    }

    unsafe fn remove(&mut self, byte: u8) {
        let at = byte as usize;
        if at < self.length {
            let place = self.items.as_mut_ptr().add(at);
            core::ptr::copy(place.add(1), place, self.length - at - 1);
            self.length -= 1;
        }
    }

    unsafe fn swap_remove(&mut self, byte: u8) {
        if (byte as usize) < self.length {
            self.length -= 1;
            self.items[byte as usize] = self.items[self.length];
        }
    }

    unsafe fn retain(&mut self, byte: u8) {
        let mut kept = 0;
        for at in 0..self.length {
            if (Self::key(&self.items[at]) ^ byte) & 15 != 0 {
                self.items[kept] = self.items[at];
                kept += 1;
            }
        }
        self.length = kept;
    }

    unsafe fn extend(&mut self, byte: u8) {
        let count = byte as usize & 15;
        if self.length + count <= N {
            self.items[self.length..self.length + count].fill(noise(byte));
            self.length += count;
        }
    }

    unsafe fn turn(&mut self, byte: u8) {
        for _ in 0..=byte & 7 {
            self.cursor += 1;
            if self.cursor == N {
                self.cursor = 0;
            }
            self.total ^= Self::key(&self.items[self.cursor]) as u16;
        }
    }

    unsafe fn mark(&mut self, byte: u8) {
        self.marks.copy_within(1.., 0);
        self.marks[byte as usize & 3] = self.length + self.cursor;
    }

    unsafe fn find(&mut self, byte: u8) {
        let found = self.all().iter().position(|it| Self::key(it) > byte);
        self.cursor = found.unwrap_or(self.marks[0] % N);
        self.marks[1] = self.all().iter().filter(|it| Self::key(it) != byte).count();
    }

    unsafe fn touch(&mut self, byte: u8) {
        for (at, item) in self.all().iter_mut().enumerate().skip(byte as usize & 1) {
            *(item as *mut T).cast::<u8>() += at as u8;
        }
    }

    /// As a map does: it grows only after a search has come to the end.
    unsafe fn put(&mut self, byte: u8) {
        let fits = self.length < N;
        match self.all().iter_mut().find(|it| Self::key(it) == byte) {
            Some(item) => *item = noise(!byte),
            None if fits => {
                *self.items.get_unchecked_mut(self.length) = noise(byte);
                self.length += 1;
            }
            None => self.total += 1,
        }
    }

    unsafe fn take(&mut self, byte: u8) {
        if let Some(at) = self.all().iter().position(|it| Self::key(it) & 31 == byte & 31) {
            self.length -= 1;
            self.items[at] = *self.items.get_unchecked(self.length);
        }
    }

    fn show(&self) {
        unsafe {
            for at in 0..self.length {
                let item = self.items[at];
                show(&raw const item);
            }
            let numbers = [self.length, self.cursor, self.total as usize];
            numbers.iter().chain(&self.marks).for_each(|&it| put16(it as u16));
        }
    }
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
