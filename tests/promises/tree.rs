//! `plytree::tree`.

use plytree::tree::{NodeId, Tree};

#[test]
fn a_tree_grows_and_is_walked() {
    let mut tree: Tree<char> = Tree::new('a');
    let a: NodeId = tree.root();
    let (b, d) = (tree.add(a, 'b'), tree.add(a, '?'));
    let c = tree.add(b, 'c');
    tree[d] = 'd';
    assert_eq!([a, b, d, c].map(NodeId::index), [0_usize, 1, 2, 3]);
    assert_eq!(tree.node_count(), 4_usize);
    assert_eq!([tree.parent(a), tree.parent(c)], [None, Some(b)]);
    let (children, path): (&[NodeId], Vec<NodeId>) = (tree.children(a), tree.path(c));
    assert_eq!((children, path), (&[b, d][..], vec![b, c]));
    assert_eq!(tree.ancestors(c).collect::<Vec<NodeId>>(), [c, b, a]);
    assert_eq!(tree.walk(a).map(|id| tree[id]).collect::<String>(), "abcd");
    assert_eq!(tree.walk(b).collect::<Vec<NodeId>>(), [b, c]);
}

#[test]
fn a_trees_values_need_no_traits() {
    struct Plain(u8);
    let mut tree = Tree::new(Plain(1));
    let child = tree.add(tree.root(), Plain(2));
    let mut calls = 0;
    let doubled: Tree<Plain> = tree.map(|value: &Plain| {
        calls += 1;
        Plain(2 * value.0)
    });
    assert_eq!((calls, doubled[doubled.root()].0, doubled[child].0), (2, 2, 4));
}
