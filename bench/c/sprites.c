#include "kernel.h"
enum { COUNT = 20, SPRITE_HEIGHT = 21 };
typedef struct { u16 x; u8 y; i8 dy; u8 frame; } Sprite;
typedef struct { u8 line, slot, x_low, x_high, frame; } Command;
static Sprite sprites[COUNT];
static Command commands[COUNT];
static u8 order[COUNT], length;
static void advance(Sprite *s) {
    s->y += s->dy;
    if (s->y < 50 || s->y > 220) s->dy = -s->dy;
    if (s->x >= 343) s->x = 0; else s->x++;
}
static void sort(void) {
    for (u8 i = 1; i < COUNT; i++) {
        u8 moving = order[i], y = sprites[moving].y, j = i;
        while (j > 0 && sprites[order[j - 1]].y > y) { order[j] = order[j - 1]; j--; }
        order[j] = moving;
    }
}
static void schedule(void) {
    u8 free_at[8], x_high = 0;
    for (u8 i = 0; i < 8; i++) free_at[i] = 0;
    length = 0;
    for (u8 i = 0; i < COUNT; i++) {
        Sprite *s = &sprites[order[i]];
        u8 slot = length % 8;
        if (s->y < free_at[slot]) continue;
        if (s->x > 255) x_high |= 1 << slot; else x_high &= ~(1 << slot);
        Command *c = &commands[length++];
        c->line = free_at[slot]; c->slot = slot; c->x_low = (u8)s->x; c->x_high = x_high; c->frame = s->frame;
        free_at[slot] = s->y + SPRITE_HEIGHT;
    }
}
static u32 run(void) {
    state = opaque(1);
    for (u8 i = 0; i < COUNT; i++) {
        Sprite *s = &sprites[i];
        s->x = (u8)word(); s->y = 60 + (word() & 127); s->dy = (i8)(word() & 7) - 3; s->frame = 128 + i;
        order[i] = i;
    }
    for (u8 frame = 0; frame < 80; frame++) {
        for (u8 i = 0; i < COUNT; i++) advance(&sprites[i]);
        sort();
        schedule();
        for (u8 i = 0; i < length; i++) {
            Command *c = &commands[i];
            add(c->line ^ c->slot ^ c->frame);
            add(c->x_low | (u16)c->x_high << 8);
        }
    }
    return finish();
}
