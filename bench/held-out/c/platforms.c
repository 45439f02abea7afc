#include "kernel.h"
enum { COLUMNS = 20, ROWS = 12, TILE = 256 };
enum { AIR, BRICK, COIN, SPRING };
typedef struct { i16 x, y, vx, vy; u8 grounded, coins; } Body;
static u8 tiles[ROWS][COLUMNS];
static Body bodies[6];
static u8 at(i16 x, i16 y) {
    u8 column = x >> 8, row = y >> 8;
    return row < ROWS && column < COLUMNS ? tiles[row][column] : BRICK;
}
static void update(Body *b, u8 joystick) {
    b->vx += joystick & 3 ? 4 : -6;
    if (b->vx < -40) b->vx = -40; else if (b->vx > 40) b->vx = 40;
    if (b->grounded && !(joystick & 0x30)) b->vy = -90;
    b->vy += 6;
    if (b->vy > 100) b->vy = 100;
    if (at(b->x + b->vx, b->y) == BRICK) b->vx = -b->vx / 2; else b->x += b->vx;
    b->grounded = 0;
    u8 tile = at(b->x, b->y + b->vy);
    if (tile == BRICK) { b->grounded = b->vy > 0; b->vy = 0; }
    else if (tile == SPRING && b->vy > 0) b->vy = -120;
    else {
        b->y += b->vy;
        if (tile == COIN) { b->coins++; tiles[b->y / TILE][b->x / TILE] = AIR; }
    }
}
static u32 run(void) {
    state = opaque(1);
    for (u8 y = 1; y < ROWS; y++)
        for (u8 x = 0; x < COLUMNS; x++) {
            u8 roll = (u8)word();
            tiles[y][x] = roll < 140 && y % 3 == 2 ? BRICK : roll >= 245 ? SPRING : roll >= 200 ? COIN : AIR;
        }
    for (u8 i = 0; i < 6; i++) bodies[i].x = (i * 3 + 1) * TILE;
    for (u8 frame = 0; frame < 150; frame++)
        for (u8 i = 0; i < 6; i++) {
            Body *b = &bodies[i];
            update(b, (u8)word());
            add(b->x >> 4);
            add((u8)(b->y >> 4) ^ b->coins);
        }
    return finish();
}
