//! Animated GIFs that keep the C64's own time.

use std::iter::repeat_n;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, write_file};
use crate::{Rectangle, Screen, Video};

/// Browsers show a picture for a tenth of a second if it asks for under two hundredths.
const SHORTEST_DELAY: u64 = 2;
/// The index after the C64's colours, for pixels that stay as they were.
const UNCHANGED: u8 = 16;

pub struct Recording {
    path: PathBuf,
    scale: u8,
    video: Video,
    encoder: Option<gif::Encoder<Vec<u8>>>,
    frames: u64,
    /// What a viewer shows after the pictures written so far.
    shown: Option<Screen>,
    /// The picture whose length is not known yet, and its start in hundredths of a second.
    pending: Option<(Screen, u64)>,
}

impl Recording {
    pub fn new(path: &Path, scale: u8, video: Video) -> Self {
        Self {
            path: path.into(),
            scale,
            video,
            encoder: None,
            frames: 0,
            shown: None,
            pending: None,
        }
    }

    fn now(&self) -> u64 {
        let second = u64::from(self.video.cycles_per_second());
        (self.frames * u64::from(self.video.cycles_per_frame()) * 100 + second / 2) / second
    }

    pub fn add(&mut self, screen: Screen) -> Result<()> {
        let now = self.now();
        self.frames += 1;
        match &mut self.pending {
            Some((pending, start)) if *pending == screen && now - *start < 60_000 => {}
            Some((pending, start)) if now - *start < SHORTEST_DELAY => *pending = screen,
            _ => {
                self.flush(now)?;
                self.pending = Some((screen, now));
            }
        }
        Ok(())
    }

    fn flush(&mut self, now: u64) -> Result<()> {
        let Some((screen, start)) = self.pending.take() else {
            return Ok(());
        };
        let failed = |cause| Error::file(&self.path, cause);
        let (whole, scale) = (screen.bounds(), i32::from(self.scale));
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => {
                let palette = [crate::picture::palette(), vec![0; 3]].concat();
                let (width, height) = ((whole.width * scale) as u16, (whole.height * scale) as u16);
                let encoder = gif::Encoder::new(Vec::new(), width, height, &palette);
                let encoder = none.insert(encoder.map_err(failed)?);
                encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
                encoder
            }
        };
        let shown = self.shown.as_ref();
        let area = shown.map_or(Some(whole), |it| Rectangle::around(screen.differences(it)));
        let area = area.unwrap_or(Rectangle::new(whole.x, whole.y, 1, 1));
        let pixel = |(x, y)| {
            let colour = screen.pixel(x, y);
            let changed = colour.filter(|_| colour != shown.and_then(|it| it.pixel(x, y)));
            changed.unwrap_or(UNCHANGED)
        };
        let mut buffer = Vec::new();
        for y in area.y..area.bottom() {
            let row = (area.x..area.right()).map(|x| pixel((x, y)));
            let row: Vec<_> = row.flat_map(|it| repeat_n(it, scale as usize)).collect();
            buffer.extend(row.repeat(scale as usize));
        }
        let frame = gif::Frame {
            delay: (now - start).max(SHORTEST_DELAY) as u16,
            transparent: Some(UNCHANGED),
            left: ((area.x - whole.x) * scale) as u16,
            top: ((area.y - whole.y) * scale) as u16,
            width: (area.width * scale) as u16,
            height: (area.height * scale) as u16,
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(failed)?;
        self.shown = Some(screen);
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush(self.now())?;
        let Some(encoder) = self.encoder else {
            return Err(Error::file(
                &self.path,
                "no frame passed while it was recorded",
            ));
        };
        let bytes = encoder.into_inner();
        write_file(&self.path, bytes.map_err(|it| Error::file(&self.path, it))?)
    }
}
