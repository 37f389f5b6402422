// What is asked of the Cortex-M4's code. Every job must also give the same bytes there as on the host.
#pragma once

#include "core/kem/suite.hpp"
#include "tests/m4/machine.hpp"

namespace mdpc::internal::m4 {

/// What one check found: lines to print, and the reasons why it failed, if it did.
struct Findings {
  std::string text;
  std::vector<std::string> failures;
};

struct Depth {
  bool traces;   ///< Repeat each operation with other secrets, and compare the traces.
  bool profile;  ///< List the functions that take the most cycles.
};

/// The titles of the columns that `check_suite` and `check_aes` fill.
std::string heading();

/// Measures the three operations, and holds them to the suite's targets.
Findings check_suite(const Image& image, const Suite& suite, Depth depth);

/// Measures SoftAes, and compares its traces for different keys and blocks.
Findings check_aes(const Image& image);

/// Compares the traces of the software AES's segments, of tag checks and of frames, for different secrets.
Findings check_segments_and_frames(const Image& image);

/// Measures the slow hash of a PIN, which must take about half a second, and compares its traces for different PINs.
Findings check_pin_hash(const Image& image);

/// Runs the kernels on rings at the edges of their loops, and on extreme supports, and compares their traces.
Findings check_kernels(const Image& image);

/// Each kind of planted leak must show in its own part of the trace.
Findings check_planted_leaks(const Image& image);

/// Prices one instruction of each kind, to see that they are told apart.
Findings check_pricing();

/// The image must leave room for the rest of the firmware.
Findings check_flash(const Image& image);

}  // namespace mdpc::internal::m4
