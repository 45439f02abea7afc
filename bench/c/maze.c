#include "kernel.h"
enum { WIDTH = 16, HEIGHT = 12, UNSEEN = 255 };
enum { UP, DOWN, LEFT, RIGHT };
typedef struct { u8 x, y; } Point;
static u8 walls[HEIGHT][WIDTH], distance[HEIGHT][WIDTH];
static Point queue[WIDTH * HEIGHT], monster;
static u8 step(Point *p, u8 direction) {
    switch (direction) {
    case UP: if (p->y == 0) return 0; p->y--; break;
    case DOWN: if (p->y >= HEIGHT - 1) return 0; p->y++; break;
    case LEFT: if (p->x == 0) return 0; p->x--; break;
    case RIGHT: if (p->x >= WIDTH - 1) return 0; p->x++; break;
    }
    return 1;
}
static void search(u8 x, u8 y) {
    memset(distance, UNSEEN, sizeof(distance));
    distance[y][x] = 0;
    queue[0].x = x; queue[0].y = y;
    u8 head = 0, tail = 1;
    while (head < tail) {
        Point here = queue[head++];
        for (u8 direction = 0; direction < 4; direction++) {
            Point next = here;
            if (!step(&next, direction)) continue;
            if (!walls[next.y][next.x] && distance[next.y][next.x] == UNSEEN) {
                distance[next.y][next.x] = distance[here.y][here.x] + 1;
                queue[tail++] = next;
            }
        }
    }
}
static u8 nearer(Point *from) {
    for (u8 direction = 0; direction < 4; direction++) {
        Point next = *from;
        if (step(&next, direction) && distance[next.y][next.x] < distance[from->y][from->x]) { *from = next; return 1; }
    }
    return 0;
}
static u32 run(void) {
    state = opaque(1);
    for (u8 room = 0; room < 8; room++) {
        for (u8 y = 0; y < HEIGHT; y++) for (u8 x = 0; x < WIDTH; x++) walls[y][x] = (u8)word() < 56;
        search(3, 2);
        monster.x = 14; monster.y = 10;
        while (nearer(&monster)) add(monster.x + monster.y * 16);
        add(distance[monster.y][monster.x]);
    }
    return finish();
}
