#include "kernel.h"
enum { GO, TAKE, DROP, LOOK, CARRIED = 254, NONE = 255 };
enum { UNKNOWN_WORD = 101, NO_VERB, NO_NOUN, NOT_HERE, TOO_HEAVY };
static const char *const verb_names[5] = { "go", "take", "get", "drop", "look" };
static const u8 verbs[5] = { GO, TAKE, TAKE, DROP, LOOK };
static const char *const nouns[4] = { "lamp", "rope", "sword", "key" };
static const u8 weights[4] = { 3, 4, 6, 1 };
static const char *const lines[8] = {
    "TAKE THE LAMP", "go", "Get  sword", "drop the lamp", "look", "take rope", "drop sword", "eat the key",
};
static u8 room, things[4] = { 0, 1, 0, 1 }, verb, noun;
static char input[20];
static u8 same(const char *name, const char *text, u8 length) {
    for (u8 i = 0; i < length; i++) if (name[i] != text[i]) return 0;
    return !name[length];
}
static u8 find(const char *const *names, u8 count, const char *text, u8 length) {
    for (u8 i = 0; i < count; i++) if (same(names[i], text, length)) return i;
    return NONE;
}
static u8 parse(u8 end) {
    verb = noun = NONE;
    for (u8 at = 0; at < end; at++) {
        u8 start = at, found;
        while (at < end && input[at] != ' ') at++;
        u8 length = at - start;
        if (!length) continue;
        if ((found = find(verb_names, 5, input + start, length)) != NONE) verb = verbs[found];
        else if ((found = find(nouns, 4, input + start, length)) != NONE) noun = found;
        else if (!same("the", input + start, length)) return UNKNOWN_WORD;
    }
    return verb == NONE ? NO_VERB : 0;
}
static u8 weight_in(u8 place) {
    u8 weight = 0;
    for (u8 i = 0; i < 4; i++) if (things[i] == place) weight += weights[i];
    return weight;
}
static u8 obey(u8 length) {
    u8 refusal = parse(length);
    if (refusal) return refusal;
    if (verb == GO) room = (room + 1) % 2;
    else if (verb == LOOK) return weight_in(room);
    else if (noun == NONE) return NO_NOUN;
    else if (verb == TAKE && things[noun] == room) {
        if (weight_in(CARRIED) + weights[noun] > 10) return TOO_HEAVY;
        things[noun] = CARRIED;
    } else if (verb == DROP && things[noun] == CARRIED) things[noun] = room;
    else return NOT_HERE;
    return room;
}
static u32 run(void) {
    state = opaque(1);
    for (u8 turn = 0; turn < 250; turn++) {
        const char *line = lines[(u8)word() % 8];
        u8 length = 0, key;
        while ((key = line[length])) input[length++] = key >= 'A' && key <= 'Z' ? key + 32 : key;
        add(obey(length));
    }
    return finish();
}
