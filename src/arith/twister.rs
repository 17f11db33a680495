//! The Mersenne Twister, seeded and drawn from as in SWI-Prolog, so that a seed means the same here.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, PowerOfTwo, RemEuclid};
use dashu_int::{IBig, UBig};

const WORDS: usize = 624;
const MIDDLE: usize = 397;
const STATE_BITS: usize = 19937;
const TOP_BIT: u32 = 1 << 31;
/// A seed is raised to this power, modulo a prime, so that near seeds give unrelated states.
const SCATTERING_POWER: u32 = 0x4011_8124;
/// How many outputs after seeding are thrown away.
const WARM_UP: usize = 1376;

#[derive(Clone, Debug)]
pub struct Twister {
    words: Box<[u32; WORDS]>,
    /// The index of the word to hand out next.
    next: usize,
}

impl Twister {
    pub fn unpredictable() -> Twister {
        Twister::from_words(std::iter::repeat_with(|| fastrand::u32(..)), WORDS)
    }

    /// Equal seeds give equal sequences.
    pub fn seeded(seed: &IBig) -> Twister {
        let prime = (UBig::ONE << STATE_BITS) - 20023u16;
        let base = seed.clone().rem_euclid(IBig::from(&prime - 4u8)) + 2u8;
        let ring = ConstDivisor::new(prime);
        let scattered = ring.reduce(base).pow(&SCATTERING_POWER.into()).residue();
        let first = u32::from(scattered.bit(STATE_BITS - 1)) * TOP_BIT;
        let words = std::iter::once(first).chain(words_of(&scattered));
        let mut twister = Twister::from_words(words, WORDS);
        (0..WARM_UP).for_each(|_| _ = twister.word());
        twister
    }

    /// The whole state as a number.
    pub fn state(&self) -> UBig {
        number_of(self.words.iter().copied().chain([self.next as u32 + 1]))
    }

    /// The inverse of [`Twister::state`].
    pub fn from_state(state: &UBig) -> Option<Twister> {
        let next = usize::try_from(state >> (32 * WORDS)).ok()?.checked_sub(1)?;
        let twister = Twister::from_words(words_of(state), next);
        // Only the first word's top bit is state, and zeros alone would give zeros for ever.
        let is_alive = twister.words[1..].iter().any(|&word| word != 0);
        (next <= WORDS && is_alive).then_some(twister)
    }

    fn from_words(mut source: impl Iterator<Item = u32>, next: usize) -> Twister {
        let words = Box::new(std::array::from_fn(|_| source.next().unwrap_or(0)));
        Twister { words, next }
    }

    fn word(&mut self) -> u32 {
        if self.next == WORDS {
            self.twist();
        }
        let mut word = self.words[self.next];
        self.next += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    fn twist(&mut self) {
        let words = &mut self.words;
        for index in 0..WORDS {
            let joined = (words[index] & TOP_BIT) | (words[(index + 1) % WORDS] & !TOP_BIT);
            let mixed = (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
            words[index] = words[(index + MIDDLE) % WORDS] ^ mixed;
        }
        self.next = 0;
    }

    /// A float strictly between 0 and 1.
    pub fn float(&mut self) -> f64 {
        loop {
            let bits = u64::from(self.word()) | u64::from(self.word()) << 32;
            // Rounding down keeps the result below 1.
            let excess = (u64::BITS - f64::MANTISSA_DIGITS).saturating_sub(bits.leading_zeros());
            if bits != 0 {
                return (bits >> excess << excess) as f64 / (1u128 << 64) as f64;
            }
        }
    }

    /// An integer in `0..bound`, where `bound` is positive.
    pub fn below(&mut self, bound: &UBig) -> UBig {
        let bits = bound.bit_len() - usize::from(bound.is_power_of_two());
        loop {
            let mut candidate = match bits.div_ceil(32) {
                1 => self.word().into(),
                count => number_of((0..count).map(|_| self.word())),
            };
            candidate.clear_high_bits(bits);
            if candidate < *bound {
                return candidate;
            }
        }
    }
}

/// The lowest word comes first.
fn words_of(number: &UBig) -> impl Iterator<Item = u32> + use<> {
    let mut bytes = number.to_le_bytes().into_vec().into_iter();
    let mut byte = move |_| bytes.next().unwrap_or(0);
    std::iter::repeat_with(move || u32::from_le_bytes(std::array::from_fn(&mut byte)))
}

fn number_of(words: impl Iterator<Item = u32>) -> UBig {
    UBig::from_le_bytes(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}
