//! Directed graphs, and their strongly connected components by Tarjan's method without recursion.

const UNSEEN: u32 = u32::MAX;

/// A graph that is built node by node, and keeps its memory from one use to the next.
#[derive(Default)]
pub struct Graph {
    targets: Vec<u32>,
    /// Where each node's edges end in `targets`.
    ends: Vec<u32>,
    component: Vec<u32>,
    /// The least position in `open` that each node is known to reach.
    lowest: Vec<u32>,
    /// The nodes that were seen and have no component yet.
    open: Vec<u32>,
    /// The path of the search: a node, its position in `open` and its next edge.
    path: Vec<(u32, u32, u32)>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.targets.clear();
        self.ends.clear();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds an edge from the node under construction.
    #[inline]
    pub fn add_edge(&mut self, target: usize) {
        self.targets.push(target as u32);
    }

    pub fn end_node(&mut self) {
        self.ends.push(self.targets.len() as u32);
    }

    #[inline]
    pub fn edges(&self, node: usize) -> impl Iterator<Item = usize> {
        let edges = self.first_edge(node) as usize..self.ends[node] as usize;
        self.targets[edges].iter().map(|&target| target as usize)
    }

    #[inline]
    fn first_edge(&self, node: usize) -> u32 {
        node.checked_sub(1).map_or(0, |previous| self.ends[previous])
    }

    /// Whether two nodes reach each other, after `find_components`.
    #[inline]
    pub fn connected(&self, a: usize, b: usize) -> bool {
        self.component[a] == self.component[b]
    }

    /// Finds the components, and counts them.
    pub fn find_components(&mut self) -> u32 {
        for marks in [&mut self.component, &mut self.lowest] {
            marks.clear();
            marks.resize(self.ends.len(), UNSEEN);
        }
        let mut count = 0;
        for root in 0..self.len() {
            if self.lowest[root] == UNSEEN {
                self.enter(root);
            }
            while let Some((node, position, edge)) = self.path.last_mut() {
                let node = *node as usize;
                if *edge < self.ends[node] {
                    let target = self.targets[*edge as usize] as usize;
                    if self.lowest[target] == UNSEEN {
                        // The edge is looked at again when the search returns.
                        self.enter(target);
                        continue;
                    } else if self.component[target] == UNSEEN {
                        self.lowest[node] = self.lowest[node].min(self.lowest[target]);
                    }
                    *edge += 1;
                    continue;
                }
                if self.lowest[node] == *position {
                    for member in self.open.drain(*position as usize..) {
                        self.component[member as usize] = count;
                    }
                    count += 1;
                }
                self.path.pop();
            }
        }
        count
    }

    fn enter(&mut self, node: usize) {
        let position = self.open.len() as u32;
        self.lowest[node] = position;
        self.open.push(node as u32);
        self.path.push((node as u32, position, self.first_edge(node)));
    }
}
