//! The rules on x86-64's vectors of 256 bits, with a direction in each lane. `docs/performance.md` has what they gain.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Discs, INNER_COLUMNS, RAYS, Vectors};

/// From one cell to the next, in the order of the rays.
const STEPS: [u64; 4] = [1, 8, 9, 7];

/// Declares a type of which a value proves that the processor has these features.
macro_rules! vectors {
    ($name:ident, $backward_flips:ident, $($feature:tt),*) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<$name> {
                ($(is_x86_feature_detected!($feature))&&*).then_some($name(()))
            }
        }

        impl Vectors for $name {
            #[inline(always)]
            fn outflanking(self, discs: Discs) -> u64 {
                // SAFETY: `self` proves that the processor has these instructions.
                unsafe { outflanking(discs) }
            }

            #[inline(always)]
            fn flips(self, discs: Discs, cell: u32) -> u64 {
                let rays = &RAYS[cell as usize % 64];
                // SAFETY: as above.
                unsafe { joined(onward_flips(discs, cast(rays.onward)), $backward_flips(discs, cast(rays.backward))) }
            }

            #[inline(always)]
            fn run<Output>(self, work: impl FnOnce() -> Output) -> Output {
                $(#[target_feature(enable = $feature)])*
                fn compiled<Output>(work: impl FnOnce() -> Output) -> Output {
                    work()
                }
                // SAFETY: as above.
                unsafe { compiled(work) }
            }
        }
    };
}

vectors!(Avx2, backward_flips_by_shifts, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
vectors!(Avx512, backward_flips_by_count, "avx512vl", "avx512cd", "avx512bw", "bmi1", "bmi2", "lzcnt", "popcnt");

#[inline]
#[target_feature(enable = "avx2")]
fn splat(cells: u64) -> __m256i {
    _mm256_set1_epi64x(cells as i64)
}

/// The cells of all the lanes of both.
#[inline]
#[target_feature(enable = "avx2")]
fn joined(one: __m256i, other: __m256i) -> u64 {
    let four = _mm256_or_si256(one, other);
    let two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
fn outflanking(discs: Discs) -> u64 {
    let step: __m256i = cast(STEPS);
    let two_steps = _mm256_add_epi64(step, step);
    let other = _mm256_and_si256(splat(discs.other), cast([INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS]));
    macro_rules! past_runs {
        ($shift:ident) => {{
            let pairs = _mm256_and_si256(other, $shift(other, step));
            let mut runs = _mm256_and_si256(other, $shift(splat(discs.own), step));
            runs = _mm256_or_si256(runs, _mm256_and_si256(other, $shift(runs, step)));
            runs = _mm256_or_si256(runs, _mm256_and_si256(pairs, $shift(runs, two_steps)));
            runs = _mm256_or_si256(runs, _mm256_and_si256(pairs, $shift(runs, two_steps)));
            $shift(runs, step)
        }};
    }
    joined(past_runs!(_mm256_sllv_epi64), past_runs!(_mm256_srlv_epi64))
}

/// A ray stops at its first cell that is not the opponent's. If that is the mover's, the cells before it flip.
#[inline]
#[target_feature(enable = "avx2")]
fn onward_flips(discs: Discs, ray: __m256i) -> __m256i {
    let stops = _mm256_andnot_si256(splat(discs.other), ray);
    let borrowed = _mm256_add_epi64(stops, splat(u64::MAX));
    let closing = _mm256_andnot_si256(borrowed, _mm256_and_si256(ray, splat(discs.own)));
    let run = _mm256_and_si256(_mm256_andnot_si256(stops, borrowed), ray);
    _mm256_andnot_si256(_mm256_cmpeq_epi64(closing, splat(0)), run)
}

#[inline]
#[target_feature(enable = "avx2")]
fn backward_flips_by_shifts(discs: Discs, ray: __m256i) -> __m256i {
    let step: __m256i = cast(STEPS);
    let mut stopped = _mm256_andnot_si256(splat(discs.other), ray);
    for distance in [step, _mm256_slli_epi64::<1>(step), _mm256_slli_epi64::<2>(step)] {
        stopped = _mm256_or_si256(stopped, _mm256_srlv_epi64(stopped, distance));
    }
    let run = _mm256_andnot_si256(stopped, ray);
    let closing = _mm256_and_si256(_mm256_srlv_epi64(run, step), _mm256_and_si256(ray, splat(discs.own)));
    _mm256_andnot_si256(_mm256_cmpeq_epi64(closing, splat(0)), run)
}

#[inline]
#[target_feature(enable = "avx512vl,avx512cd")]
fn backward_flips_by_count(discs: Discs, ray: __m256i) -> __m256i {
    let stops = _mm256_andnot_si256(splat(discs.other), ray);
    let closing = _mm256_and_si256(_mm256_srlv_epi64(splat(1 << 63), _mm256_lzcnt_epi64(stops)), splat(discs.own));
    _mm256_and_si256(_mm256_andnot_si256(closing, _mm256_sub_epi64(splat(0), closing)), ray)
}
