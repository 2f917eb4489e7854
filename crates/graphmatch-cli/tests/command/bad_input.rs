use crate::folder::Folder;

#[test]
fn bad_input_is_explained_with_status_2_and_leaves_the_output_alone() {
    let folder = Folder::with_graphs("p q\nq r\n", "1 2\n2 3\n")
        .with("empty", "")
        .with("infinite", "p q 1\n\nq r inf\n")
        .with("points", "x,y\n1,2\n")
        .with("twice", "p 1\nq 1\n")
        .with("typo", "p 1\nqq 2\n")
        .with("old", "kept");
    for (arguments, words) in [
        ("a missing", "missing: "),
        ("empty b", "empty: the file is empty"),
        ("infinite b", "infinite, line 3"),
        ("a points", "points is a point table"),
        ("a b --known twice", "twice, line 2"),
        ("a b --known typo", "typo, line 2: `qq`"),
        ("a b --known old", "old is an input"),
        ("a b --method atuo", "did you mean `auto`"),
        ("a b --set nonsense=1", "no setting `nonsense`"),
        ("a b --set nonsense", "KEY=VALUE"),
        ("a b --time-limit -1", "seconds"),
        ("a b --threads 0", "--threads"),
    ] {
        let outcome = folder.run(&format!("match {arguments} -o old"));
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(2), ""), "{arguments}");
        assert!(outcome.err.contains(words), "{arguments}: {}", outcome.err);
        assert_eq!(folder.read("old"), "kept");
    }
}

#[test]
fn an_unwritable_output_is_found_before_the_graphs_are_read() {
    let outcome = Folder::with_graphs("", "").run("match a b -o nowhere/pairs.tsv");
    assert_eq!(outcome.status, Some(2));
    assert!(outcome.err.contains("nowhere/pairs.tsv: cannot be written"), "{}", outcome.err);
}
