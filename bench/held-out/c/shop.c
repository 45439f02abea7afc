#include "kernel.h"
enum { SLOTS = 12, EMPTY = 4 };
typedef struct { u16 price; u8 stack; } Facts;
typedef struct { u8 item, count; } Stack;
static const Facts facts[4] = { { 2, 20 }, { 25, 5 }, { 300, 10 }, { 120, 1 } };
static Stack slots[SLOTS];
static u32 gold;
static u8 least(u8 a, u8 b) { return a < b ? a : b; }
static u16 worth(u8 i) { return slots[i].count ? facts[slots[i].item].price * slots[i].count : 0; }
static u8 put(u8 item, u8 count) {
    u8 limit = facts[item].stack;
    for (u8 i = 0; i < SLOTS; i++)
        if (slots[i].item == item) { u8 moved = least(count, limit - slots[i].count); slots[i].count += moved; count -= moved; }
    for (u8 i = 0; i < SLOTS; i++)
        if (count && slots[i].item == EMPTY) { u8 moved = least(count, limit); slots[i].item = item; slots[i].count = moved; count -= moved; }
    return count;
}
static u8 count_of(u8 item) {
    u8 count = 0;
    for (u8 i = 0; i < SLOTS; i++) if (slots[i].item == item) count += slots[i].count;
    return count;
}
static u8 sell(u8 i) {
    u8 sold = slots[i].item != EMPTY;
    gold += worth(i) * 3 / 4;
    slots[i].item = EMPTY; slots[i].count = 0;
    return sold;
}
static void sort(void) {
    for (u8 i = 0; i < SLOTS - 1; i++) {
        u8 best = i;
        for (u8 j = i + 1; j < SLOTS; j++) if (worth(j) > worth(best)) best = j;
        Stack stack = slots[i]; slots[i] = slots[best]; slots[best] = stack;
    }
}
static u32 run(void) {
    state = opaque(1);
    for (u8 i = 0; i < SLOTS; i++) slots[i].item = EMPTY;
    for (u16 turn = 0; turn < 400; turn++) {
        u16 dice = word();
        u8 item = (u8)dice % 4, amount = dice >> 8, roll = (u8)word();
        if (roll < 90) add(put(item, amount % 4 + 1));
        else if (roll < 200) add(sell(amount % 12));
        else if (roll < 210) sort();
        else add(count_of(item));
    }
    return finish() ^ gold;
}
