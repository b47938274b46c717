//! From what a driver reports and what a file holds, to the format and the copies.

use kulisse_resource::render::TexturePath;

use super::*;
use crate::Options;
use crate::gpu::Offer;

/// The vendor, and whether it has BC, ETC2, ASTC and the extension for PVRTC.
type Gpu = (u32, [bool; 4]);

const DESKTOP: Gpu = (0x10DE, [true, false, false, false]);
const ARM: Gpu = (0x13B5, [false, true, true, false]);
const POWERVR: Gpu = (0x1010, [false, true, true, true]);
const ONLY_PVRTC: Gpu = (0x1010, [false, false, false, true]);

fn offer((vendor_id, [bc, etc2, astc, has_pvrtc]): Gpu) -> Offer {
    let limits = vk::PhysicalDeviceLimits::default().max_image_dimension2_d(4096);
    let features = vk::PhysicalDeviceFeatures::default()
        .texture_compression_bc(bc)
        .texture_compression_etc2(etc2)
        .texture_compression_astc_ldr(astc);
    Offer {
        properties: vk::PhysicalDeviceProperties::default().vendor_id(vendor_id).limits(limits),
        features,
        has_pvrtc,
    }
}

/// What a loader hands over for this GPU, with all levels; `None` if it refuses.
fn loaded(gpu: Gpu, encoding: Encoding, width: u32, height: u32) -> Option<Image> {
    let format = match (offer(gpu).capabilities(&Options::default()).path(encoding, width, height), encoding) {
        (TexturePath::Native, Encoding::Format(format)) | (TexturePath::Transcode(format), _) => format,
        (TexturePath::Decode, _) => PixelFormat::Rgba8,
        _ => return None,
    };
    let mut layout = ImageLayout::new(format, width, height);
    layout.levels = layout.full_levels();
    Some(Image::new(layout, vec![0; layout.total_bytes().unwrap() as usize]).unwrap().with_encoding(encoding))
}

fn plan(gpu: Gpu, image: &Image) -> UploadPlan<'_> {
    UploadPlan::new(&offer(gpu).capabilities(&Options::default()), image, &Texture::default()).unwrap()
}

#[test]
fn each_gpu_gets_the_best_format_that_it_has() {
    use {Encoding::*, PixelFormat::*};
    // The numbers of the Vulkan specification; 0 for a refusal.
    let (rgba, snorm, bc1, bc7, etc2_rgb, etc2_rgba, astc_4x4, astc_8x6) = (37, 38, 133, 145, 147, 151, 157, 169);
    let [pvrtc_2, pvrtc_4, pvrtc2_4] = [1_000_054_000, 1_000_054_001, 1_000_054_003];
    let table = [
        (Format(Rgba8), [rgba; 4]),
        (Format(Bc1Rgba), [bc1, rgba, rgba, rgba]),
        (Format(Bc5Signed), [142, snorm, snorm, snorm]),
        (Format(Bc7), [bc7, rgba, rgba, rgba]),
        (Format(Etc1), [rgba, etc2_rgb, etc2_rgb, rgba]),
        (Format(EacRg11), [rgba, 155, 155, rgba]),
        (Format(Astc8x6), [rgba, astc_8x6, astc_8x6, rgba]),
        (Format(Pvrtc2BppRgb), [rgba, rgba, pvrtc_2, pvrtc_2]),
        (Format(Pvrtc4BppRgba), [rgba, rgba, pvrtc_4, pvrtc_4]),
        (Format(PvrtcII4Bpp), [0, 0, pvrtc2_4, pvrtc2_4]),
        (Etc1s { alpha: false }, [bc7, etc2_rgb, etc2_rgb, pvrtc_4]),
        (Etc1s { alpha: true }, [bc7, etc2_rgba, etc2_rgba, pvrtc_4]),
        (Uastc { alpha: true }, [bc7, astc_4x4, astc_4x4, pvrtc_4]),
    ];
    for (encoding, expected) in table {
        let format = |gpu| loaded(gpu, encoding, 16, 16).map_or(0, |image| plan(gpu, &image).format.as_raw());
        assert_eq!([DESKTOP, ARM, POWERVR, ONLY_PVRTC].map(format), expected, "{encoding}");
    }
    let oblong = loaded(ONLY_PVRTC, Uastc { alpha: false }, 24, 16).unwrap();
    assert_eq!(plan(ONLY_PVRTC, &oblong).format.as_raw(), rgba);
}

