//! A caller's image for the length of a frame.
//!
//! Draws go straight into it where they can. Otherwise its bits are copied from and to a relay: an image of our own,
//! whose format stores values as they are.

use ash::vk;

use super::Canvas;
use crate::embed::Destination;
use crate::gpu::{Commands, Image, Use};

pub(super) struct Loan<'a> {
    pub destination: &'a Destination<'a>,
    /// There if the destination is copied from or to.
    pub relay: Option<&'a Image>,
}

impl Loan<'_> {
    /// What the picture is drawn or resolved into.
    pub(super) fn picture(&self) -> vk::ImageView {
        self.relay.filter(|_| self.destination.is_copied_to()).map_or(self.destination.view, Image::view)
    }

    /// Leaves that drawable, and the canvas with the picture to draw over if there is one.
    pub(super) fn receive(&self, commands: Commands<'_>, canvas: &Canvas<'_>, spread: impl FnOnce()) {
        let destination = self.destination;
        let mut relay_use = Use::any(vk::ImageLayout::UNDEFINED);
        if let Some(relay) = self.relay.filter(|_| destination.is_copied_from(canvas.samples)) {
            self.transition(commands, Use::any(destination.before), Use::COPY_FROM);
            commands.transition(relay.raw(), relay_use, Use::COPY_TO);
            self.copy(commands, self.ends(relay));
            relay_use = Use::COPY_TO;
            if let Some(multisampled) = canvas.multisampled_image {
                commands.transition(relay.raw(), relay_use, Use::TEXTURE);
                commands.transition(multisampled, Use::COLOR.discarded(), Use::COLOR);
                spread();
                commands.barrier(Use::COLOR, Use::COLOR);
                relay_use = Use::TEXTURE;
            }
        }
        match self.relay.filter(|_| destination.is_copied_to()) {
            Some(relay) => commands.transition(relay.raw(), relay_use, Use::COLOR),
            None => self.transition(commands, self.use_when_received(canvas.samples), Use::COLOR),
        }
    }

    pub(super) fn give_back(&self, commands: Commands<'_>, samples: vk::SampleCountFlags) {
        let mut last = Use::COLOR;
        if let Some(relay) = self.relay.filter(|_| self.destination.is_copied_to()) {
            commands.transition(relay.raw(), Use::COLOR, Use::COPY_FROM);
            self.transition(commands, self.use_when_received(samples), Use::COPY_TO);
            let [theirs, ours] = self.ends(relay);
            self.copy(commands, [ours, theirs]);
            last = Use::COPY_TO;
        }
        self.transition(commands, last, Use::any(self.destination.after));
    }

    fn use_when_received(&self, samples: vk::SampleCountFlags) -> Use {
        if self.destination.is_copied_from(samples) { Use::COPY_FROM } else { Use::any(self.destination.before) }
    }

    fn transition(&self, commands: Commands<'_>, before: Use, after: Use) {
        let Destination { image, level, layer, .. } = *self.destination;
        let part = vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        let part = part.base_mip_level(level).level_count(1).base_array_layer(layer).layer_count(1);
        commands.transition_part(image, part, before, after);
    }

    /// The caller's image and the relay.
    fn ends(&self, relay: &Image) -> [(vk::Image, vk::ImageSubresourceLayers); 2] {
        let Destination { image, level, layer, .. } = *self.destination;
        let first = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
        [(image, first.mip_level(level).base_array_layer(layer)), (relay.raw(), first)]
    }

    fn copy(&self, Commands { device, raw }: Commands<'_>, [from, to]: [(vk::Image, vk::ImageSubresourceLayers); 2]) {
        let extent = vk::Extent3D { width: self.destination.size.x, height: self.destination.size.y, depth: 1 };
        let all = [vk::ImageCopy::default().src_subresource(from.1).dst_subresource(to.1).extent(extent)];
        // SAFETY: both are in these layouts and have these usages, this size, and texels of one size.
        unsafe { device.cmd_copy_image(raw, from.0, Use::COPY_FROM.layout(), to.0, Use::COPY_TO.layout(), &all) };
    }
}
