//! A function table that stands between the renderer and the device, takes notes, and fails when it is told to.

#![allow(non_snake_case, reason = "the functions have Vulkan's names")]

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ffi::{CStr, c_char, c_void};

use kulisse_render_vk::ash::{self, vk};
use vk::Handle;

type Pointer = *const c_void;

#[derive(Default)]
pub(super) struct Driver {
    real: HashMap<&'static str, Pointer>,
    /// The calls that can fail, in order.
    pub calls: Vec<&'static str>,
    /// From this place in `calls` on, every call gives this.
    pub failure: Option<(usize, vk::Result)>,
    /// A function that is not among these brings the failure forward to its call.
    pub spared: Option<BTreeSet<&'static str>>,
    /// How many more blocks of memory there are, if they are counted.
    pub spare_blocks: Option<u32>,
    /// The call that made each object, and its name.
    pub objects: Vec<(&'static str, u64, Option<String>)>,
    pub labels: Vec<String>,
    pub timestamps: usize,
}

thread_local! {
    static DRIVER: RefCell<Driver> = RefCell::default();
}

pub(super) fn with<T>(work: impl FnOnce(&mut Driver) -> T) -> T {
    DRIVER.with_borrow_mut(work)
}

/// Lets `count` calls through, and fails all after them.
pub(super) fn fail_after(count: usize, result: vk::Result) {
    with(|driver| driver.failure = Some((driver.calls.len() + count, result)));
}

pub(super) fn heal() {
    with(|driver| (driver.failure, driver.spared) = (None, None));
}

/// The same instance and device, reached through this thread's driver.
pub(super) fn wrap(entry: &ash::Entry, instance: &ash::Instance, device: &ash::Device) -> (ash::Instance, ash::Device) {
    let find = instance.fp_v1_0().get_device_proc_addr as Pointer;
    with(|driver| driver.real.insert("vkGetDeviceProcAddr", find));
    // SAFETY: each function is the real one, or one with its signature.
    unsafe {
        let of_instance = |name: &CStr| match name.to_bytes() {
            b"vkGetDeviceProcAddr" => find_function as Pointer,
            _ => entry
                .get_instance_proc_addr(instance.handle(), name.as_ptr())
                .map_or(std::ptr::null(), |it| it as Pointer),
        };
        let of_device = |name: &CStr| find_function(device.handle(), name.as_ptr());
        (ash::Instance::load_with(of_instance, instance.handle()), ash::Device::load_with(of_device, device.handle()))
    }
}

/// Calls the real function of this name.
macro_rules! real {
    ($name:ident($($argument:ident: $kind:ty),*) -> $result:ty) => {{
        let function = with(|driver| driver.real[stringify!($name)]);
        // SAFETY: this is Vulkan's signature for it, and the arguments are the renderer's.
        unsafe { std::mem::transmute::<Pointer, unsafe extern "system" fn($($kind),*) -> $result>(function)($($argument),*) }
    }};
}

/// Notes a call, and says whether it is to fail.
fn verdict(name: &'static str) -> Option<vk::Result> {
    with(|driver| {
        if let (Some((first, _)), Some(spared)) = (&mut driver.failure, &driver.spared)
            && !spared.contains(name)
        {
            *first = driver.calls.len().min(*first);
        }
        driver.calls.push(name);
        let failure = driver.failure.filter(|&(first, _)| driver.calls.len() > first).map(|(_, result)| result);
        // Only these can report a loss.
        let can_lose = ["vkQueueSubmit2", "vkWaitForFences"].contains(&name);
        let failure = failure.filter(|&result| can_lose || result != vk::Result::ERROR_DEVICE_LOST);
        match &mut driver.spare_blocks {
            Some(0) if name == "vkAllocateMemory" => return Some(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY),
            Some(spare) if name == "vkAllocateMemory" => *spare -= 1,
            _ => (),
        }
        failure
    })
}

macro_rules! functions {
    (
        makers: $([$($maker:ident)|+] $maker_arguments:tt,)*;
        fallible: $($fallible:ident($($argument:ident: $kind:ty),*),)*;
        others: $($other:ident),*
    ) => {
        $($(functions!(@maker $maker $maker_arguments);)+)*
        $(unsafe extern "system" fn $fallible($($argument: $kind),*) -> vk::Result {
            verdict(stringify!($fallible)).unwrap_or_else(|| real!($fallible($($argument: $kind),*) -> vk::Result))
        })*

        unsafe extern "system" fn find_function(device: vk::Device, name: *const c_char) -> Pointer {
            let real = real!(vkGetDeviceProcAddr(device: vk::Device, name: *const c_char) -> Pointer);
            let ours = [
                $($((stringify!($maker), $maker as Pointer),)+)*
                $((stringify!($fallible), $fallible as Pointer),)*
                $((stringify!($other), $other as Pointer),)*
            ];
            // SAFETY: Vulkan's names are terminated.
            let name = unsafe { CStr::from_ptr(name) }.to_str().unwrap();
            match ours.into_iter().find(|(known, _)| *known == name) {
                Some((name, ours)) => {
                    with(|driver| driver.real.insert(name, real));
                    ours
                }
                None if ["vkDeviceWaitIdle", "vkQueueWaitIdle", "vkDestroyDevice"].contains(&name) => forbidden as Pointer,
                None => real,
            }
        }
    };
    (@maker $name:ident($($argument:ident: $kind:ty),*)) => {
        unsafe extern "system" fn $name(device: vk::Device, $($argument: $kind,)* made: *mut u64) -> vk::Result {
            let make = || real!($name(device: vk::Device, $($argument: $kind,)* made: *mut u64) -> vk::Result);
            // SAFETY: there is room for at least one handle.
            unsafe { made.write(0) };
            let result = verdict(stringify!($name)).unwrap_or_else(make);
            if result == vk::Result::SUCCESS {
                // SAFETY: as above.
                with(|driver| driver.objects.push((stringify!($name), unsafe { made.read() }, None)));
            }
            result
        }
    };
}

functions! {
    makers:
        [vkAllocateMemory | vkCreateBuffer | vkCreateBufferView | vkCreateCommandPool | vkCreateDescriptorPool | vkCreateDescriptorSetLayout
            | vkCreateFence | vkCreateImage | vkCreateImageView | vkCreatePipelineCache | vkCreatePipelineLayout
            | vkCreateQueryPool | vkCreateSampler | vkCreateShaderModule](info: Pointer, allocator: Pointer),
        [vkCreateComputePipelines | vkCreateGraphicsPipelines](cache: u64, count: u32, infos: Pointer, allocator: Pointer),
        [vkAllocateCommandBuffers | vkAllocateDescriptorSets](info: Pointer),;
    fallible:
        vkBindBufferMemory(device: Pointer, buffer: u64, memory: u64, offset: u64),
        vkBindImageMemory(device: Pointer, image: u64, memory: u64, offset: u64),
        vkMapMemory(device: Pointer, memory: u64, offset: u64, size: u64, flags: u32, start: Pointer),
        vkResetCommandPool(device: Pointer, pool: u64, flags: u32),
        vkBeginCommandBuffer(commands: Pointer, info: Pointer),
        vkEndCommandBuffer(commands: Pointer),
        vkQueueSubmit2(queue: Pointer, count: u32, infos: Pointer, fence: u64),
        vkResetFences(device: Pointer, count: u32, fences: Pointer),;
    others: vkWaitForFences, vkFreeMemory, vkSetDebugUtilsObjectNameEXT, vkCmdBeginDebugUtilsLabelEXT, vkCmdWriteTimestamp2
}

extern "system" fn forbidden(_: Pointer) {
    panic!("the renderer has waited for all of its caller's work, or destroyed the device");
}

unsafe extern "system" fn vkWaitForFences(
    device: Pointer,
    count: u32,
    fences: Pointer,
    all: u32,
    timeout: u64,
) -> vk::Result {
    let wait =
        || real!(vkWaitForFences(device: Pointer, count: u32, fences: Pointer, all: u32, timeout: u64) -> vk::Result);
    match verdict("vkWaitForFences") {
        None => wait(),
        // A lost device has stopped, which this one does only by finishing.
        Some(vk::Result::ERROR_DEVICE_LOST) => {
            wait().result().map_or_else(|other| other, |()| vk::Result::ERROR_DEVICE_LOST)
        }
        Some(failure) => failure,
    }
}

unsafe extern "system" fn vkFreeMemory(device: Pointer, memory: u64, allocator: Pointer) {
    with(|driver| driver.spare_blocks = driver.spare_blocks.map(|spare| spare + 1));
    real!(vkFreeMemory(device: Pointer, memory: u64, allocator: Pointer) -> ());
}

type NameInfo = *const vk::DebugUtilsObjectNameInfoEXT<'static>;
type LabelInfo = *const vk::DebugUtilsLabelEXT<'static>;

unsafe extern "system" fn vkSetDebugUtilsObjectNameEXT(device: vk::Device, info: NameInfo) -> vk::Result {
    // SAFETY: the renderer passes a valid structure.
    let (handle, name) = unsafe { ((*info).object_handle, (*info).object_name_as_c_str().unwrap()) };
    assert_ne!(handle, device.as_raw(), "the device is its caller's to name");
    with(|driver| {
        let object = driver.objects.iter_mut().rfind(|object| object.1 == handle);
        object.into_iter().for_each(|object| object.2 = Some(name.to_str().unwrap().into()));
    });
    real!(vkSetDebugUtilsObjectNameEXT(device: vk::Device, info: NameInfo) -> vk::Result)
}

unsafe extern "system" fn vkCmdBeginDebugUtilsLabelEXT(commands: Pointer, info: LabelInfo) {
    // SAFETY: the renderer passes a valid structure.
    let label = unsafe { (*info).label_name_as_c_str() }.unwrap().to_str().unwrap();
    with(|driver| driver.labels.push(label.into()));
    real!(vkCmdBeginDebugUtilsLabelEXT(commands: Pointer, info: LabelInfo) -> ());
}

unsafe extern "system" fn vkCmdWriteTimestamp2(commands: Pointer, stage: u64, pool: u64, query: u32) {
    with(|driver| driver.timestamps += 1);
    real!(vkCmdWriteTimestamp2(commands: Pointer, stage: u64, pool: u64, query: u32) -> ());
}
