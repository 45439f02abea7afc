// LLVM merged programs that always panic, and the test lost their entry points.
pub unsafe fn run() {
    static mut V2: [Three; 64] = unsafe { core::mem::zeroed() };
    let mut v4: i8 = 40i8;
    while v4 > 0 {
        v4 -= 1;
        V2[34] = V2[((v4 + 25i8) as usize)];
        V2[1usize] = V2[1usize];
    }
}
