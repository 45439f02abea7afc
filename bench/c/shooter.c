#include "kernel.h"
typedef struct { i16 x, y; u8 width, height; } Rect;
typedef struct { Rect body; i8 speed; u8 shield; } Ship;
typedef struct { Rect body; u8 live; } Bullet;
typedef struct { i16 x; i8 dx; u8 life; } Spark;
static Ship ships[10];
static Bullet bullets[6];
static Spark sparks[16];
static u16 score;
static u8 overlaps(const Rect *a, const Rect *b) {
    return a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height && b->y < a->y + a->height;
}
static void fire(i16 x) {
    for (u8 i = 0; i < 6; i++) {
        Bullet *b = &bullets[i];
        if (!b->live) { b->live = 1; b->body.x = x; b->body.y = 180; b->body.width = 2; b->body.height = 8; return; }
    }
}
static void update(void) {
    for (u8 i = 0; i < 10; i++) {
        Ship *s = &ships[i];
        if (!s->shield) {
            s->body.x = (u8)word(); s->body.y = word() & 127; s->body.width = 24; s->body.height = 16;
            s->speed = 2; s->shield = 2;
        }
        s->body.x += s->speed;
        if (s->body.x < 0 || s->body.x > 296) s->speed = -s->speed;
    }
    for (u8 i = 0; i < 6; i++) {
        Bullet *b = &bullets[i];
        if (!b->live) continue;
        b->body.y -= 6;
        if (b->body.y < 0) { b->live = 0; continue; }
        for (u8 j = 0; j < 10; j++) {
            Ship *s = &ships[j];
            if (!s->shield || !overlaps(&s->body, &b->body)) continue;
            score += --s->shield ? 10 : 100;
            for (u8 k = 0, left = 4; k < 16 && left; k++)
                if (!sparks[k].life) { sparks[k].x = b->body.x; sparks[k].dx = (i8)word() >> 5; sparks[k].life = 12; left--; }
            b->live = 0;
            break;
        }
    }
    for (u8 i = 0; i < 16; i++) if (sparks[i].life) { sparks[i].x += sparks[i].dx; sparks[i].life--; }
}
static u32 run(void) {
    state = opaque(1);
    for (u8 frame = 0; frame < 150; frame++) {
        if (frame % 4 == 0) fire((u8)word() + 30);
        update();
        add(score);
        for (u8 i = 0; i < 16; i++) if (sparks[i].life) add(sparks[i].x);
    }
    return finish();
}
