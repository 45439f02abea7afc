#include "kernel.h"
enum { NONE = 255 };
typedef struct { u8 name[3]; u32 score; u8 level; } Entry;
static Entry entries[8];
static u8 screen[8][20];
static const u16 points[4] = { 10, 50, 200, 1000 };
static u8 insert(const Entry *entry) {
    for (u8 rank = 0; rank < 8; rank++)
        if (entry->score > entries[rank].score) {
            for (u8 i = 7; i > rank; i--) entries[i] = entries[i - 1];
            entries[rank] = *entry;
            return rank;
        }
    return NONE;
}
static void decimal(u8 *field, u8 width, u32 value) {
    while (width) {
        field[--width] = '0' + (u8)(value % 10);
        value /= 10;
        if (!value) break;
    }
}
static void draw(void) {
    for (u8 rank = 0; rank < 8; rank++) {
        u8 *row = screen[rank];
        const Entry *entry = &entries[rank];
        for (u8 x = 0; x < 20; x++) row[x] = ' ';
        row[0] = '1' + rank; row[1] = '.';
        for (u8 i = 0; i < 3; i++) row[3 + i] = entry->name[i];
        decimal(row + 7, 7, entry->score);
        decimal(row + 16, 2, entry->level);
    }
}
static void play(Entry *entry) {
    u8 lives = 3, combo = 1;
    entry->score = 0; entry->level = 1;
    while (lives) {
        u8 roll = (u8)word();
        if (roll < 20) { lives--; combo = 1; }
        else if (roll < 40) { entry->score += (u32)entry->level * 500; entry->level++; }
        else { entry->score += (u16)(points[roll % 4] * combo); if (combo < 8) combo++; }
    }
    for (u8 i = 0; i < 3; i++) entry->name[i] = 'A' + (u8)word() % 26;
}
static u32 run(void) {
    state = opaque(1);
    for (u8 game = 0; game < 40; game++) {
        Entry entry;
        play(&entry);
        u8 rank = insert(&entry);
        if (rank == NONE) continue;
        draw();
        screen[rank][19] = '*';
        for (u8 y = 0; y < 8; y++) for (u8 x = 0; x < 20; x++) add(screen[y][x]);
    }
    return finish();
}
