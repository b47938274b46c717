//! A TrueType font of rectangles, whose every measure is known.

fn shorts(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_be_bytes()).collect()
}

/// One contour of four points, each given as a step from the last.
fn rectangle([left, bottom, right, top]: [i32; 4]) -> Vec<u8> {
    let (width, height) = (right - left, top - bottom);
    [shorts(&[1, left, bottom, right, top, 3, 0]), vec![1; 4], shorts(&[left, 0, width, 0, bottom, height, 0, -height])]
        .concat()
}

/// An em has 1,000 units. `A` is 600 wide, `B` 500, and `C`, which is blank, 250. `A` before `B` is kerned by -100.
pub(crate) fn boxes() -> Vec<u8> {
    let tables = [
        (b"cmap", shorts(&[0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 67, 0xFFFF, 0, 65, 0xFFFF, 1 - 65, 1, 0, 0])),
        (b"glyf", [rectangle([100, 0, 500, 700]), rectangle([0, -200, 300, 300])].concat()),
        (b"head", shorts(&[&[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000][..], &[0; 17]].concat())),
        (b"hhea", shorts(&[&[1, 0, 800, -200, 100][..], &[0; 12], &[4]].concat())),
        (b"hmtx", shorts(&[0, 0, 600, 100, 500, 0, 250, 0])),
        (b"kern", shorts(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100])),
        (b"loca", shorts(&[0, 0, 17, 34, 34, 0])),
        (b"maxp", shorts(&[&[1, 0, 4, 4, 1][..], &[0; 11]].concat())),
    ];
    let (mut directory, mut contents) = (shorts(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let place = [0, 0, 0, (12 + 16 * tables.len() + contents.len()) as i32, 0, table.len() as i32];
        directory.extend([&tag[..], &shorts(&place)].concat());
        contents.extend(table);
    }
    [directory, contents].concat()
}
