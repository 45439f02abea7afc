#include "kernel.h"
enum { COLUMNS = 28, ROWS = 8 };
static const char *const speeches[3] = {
    "The bridge is out, stranger. Take the ferry at dawn, and keep 12 coins for the man who rows it.",
    "Halt! Nobody sees the Queen without a pass. Have you one? I thought not.",
    "My lamp went out in the third cellar, and something down there knows my name. Bring oil, a rope and a friend.",
};
static u8 cells[ROWS][COLUMNS], width, row, column;
static u8 screen_code(u8 letter) {
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 1;
    if ((letter >= 'A' && letter <= 'Z') || (letter >= ' ' && letter <= '?')) return letter;
    return '?';
}
static void open_box(u8 new_width) {
    memset(cells, ' ', sizeof(cells));
    width = new_width; row = 0; column = 0;
}
static void end_line(void) {
    u8 margin = (u8)(width - column) / 2, *line = cells[row];
    for (u8 x = column; x > 0; x--) line[x - 1 + margin] = line[x - 1];
    for (u8 x = 0; x < margin; x++) line[x] = ' ';
    row++; column = 0;
}
static u8 print(const char *text) {
    for (;;) {
        u8 length = 0;
        while (text[length] && text[length] != ' ') length++;
        if (column + 1 + length > width) { end_line(); if (row == ROWS) return 0; }
        else if (column) column++;
        for (u8 i = 0; i < length; i++) cells[row][column++] = screen_code(text[i]);
        if (!text[length]) break;
        text += length + 1;
    }
    end_line();
    return 1;
}
static u32 run(void) {
    state = opaque(1);
    for (u8 round = 0; round < 10; round++)
        for (u8 i = 0; i < 3; i++) {
            open_box(13 + (u8)word() % 16);
            add(print(speeches[i]));
            for (u8 y = 0; y < row; y++) for (u8 x = 0; x < width; x++) add(cells[y][x]);
        }
    return finish();
}
