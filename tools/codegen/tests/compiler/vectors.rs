//! Vector types, which the reader takes apart into their lanes.

use std::array::from_fn;

use crate::cases::{Case, case, check, mixed_inputs};

type Lanes = [u8; 4];
type Work = fn(u8, u8) -> u8;

/// `text` makes `%v`, of 32 bits, from `%a` and `%b`. `V` stands for `<4 x i8>`.
fn on_bytes(of: &str, text: &str, expected: fn(Lanes, Lanes) -> Lanes) -> Case {
    let text = format!(
        "%both = bitcast i64 %n64 to <8 x i8>
         %a = shufflevector <8 x i8> %both, <8 x i8> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
         %b = shufflevector <8 x i8> undef, <8 x i8> %both, <4 x i32> <i32 12, i32 13, i32 14, i32 15>
         {text}
         %r = bitcast {of} %v to i32"
    );
    case(32, text.replace('V', "<4 x i8>"), move |n| {
        let [a, b] = [n, n >> 32].map(|bits| (bits as u32).to_le_bytes());
        u32::from_le_bytes(expected(a, b)).into()
    })
}

fn mask(test: impl Fn(usize) -> bool) -> u8 {
    (0..4).map(|lane| u8::from(test(lane)) << lane).sum()
}

#[test]
fn arithmetic_comparisons_and_casts_work_lane_by_lane() {
    let cases = [
        on_bytes("V", "%v = mul V %a, %b", |a, b| {
            from_fn(|n| a[n].wrapping_mul(b[n]))
        }),
        on_bytes("V", "%v = urem V %a, <i8 3, i8 5, i8 16, i8 -1>", |a, _| {
            from_fn(|n| a[n] % [3, 5, 16, 255][n])
        }),
        on_bytes("V", "%v = ashr V %a, splat (i8 3)", |a, _| {
            a.map(|x| (x as i8 >> 3) as u8)
        }),
        on_bytes(
            "V",
            "%c = icmp slt V %a, %b\n%v = select <4 x i1> %c, V %a, V zeroinitializer",
            |a, b| from_fn(|n| if (a[n] as i8) < b[n] as i8 { a[n] } else { 0 }),
        ),
        on_bytes(
            "V",
            "%c = trunc i8 %n8 to i1\n%v = select i1 %c, V %a, V %b",
            |a, b| [b, a][usize::from(a[0] & 1)],
        ),
        on_bytes(
            "V",
            "%c = icmp ugt V %a, %b\n%v = sext <4 x i1> %c to V",
            |a, b| from_fn(|n| if a[n] > b[n] { 255 } else { 0 }),
        ),
        on_bytes(
            "V",
            "%f = uitofp V %a to <4 x float>
             %g = fmul nnan <4 x float> %f, splat (float 1.500000e+00)
             %v = call V @llvm.fptoui.sat.v4i8.v4f32(<4 x float> %g)",
            |a, _| a.map(|x| (f32::from(x) * 1.5) as u8),
        ),
        on_bytes("V", "%v = call V @llvm.abs.v4i8(V %a, i1 false)", |a, _| {
            a.map(|x| (x as i8).unsigned_abs())
        }),
        on_bytes(
            "V",
            "%s = call {V, <4 x i1>} @llvm.uadd.with.overflow.v4i8(V %a, V %b)
             %sum = extractvalue {V, <4 x i1>} %s, 0
             %c = extractvalue {V, <4 x i1>} %s, 1
             %v = select <4 x i1> %c, V splat (i8 -1), V %sum",
            |a, b| from_fn(|n| a[n].saturating_add(b[n])),
        ),
        on_bytes(
            "<2 x i16>",
            "%w = bitcast V %a to <2 x i16>\n%v = call <2 x i16> @llvm.bswap.v2i16(<2 x i16> %w)",
            |a, _| [a[1], a[0], a[3], a[2]],
        ),
    ];
    check("", &cases, &mixed_inputs(20));
}

