//! A long game, during which its files are edited, needs no more memory than a short one.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kulisse::Reload;
use kulisse::render_vk::{CacheLocation, Options, VulkanRenderer};

use super::*;

/// A software device would take most of the time.
const FRAMES_A_DRAW: usize = 10;
const FRAMES_AN_EDIT: usize = 50;
/// The table of states grows by about so much until it is first swept. In the long game that is five bytes a frame.
const SLACK_BYTES: usize = 256 << 10;

static HEAP_BYTES: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: each call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the block came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Changes a graph, an animation, a model or a sound, each time to the other of two forms.
fn edit(desk: &Desk, number: usize) {
    let original = |name: &str| fs::read(format!("{EXAMPLES}/tumble.murlres/{name}")).unwrap();
    let more = |text: Vec<u8>| String::from_utf8(text).unwrap().replace("</Graph>", "<Transform/></Graph>").into();
    let (name, other) = match number % 4 {
        0 => ("graphs/arena.xml", more(original("graphs/arena.xml"))),
        1 => ("animations/spin.xml", original("animations/hop.xml")),
        2 => ("models/star.glb", original("models/ball.glb")),
        _ => ("sounds/chime.ogg", original("sounds/bump.ogg")),
    };
    desk.write(format!("game/{name}"), if number % 8 < 4 { other } else { original(name) });
}

fn play(frames: usize) {
    // The count is of the whole process, so the test runs again in one that does nothing else.
    let desk = Desk::new();
    if std::env::var_os("KULISSE_TEST_IS_ALONE").is_none() {
        let mut again = desk.command_of(std::env::current_exe().unwrap());
        again.args([std::thread::current().name().unwrap(), "--exact", "--include-ignored"]);
        let run = Run::from(again.env("KULISSE_TEST_IS_ALONE", "1").output().unwrap());
        return assert!(run.exits(0).stdout.contains("1 passed"));
    }
    let copied = desk.command_of("cp").arg("-r").arg(format!("{EXAMPLES}/tumble.murlres")).arg("game").status();
    assert!(copied.unwrap().success());
    let (loaded, mut reloader) = kulisse::load_live([desk.path("game")]).unwrap();
    let (mut player, mut options) = (Player::of(loaded.scene), Options::default());
    options.cache = CacheLocation::Off;
    let mut renderer = VulkanRenderer::offscreen(UVec2::new(64, 36), &options).unwrap();

    // For each quarter of the game, the most bytes on the heap and on the device.
    let (mut peaks, mut spawned, mut newest) = ([(0, 0); 4], 0, None);
    for frame in 0..frames {
        let way = player.place("/star") - player.place("/player");
        let arrows = [(Key::Left, -way.x), (Key::Right, way.x), (Key::Up, -way.z), (Key::Down, way.z)];
        player.game_loop.feed(&mut player.scene, InputEvent::Key(Key::Enter, frame % 2 == 0));
        player.frame(&arrows.map(|(key, share)| InputEvent::Key(key, share > 0.3)));
        let burst = player.children("/bursts").pop();
        spawned += usize::from(burst.is_some() && burst != newest);
        newest = burst;

        if frame % FRAMES_AN_EDIT == 0 {
            edit(&desk, frame / FRAMES_AN_EDIT);
            let reload = reloader.apply(&mut player.scene, [desk.path("game")]);
            assert!(matches!(reload, Reload::Applied(_)), "{reload:?}: {}", reloader.faults());
        }
        if frame % FRAMES_A_DRAW == 0 {
            player.scene.draw(&mut renderer).unwrap();
        }
        let (heap, device) = &mut peaks[frame * 4 / frames];
        (*heap, *device) = (HEAP_BYTES.load(Relaxed).max(*heap), renderer.allocated_bytes().max(*device));
    }
    assert!(spawned > frames / 200, "only {spawned} bursts were spawned");
    let [_, early, _, late] = peaks;
    assert!(late.0 <= early.0 + SLACK_BYTES && late.1 <= early.1 + SLACK_BYTES as u64, "{peaks:?}");
}

#[test]
fn memory_stays_flat_through_reloads_and_spawns() {
    play(3200);
}

#[test]
#[ignore = "takes minutes: ./dev endure"]
fn memory_stays_flat_at_length() {
    play(100_000);
}
