#include "kernel.h"
enum { WIDTH = 20, HEIGHT = 11, CELLS = WIDTH * HEIGHT, WALL = 1, RUN = 0x80 };
static u8 drawn[CELLS], packed[CELLS], loaded[CELLS];
static void generate(void) {
    memset(drawn, 0, CELLS);
    for (u8 i = 0; i < 12; i++) {
        u8 x = (u8)word() % 16, y = (u8)word() % 8, tile = (u8)word() % 2 + 1, end = y + 1 + (u8)word() % 4;
        for (u8 row = y; row < end; row++) {
            u8 start = row * WIDTH + x;
            for (u8 j = 0; j < 5; j++) drawn[start + j] = tile;
        }
    }
}
static u8 pack(void) {
    u8 length = 0, at = 0;
    while (at < CELLS) {
        u8 tile = drawn[at], count = 0;
        while (at < CELLS && count < 127 && drawn[at] == tile) { at++; count++; }
        if (count > 1) packed[length++] = RUN | count;
        packed[length++] = tile;
    }
    return length;
}
static u8 unpack(u8 length) {
    u8 at = 0, from = 0;
    while (from < length) {
        u8 count = 1, tile = packed[from++];
        if (tile & RUN) {
            if (from == length) return 0;
            count = tile & ~RUN; tile = packed[from++];
        }
        for (; count; count--) loaded[at++] = tile;
    }
    return at;
}
static u8 glyph(u8 x, u8 y) {
    u8 at = y * WIDTH + x, joins = 0;
    if (loaded[at] != WALL) return 32 + loaded[at];
    if (y > 0 && loaded[at - WIDTH] == WALL) joins |= 1;
    if (x + 1 < WIDTH && loaded[at + 1] == WALL) joins |= 2;
    if (y + 1 < HEIGHT && loaded[at + WIDTH] == WALL) joins |= 4;
    if (x > 0 && loaded[at - 1] == WALL) joins |= 8;
    return 64 + joins;
}
static u32 run(void) {
    state = opaque(1);
    for (u8 room = 0; room < 16; room++) {
        generate();
        u8 length = pack();
        add(length);
        add(unpack(length));
        for (u8 y = 0; y < HEIGHT; y++) for (u8 x = 0; x < WIDTH; x++) add(glyph(x, y));
    }
    return finish();
}
