//! Our own versions of the SDK's routines that a game spends most time in, which are quicker.

/// The SDK's `__mulhi3` is not weak, so the linker must be told to use ours.
pub const LINKER_OPTION: &str = "-Wl,--defsym=__mulhi3=c64_multiply";

pub const ROUTINES: &str = r#"
.section .text.memcpy,"ax",@progbits
.global memcpy
memcpy:                 ; $04: target, which is kept, $06: source, A and X: size.
  sta $08
  lda $05
  pha
  ldy #0
  txa
  beq 2f
1:lda ($06),y
  sta ($04),y
  iny
  bne 1b
  inc $07
  inc $05
  dex
  bne 1b
2:ldx $08
  beq 3f
1:lda ($06),y
  sta ($04),y
  iny
  dex
  bne 1b
3:pla
  sta $05
  rts

.section .text.__memset,"ax",@progbits
.global __memset
__memset:               ; $04: target, A: byte, X and $06: size.
  ldy $06
  beq 2f
  ldy #0
1:sta ($04),y
  iny
  bne 1b
  inc $05
  dec $06
  bne 1b
2:stx $06
  ldy $06
  beq 3f
1:dey
  sta ($04),y
  bne 1b
3:rts

.section .text.c64_multiply,"ax",@progbits
.global c64_multiply
c64_multiply:           ; A and X times $04, which is usually a small constant.
  sta $06
  stx $07
  ldx $05
  beq 4f
  sta $08               ; Its high byte reaches only the product's.
  lda #0
  beq 3f
1:clc
  adc $08
2:asl $08
3:lsr $05
  bcs 1b
  bne 2b
  tax
4:lda #0
  beq 3f
1:clc
  adc $06
  tay
  txa
  adc $07
  tax
  tya
2:asl $06
  rol $07
3:lsr $04
  bcs 1b
  bne 2b
  rts
"#;
