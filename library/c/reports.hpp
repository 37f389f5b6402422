// Reports that more than one part of the C interface makes.
#pragma once

#include "library/c/handles.hpp"

namespace mdpc::library {

/// A report with no item, and a warning for each thing that was skipped in `place`.
mdpc_report report_of_skipped(const std::string& place, std::span<const internal::Error> skipped);

mdpc_report::Item item_for(const Stamp& stamp);

}  // namespace mdpc::library
