#include "kernel.h"
enum { WIDTH = 8, HEIGHT = 14 };
typedef struct { i8 x, y; } Cell;
typedef struct { Cell cells[4]; i8 x, y; } Piece;
static const Cell shapes[4][4] = {
    { { -1, 0 }, { 0, 0 }, { 1, 0 }, { 2, 0 } },
    { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } },
    { { -1, 0 }, { 0, 0 }, { 1, 0 }, { 0, 1 } },
    { { -1, 0 }, { 0, 0 }, { 1, 0 }, { 1, 1 } },
};
static u8 rows[HEIGHT][WIDTH];
static void turn(Piece *p) {
    for (Cell *c = p->cells; c != p->cells + 4; c++) { i8 x = c->x; c->x = -c->y; c->y = x; }
}
static u8 fits(const Piece *p) {
    for (u8 i = 0; i < 4; i++) {
        u8 x = p->x + p->cells[i].x, y = p->y + p->cells[i].y;
        if (x >= WIDTH || y >= HEIGHT || rows[y][x]) return 0;
    }
    return 1;
}
static u8 land(Piece *p) {
    if (!fits(p)) return 0;
    while (fits(p)) p->y++;
    p->y--;
    return 1;
}
static void lock(const Piece *p, u8 colour) {
    for (u8 i = 0; i < 4; i++) rows[(u8)(p->y + p->cells[i].y)][(u8)(p->x + p->cells[i].x)] = colour;
}
static u8 clear_rows(void) {
    u8 cleared = 0;
    for (u8 y = 0; y < HEIGHT; y++) {
        u8 x = 0;
        while (x < WIDTH && rows[y][x]) x++;
        if (x < WIDTH) continue;
        for (u8 to = y; to > 0; to--) for (x = 0; x < WIDTH; x++) rows[to][x] = rows[to - 1][x];
        for (x = 0; x < WIDTH; x++) rows[0][x] = 0;
        cleared++;
    }
    return cleared;
}
static u32 run(void) {
    state = opaque(1);
    for (u8 count = 0; count < 40; count++) {
        u8 shape = (u8)word() % 4, found = 0;
        Piece piece, best;
        for (u8 i = 0; i < 4; i++) piece.cells[i] = shapes[shape][i];
        for (u8 turns = (u8)word() % 4; turns; turns--) turn(&piece);
        for (u8 x = 0; x < WIDTH; x++) {
            piece.x = x; piece.y = 2;
            if (land(&piece) && (!found || piece.y > best.y)) { best = piece; found = 1; }
        }
        if (found) { lock(&best, shape + 1); add((u8)(best.x + best.y * 8)); } else memset(rows, 0, sizeof(rows));
        add(clear_rows());
    }
    for (u8 y = 0; y < HEIGHT; y++) for (u8 x = 0; x < WIDTH; x++) add(rows[y][x]);
    return finish();
}