#[test]
fn lanes_move_through_elements_memory_calls_and_phis() {
    let globals = "@cell = global <4 x i8> <i8 1, i8 2, i8 3, i8 4>
@table = constant [2 x <2 x i8>] [<2 x i8> <i8 7, i8 8>, <2 x i8> splat (i8 9)]
define <4 x i8> @turn(<4 x i8> %v) {
  %t = shufflevector <4 x i8> %v, <4 x i8> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  ret <4 x i8> %t\n}";
    let cases = [
        on_bytes(
            "V",
            "%at = and i8 %n8, 3
             %e = extractelement V %b, i8 %at
             %with = insertelement V %a, i8 %e, i64 2
             %v = insertelement V %with, i8 77, i8 %at",
            |mut a, b| {
                let at = usize::from(a[0] & 3);
                (a[2], a[at]) = (b[at], 77);
                a
            },
        ),
        on_bytes(
            "V",
            "br label %again
             again:
             %old = phi V [%a, %0], [%v, %again]
             %first = phi i1 [true, %0], [false, %again]
             %v = call V @turn(V %old)
             br i1 %first, label %again, label %done
             done:",
            |a, _| [a[2], a[3], a[0], a[1]],
        ),
        on_bytes(
            "V",
            "store V %a, ptr @cell
             %c = icmp ult V %a, %b
             store <4 x i1> %c, ptr @cell
             %v = load V, ptr @cell",
            |a, b| [mask(|n| a[n] < b[n]), a[1], a[2], a[3]],
        ),
        on_bytes(
            "V",
            "store V %a, ptr @cell
             %odd = load <4 x i3>, ptr @cell
             %v = zext <4 x i3> %odd to V",
            |a, _| from_fn(|n| (u32::from_le_bytes(a) >> (3 * n)) as u8 & 7),
        ),
        on_bytes(
            "V",
            "%at = and V %a, splat (i8 1)
             %all = getelementptr <2 x i8>, ptr @table, V %at
             %p = extractelement <4 x ptr> %all, i32 1
             %e = load <2 x i8>, ptr %p
             %v = shufflevector <2 x i8> %e, <2 x i8> poison, <4 x i32> zeroinitializer",
            |a, _| [[7, 9][usize::from(a[1] & 1)]; 4],
        ),
    ];
    check(globals, &cases, &mixed_inputs(20));
}

#[test]
fn masks_and_reductions_give_scalars() {
    let reductions: [(&str, Work); 7] = [
        ("add", u8::wrapping_add),
        ("mul", u8::wrapping_mul),
        ("and", |a, b| a & b),
        ("or", |a, b| a | b),
        ("xor", |a, b| a ^ b),
        ("umin", u8::min),
        ("smax", |a, b| (a as i8).max(b as i8) as u8),
    ];
    let reduction = |(name, work): (&str, Work)| {
        let text = format!(
            "%v = bitcast i24 %n24 to <3 x i8>
             %r = call i8 @llvm.vector.reduce.{name}.v3i8(<3 x i8> %v)"
        );
        case(8, text, move |n| {
            work(work(n as u8, (n >> 8) as u8), (n >> 16) as u8).into()
        })
    };
    let mut cases = Vec::from(reductions.map(reduction));
    cases.push(case(
        16,
        "%v = bitcast i128 %n to <16 x i8>
         %c = icmp slt <16 x i8> %v, zeroinitializer
         %r = bitcast <16 x i1> %c to i16",
        |n| (0..16).map(|lane| (n >> (8 * lane + 7) & 1) << lane).sum(),
    ));
    cases.push(case(
        32,
        "%v = bitcast i32 %n32 to <2 x i16>
         %f = sitofp <2 x i16> %v to <2 x float>
         %most = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> %f)
         %sum = call float @llvm.vector.reduce.fadd.v2f32(float %most, <2 x float> %f)
         %r = bitcast float %sum to i32",
        |n| {
            let [a, b] = [n, n >> 16].map(|bits| f32::from(bits as i16));
            (a.max(b) + a + b).to_bits().into()
        },
    ));
    check("", &cases, &mixed_inputs(20));
}