#[test]
fn copies_have_the_true_size_of_each_level_and_begin_where_its_blocks_do() {
    let copies = |gpu, format, width, height| {
        let image = loaded(gpu, Encoding::Format(format), width, height).unwrap();
        let describe = |(level, copy): (u32, &vk::BufferImageCopy)| {
            assert_eq!(
                (copy.image_subresource.mip_level, copy.buffer_row_length, copy.image_extent.depth),
                (level, 0, 1)
            );
            (copy.buffer_offset, copy.image_extent.width, copy.image_extent.height)
        };
        (0..).zip(&plan(gpu, &image).regions).map(describe).collect::<Vec<_>>()
    };
    assert_eq!(copies(DESKTOP, PixelFormat::Bc1Rgb, 10, 6), [(0, 10, 6), (48, 5, 3), (64, 2, 1), (72, 1, 1)]);
    assert_eq!(copies(ARM, PixelFormat::Bc1Rgb, 10, 6), [(0, 10, 6), (240, 5, 3), (300, 2, 1), (308, 1, 1)]);
    assert_eq!(copies(ARM, PixelFormat::Astc6x5, 13, 6), [(0, 13, 6), (96, 6, 3), (112, 3, 1), (128, 1, 1)]);
    assert_eq!(copies(ARM, PixelFormat::Etc2Rgba, 8, 4), [(0, 8, 4), (32, 4, 2), (48, 2, 1), (64, 1, 1)]);
    let pvrtc = |format| copies(POWERVR, format, 16, 16);
    assert_eq!(pvrtc(PixelFormat::Pvrtc4BppRgba), [(0, 16, 16), (128, 8, 8), (160, 4, 4), (192, 2, 2), (224, 1, 1)]);
    assert_eq!(pvrtc(PixelFormat::Pvrtc2BppRgba), [(0, 16, 16), (64, 8, 8), (96, 4, 4), (128, 2, 2), (160, 1, 1)]);
}

#[test]
fn every_format_has_the_vulkan_format_of_its_name() {
    for &format in PixelFormat::VALUES.iter().filter(|format| format.family().is_some()) {
        let (ours, theirs) = (format.keyword(), format!("{:?}", vulkan_format(format).unwrap()).to_uppercase());
        let stem = ours.replace("ETC1", "ETC2").replace("PVRTC_", "PVRTC1_").to_uppercase();
        let stem = stem.split("_R").next().unwrap().trim_end_matches("_SIGNED");
        assert!(theirs.starts_with(&format!("{stem}_")), "{ours} is {theirs}");
        assert_eq!(ours.ends_with("SIGNED"), theirs.contains("SNORM") || theirs.contains("SFLOAT"), "{ours}");
    }
}

#[test]
fn opaque_pvrtc_reads_as_opaque() {
    let alpha = |format| plan(POWERVR, &loaded(POWERVR, Encoding::Format(format), 8, 8).unwrap()).components.a;
    assert_eq!(alpha(PixelFormat::Pvrtc4BppRgb), vk::ComponentSwizzle::ONE);
    assert_eq!(alpha(PixelFormat::Pvrtc4BppRgba), vk::ComponentSwizzle::IDENTITY);
}

#[test]
fn what_a_gpu_offers_is_asked_for_and_names_its_family() {
    let enabled = offer(ARM).enabled_features();
    assert_eq!(
        [enabled.texture_compression_bc, enabled.texture_compression_etc2, enabled.texture_compression_astc_ldr],
        [0, 1, 1]
    );
    let family = |gpu| offer(gpu).capabilities(&Options::default()).family.keyword();
    assert_eq!([DESKTOP, ARM, POWERVR].map(family), ["GEFORCE", "GENERIC", "POWERVR"]);

    let astc = loaded(ARM, Encoding::Format(PixelFormat::Astc4x4), 4, 4).unwrap();
    let refusal = UploadPlan::new(&offer(DESKTOP).capabilities(&Options::default()), &astc, &Texture::default());
    assert!(refusal.is_err_and(|error| error.to_string().contains("ASTC_4x4")));
}
