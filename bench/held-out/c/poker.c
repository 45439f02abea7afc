#include "kernel.h"
enum { HIGH, PAIR, TWO_PAIRS, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR };
typedef struct { u8 rank, suit; } Card;
static Card deck[52];
static u8 top, digits[4];
static const u16 units[4] = { 1000, 100, 10, 1 };
static u16 pay(u8 hand) {
    switch (hand) {
    case HIGH: return top == 12;
    case PAIR: return top >= 9 ? 10 : 5;
    case TWO_PAIRS: return 20;
    case THREE: return 30;
    case STRAIGHT: return 40;
    case FLUSH: return 60;
    case FULL_HOUSE: return 90;
    default: return 250;
    }
}
static void swap(Card *cards, u8 i, u8 j) { Card card = cards[i]; cards[i] = cards[j]; cards[j] = card; }
static void sort(Card *cards) {
    for (u8 i = 1; i < 5; i++)
        for (u8 j = i; j > 0 && cards[j - 1].rank > cards[j].rank; j--) swap(cards, j - 1, j);
}
static u8 judge(const Card *cards) {
    u8 counts[13], pairs = 0, most = 0, i;
    for (i = 0; i < 13; i++) counts[i] = 0;
    for (i = 0; i < 5; i++) counts[cards[i].rank]++;
    for (i = 0; i < 13; i++) if (counts[i] == 2) pairs++;
    for (i = 0; i < 13; i++) if (counts[i] > most) most = counts[i];
    if (most == 4) return FOUR;
    if (most == 3) return pairs == 1 ? FULL_HOUSE : THREE;
    if (most == 2) {
        if (pairs == 2) return TWO_PAIRS;
        for (i = 0; counts[i] != 2; i++) {}
        top = i;
        return PAIR;
    }
    for (i = 0; i < 5 && cards[i].suit == cards[0].suit; i++) {}
    if (i == 5) return FLUSH;
    for (i = 0; i < 4 && cards[i].rank + 1 == cards[i + 1].rank; i++) {}
    if (i == 4) return STRAIGHT;
    top = cards[4].rank;
    return HIGH;
}
static void show(u16 rest) {
    for (u8 i = 0; i < 4; i++) {
        digits[i] = '0';
        while (rest >= units[i]) { rest -= units[i]; digits[i]++; }
    }
}
static u32 run(void) {
    state = opaque(1);
    for (u8 i = 0; i < 52; i++) { deck[i].rank = i / 4; deck[i].suit = i % 4; }
    u16 credits = 2000;
    for (u8 round = 0; round < 15; round++) {
        for (u8 i = 51; i > 0; i--) swap(deck, i, (u8)word() % (u8)(i + 1));
        for (u8 first = 0; first < 50; first += 5) {
            sort(deck + first);
            credits = (credits < 5 ? 0 : credits - 5) + pay(judge(deck + first));
            show(credits);
            for (u8 i = 0; i < 4; i++) add(digits[i]);
        }
    }
    return finish();
}
