//! Indices and weights, from the forms that files have them in.

use kulisse_resource::{Influences, Topology};

/// How a list of vertices makes faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Primitive {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl Primitive {
    /// The whole faces, each with all its corners.
    pub(super) fn faces(self, mut list: Vec<u32>) -> (Topology, Vec<u32>) {
        let topology = match self {
            Self::Points => Topology::Points,
            Self::Lines | Self::LineLoop | Self::LineStrip => Topology::Lines,
            _ => Topology::Triangles,
        };
        let indices = match self {
            Self::LineLoop | Self::LineStrip => {
                list.extend(list.first().copied().filter(|_| self == Self::LineLoop && list.len() > 1));
                list.array_windows::<2>().flatten().copied().collect()
            }
            Self::TriangleStrip => {
                let triangle =
                    |(number, &[a, b, c]): (usize, &[u32; 3])| if number % 2 == 0 { [a, b, c] } else { [a, c, b] };
                list.array_windows().enumerate().flat_map(triangle).collect()
            }
            Self::TriangleFan => list.array_windows().skip(1).flat_map(|&[b, c]| [list[0], b, c]).collect(),
            _ => {
                list.truncate(list.len() - list.len() % topology.corners());
                list
            }
        };
        (topology, indices)
    }
}

/// The influences of each vertex, from vertices below `count` with a bone and a weight each, in any order.
pub(super) fn influences(count: usize, weights: &[(u32, u16, f32)], own_bone: u16) -> Vec<Influences> {
    let mut ends = vec![0; count];
    weights.iter().for_each(|&(vertex, ..)| ends[vertex as usize] += 1);
    ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut by_vertex = vec![(0, 0.0); weights.len()];
    for &(vertex, bone, weight) in weights {
        by_vertex[ends[vertex as usize]] = (bone, weight);
        ends[vertex as usize] += 1;
    }
    let mut start = 0;
    let heaviest = |end| Influences::heaviest(&mut by_vertex[std::mem::replace(&mut start, end)..end]);
    ends.into_iter().map(heaviest).map(|found| found.unwrap_or(Influences::only(own_bone))).collect()
}
