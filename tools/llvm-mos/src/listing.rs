//! Makes llvm-mos's listing fit to be assembled again.

use super::line::pattern;

/// It prints `a-b+1` as `(a-b)+1`, and would then take that for an indirect operand.
pub fn mend(listing: &str) -> String {
    let instruction = pattern!(r"(?m)^(\t[a-z]{3}\t)(\([^;\n]*)");
    let mended = instruction.replace_all(listing, |parts: &regex_lite::Captures| {
        let (mnemonic, operand) = (&parts[1], &parts[2]);
        let mut depth = 0;
        let closes = |mark| {
            depth += i32::from(mark == '(') - i32::from(mark == ')');
            depth == 0
        };
        let rest = operand.split_once(closes).map_or("", |it| it.1.trim_end());
        let is_indirect = rest.is_empty() || rest == ",y";
        format!("{mnemonic}{}{operand}", if is_indirect { "" } else { "0+" })
    });
    mended.into()
}

#[test]
fn only_an_indirect_operand_begins_with_a_bracket() {
    for (operand, expected) in [
        ("(a-b)+679", "0+(a-b)+679"),
        ("((1+a)-b)+5,x", "0+((1+a)-b)+5,x"),
        ("(a+1)-(b+2),y ; (c)", "0+(a+1)-(b+2),y ; (c)"),
        ("(__rc2),y ; 1-byte", "(__rc2),y ; 1-byte"),
        ("((a-b)+1,x)", "((a-b)+1,x)"),
        ("(65532)", "(65532)"),
    ] {
        let mended = mend(&format!("f:\n\tlda\t{operand}\n"));
        assert_eq!(mended, format!("f:\n\tlda\t{expected}\n"));
    }
}
