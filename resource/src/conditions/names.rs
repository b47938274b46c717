//! The closed sets of names that conditions list. A member's name begins with that of its group.

crate::keywords! {
    /// A language that content can be translated into.
    #[non_exhaustive]
    pub enum Language {
        English = "ENGLISH",
        German = "GERMAN",
        French = "FRENCH",
        Spanish = "SPANISH",
        Italian = "ITALIAN",
        Chinese = "CHINESE",
        Korean = "KOREAN",
        Japanese = "JAPANESE",
        Russian = "RUSSIAN",
        Portuguese = "PORTUGUESE",
    }

    /// A kind of machine, or a group of them.
    #[non_exhaustive]
    pub enum TargetClass {
        Computer = "COMPUTER",
        ComputerDesktop = "COMPUTER_DESKTOP",
        ComputerLaptop = "COMPUTER_LAPTOP",
        Handheld = "HANDHELD",
        HandheldTablet = "HANDHELD_TABLET",
        HandheldSmartphone = "HANDHELD_SMARTPHONE",
        HandheldMusicPlayer = "HANDHELD_MUSIC_PLAYER",
        Console = "CONSOLE",
        ConsoleGeneric = "CONSOLE_GENERIC",
    }

    /// A line of GPUs, or a group of them.
    #[non_exhaustive]
    pub enum GpuFamily {
        Generic = "GENERIC",
        PowerVr = "POWERVR",
        PowerVrMbx = "POWERVR_MBX",
        PowerVrSgx = "POWERVR_SGX",
        PowerVrGx = "POWERVR_GX",
        Adreno = "ADRENO",
        Adreno205 = "ADRENO_205",
        Tegra = "TEGRA",
        Tegra1 = "TEGRA_1",
        Tegra2 = "TEGRA_2",
        Tegra3 = "TEGRA_3",
        GeForce = "GEFORCE",
        Radeon = "RADEON",
        Apple = "APPLE",
        Apple3Core = "APPLE_3_CORE",
        Apple4Core = "APPLE_4_CORE",
    }
}
