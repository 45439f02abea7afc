#include "kernel.h"
enum { WIDTH = 14, HEIGHT = 10, CELLS = WIDTH * HEIGHT, NONE = 255 };
enum { ROAD, GRASS, FOREST, WATER };
typedef struct { u8 x, y, estimate; } Node;
static const u8 costs[4] = { 1, 2, 4, 0 };
static const i8 step_x[4] = { 1, 0, -1, 0 }, step_y[4] = { 0, 1, 0, -1 };
static u8 map[CELLS], spent[CELLS], length;
static Node nodes[64];
static void push(u8 x, u8 y, u8 estimate) {
    if (length < 64) { nodes[length].x = x; nodes[length].y = y; nodes[length].estimate = estimate; length++; }
}
static void pop_best(Node *node) {
    u8 index = 0, least = nodes[0].estimate;
    for (u8 i = 1; i < length; i++) if (nodes[i].estimate < least) { least = nodes[i].estimate; index = i; }
    *node = nodes[index];
    length--;
    nodes[index] = nodes[length];
}
static u8 cell(u8 x, u8 y) { return y * WIDTH + x; }
static u8 difference(u8 a, u8 b) { return a > b ? a - b : b - a; }
static u8 cheapest(u8 goal_x, u8 goal_y) {
    memset(spent, NONE, CELLS);
    spent[0] = 0; length = 0;
    push(0, 0, 0);
    while (length) {
        Node node;
        pop_best(&node);
        u8 so_far = spent[cell(node.x, node.y)];
        if (node.x == goal_x && node.y == goal_y) return so_far;
        add(node.estimate);
        for (u8 i = 0; i < 4; i++) {
            u8 x = node.x + step_x[i], y = node.y + step_y[i];
            if (x >= WIDTH || y >= HEIGHT) continue;
            u8 at = cell(x, y), cost = costs[map[at]];
            if (!cost) continue;
            u8 total = so_far + cost;
            if (total < spent[at]) { spent[at] = total; push(x, y, total + difference(x, goal_x) + difference(y, goal_y)); }
        }
    }
    return NONE;
}
static u32 run(void) {
    state = opaque(1);
    for (u8 round = 0; round < 6; round++) {
        for (u8 i = 0; i < CELLS; i++) {
            u8 roll = word() & 7;
            map[i] = roll < 3 ? ROAD : roll < 6 ? GRASS : roll == 6 ? FOREST : WATER;
        }
        u8 x = 10 + (u8)word() % 4, y = 6 + (u8)word() % 4;
        add(cheapest(x, y));
    }
    return finish();
}
