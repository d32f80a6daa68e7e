//! Every diagnostic code is in the manual, with its severity and its remedy.

#[test]
fn the_manual_lists_each_code() {
    let manual = include_str!("../docs/diagnostics.md");
    let table = manual.lines().skip_while(|line| !line.starts_with("| Code |"));
    let rows: Vec<_> = table.filter(|line| line.starts_with("| `")).map(|row| row.replace('`', "")).collect();
    for code in skillet::diagnostic::code::ALL {
        let start = format!("| {} | {} |", code.id, code.severity.name());
        let end = format!("| {} |", code.remedy);
        assert!(rows.iter().any(|row| row.starts_with(&start) && row.ends_with(&end)), "no row is {start} … {end}");
    }
    assert_eq!(rows.len(), skillet::diagnostic::code::ALL.len());
}
