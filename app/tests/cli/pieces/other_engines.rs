//! The examples that join our crates to wgpu and to rapier.

use super::*;

fn example(name: &str) -> Command {
    cargo(&Path::new(ROOT).join("app/examples/other-engines"), &format!("run --package {name} --"))
}

/// The cap's rim lies at the origin, and its bell 4.25 above. Each of its four joints is 1 long, and after a second each
/// but the first has turned by 30° to the right.
#[test]
#[ignore = "builds wgpu; `./dev pieces` runs it"]
fn wgpu_draws_the_cap_bent_and_chequered() {
    let desk = Desk::new();
    let after = |seconds: &str| {
        let run = example("with-wgpu").arg("wgpu/cap.glb").arg(desk.path("cap.png")).arg(seconds).output().unwrap();
        Run::from(run).exits(0);
        Picture::read(&desk.path("cap.png"))
    };
    let (straight, bent) = (after("0"), after("1"));

    // At rest it fills 2 by 4.5 by 2, and the picture is 1.2 times as wide as the diagonal of that.
    let pixels_per_unit = 512.0 / (1.2 * f32::sqrt(2.0 * 2.0 + 4.5 * 4.5 + 2.0 * 2.0));
    let at = |picture: &Picture, (x, y): (f32, f32)| {
        picture.at((256.0 + x * pixels_per_unit) as usize, (256.0 - (y - 2.25) * pixels_per_unit) as usize)
    };
    let (sin, cos) = 30_f32.to_radians().sin_cos();
    let along_the_last_joint = |length: f32| (sin + cos + length, 1.0 + cos + sin);
    let is_gold = |[red, green, blue]: Rgb| red > 180 && green > 130 && blue < 110;
    assert!(is_gold(at(&straight, (0.0, 4.25))) && is_gold(at(&bent, along_the_last_joint(1.25))));

    let background = bent.at(0, 0);
    for (rest, posed) in
        [((0.0, 3.5), along_the_last_joint(0.5)), ((0.0, 2.8), (sin + cos * 0.8, 1.0 + cos + sin * 0.8))]
    {
        assert_eq!([at(&straight, posed), at(&bent, rest)], [background; 2]);
        assert!(at(&straight, rest) != background && at(&bent, posed) != background);
    }

    let share = |is_meant: fn(&&Rgb) -> bool| bent.pixels.iter().filter(is_meant).count() as f32 / (512.0 * 512.0);
    let (red, teal) = (share(|it| it[0] > 90 && it[1] < 60), share(|it| it[0] < 60 && it[1] > 70));
    assert!(red > 0.025 && teal > 0.025, "{red} of it is red and {teal} teal");
}

#[test]
#[ignore = "builds rapier; `./dev pieces` runs it"]
fn rapier_stacks_the_crates_of_a_scene() {
    let run = Run::from(example("with-rapier").output().unwrap());
    let numbers = Vec::from_iter(run.exits(0).stdout.split_whitespace().filter_map(|word| word.parse::<f32>().ok()));
    // The height and the turn of each crate, and the top of the pile.
    let expected = [0.5, 0.0, 1.5, 0.2, 2.5, 0.4, 3.5, 0.6, 4.0];
    assert_eq!(numbers.len(), expected.len(), "{}", run.stdout);
    assert!(numbers.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.03), "{}", run.stdout);
}
