//! Timing frames, and the line that reports them.

use std::time::{Duration, Instant};

use clap::ValueEnum;
use serde_json::{Value, json};

use crate::{Result, Settings, Variant};

/// The frames that run before timing begins.
pub const WARM_UP: u32 = 30;

/// The outcome of one workload.
pub struct Measurement {
    pub workload: &'static str,
    pub variant: String,
    pub nodes: u32,
    pub threads: usize,
    /// The sleep before each frame, as a game has while it waits for its screen.
    pub pause: Duration,
    pub times: Vec<Duration>,
    pub checksum: f64,
    pub peak_megabytes: f64,
    pub device: Option<String>,
    /// Each under its key: the most in any frame, or the total.
    pub counts: Vec<(&'static str, usize)>,
    /// Parts of a frame, each under its key, with a time for each timed frame.
    pub parts: Vec<(&'static str, Vec<Duration>)>,
}

impl Measurement {
    /// Confines the process to the threads that were asked for, and starts an empty measurement.
    pub fn begin(workload: &'static str, settings: &Settings, default_nodes: u32) -> Result<Self> {
        Self::with_variants(workload, settings, default_nodes, &[])
    }

    /// The same for a workload that has these variants besides the default.
    pub fn with_variants(
        workload: &'static str,
        settings: &Settings,
        default_nodes: u32,
        variants: &[Variant],
    ) -> Result<Self> {
        if settings.variant != Variant::Default && !variants.contains(&settings.variant) {
            return Err("this workload has no such variant".into());
        }
        let available = std::thread::available_parallelism()?.get();
        let threads = settings.threads.map_or(available, Into::into);
        if threads > available {
            return Err(format!("--threads {threads}, but there are {available} processors").into());
        }
        if threads < available {
            confine_to(threads)?;
        }
        Ok(Self {
            workload,
            variant: settings.variant.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default(),
            nodes: settings.nodes.map_or(default_nodes, Into::into),
            threads,
            pause: Duration::ZERO,
            times: Vec::new(),
            checksum: 0.0,
            peak_megabytes: 0.0,
            device: None,
            counts: Vec::new(),
            parts: Vec::new(),
        })
    }

    /// Runs the warm-up and then the timed frames.
    pub fn time_frames(&mut self, settings: &Settings, mut frame: impl FnMut(u32) -> Result<()>) -> Result<()> {
        for number in 0..WARM_UP + settings.frames.map_or(300, Into::into) {
            std::thread::sleep(self.pause);
            let start = Instant::now();
            frame(number)?;
            self.times.extend((number >= WARM_UP).then(|| start.elapsed()));
        }
        Ok(())
    }

    pub fn to_json(&self) -> Value {
        let (times, count) = (sorted_milliseconds(&self.times), self.times.len());
        let mut line = json!({
            "peer": "kulisse",
            "workload": self.workload,
            "nodes": self.nodes,
            "threads": self.threads,
            "median_ms": rounded(times[count / 2], 6),
            "p99_ms": rounded(times[(99 * count).div_ceil(100) - 1], 6),
            "checksum": rounded(self.checksum, 3),
            "peak_rss_mb": rounded(self.peak_megabytes, 1),
            "mean_ms": rounded(times.iter().sum::<f64>() / count as f64, 6),
            "frames": count,
            "variant": self.variant,
        });
        if let Some(device) = &self.device {
            line["device"] = json!(device);
        }
        for &(key, count) in &self.counts {
            line[key] = json!(count);
        }
        for (key, times) in &self.parts {
            line[*key] = json!(rounded(sorted_milliseconds(times)[times.len() / 2], 6));
        }
        line
    }
}

/// The most memory that this process has had resident; 0 where the system does not say.
pub fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut words = status.split_whitespace().skip_while(|word| *word != "VmHWM:");
    words.nth(1).and_then(|kilobytes| kilobytes.parse().ok()).map_or(0.0, |kilobytes: f64| kilobytes / 1024.0)
}

/// The processor time that this thread has had, which leaves out its waits for a device.
#[cfg(target_os = "linux")]
pub fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Elsewhere the wall clock stands in.
#[cfg(not(target_os = "linux"))]
pub fn thread_time() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

fn sorted_milliseconds(times: &[Duration]) -> Vec<f64> {
    let mut milliseconds: Vec<_> = times.iter().map(|time| time.as_secs_f64() * 1000.0).collect();
    milliseconds.sort_by(f64::total_cmp);
    milliseconds
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

/// Keeps a driver's threads, too, off the other processors.
#[cfg(target_os = "linux")]
fn confine_to(processors: usize) -> Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
    let (allowed, mut chosen) = (sched_getaffinity(None)?, CpuSet::new());
    (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).take(processors).for_each(|cpu| chosen.set(cpu));
    Ok(sched_setaffinity(None, &chosen)?)
}

#[cfg(not(target_os = "linux"))]
fn confine_to(_processors: usize) -> Result<()> {
    Ok(())
}
