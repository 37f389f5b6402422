// The rows of the catalogue that every build has.
#pragma once

#include "core/kem/bike_kem.hpp"
#include "core/kem/paper_kem.hpp"
#include "core/kem/suite.hpp"

namespace mdpc::internal {

template <const Bike& Level>
inline constexpr BikeKem with_x25519{Level, BikeKem::Partner::x25519};

template <const Bike& Level>
inline constexpr BikeKem alone{Level, BikeKem::Partner::none};

inline constexpr std::array product_rows{
    Suite{{0x0201, "bike-l1-x25519", Standing::current}, 128, with_x25519<bike_level_1>},
    Suite{{0x0203, "bike-l3-x25519", Standing::current}, 192, with_x25519<bike_level_3>},
    Suite{{0x0205, "bike-l5-x25519", Standing::current}, 256, with_x25519<bike_level_5>},
    Suite{{0x0101, "bike-l1", Standing::current}, 128, alone<bike_level_1>},
    Suite{{0x0103, "bike-l3", Standing::current}, 192, alone<bike_level_3>},
    Suite{{0x0105, "bike-l5", Standing::current}, 256, alone<bike_level_5>},
    Suite{{0x0301, "mdpc-80", Standing::paper}, 80, paper_80},
    Suite{{0x0302, "mdpc-128", Standing::paper}, 128, paper_128},
    Suite{{0x0303, "mdpc-256", Standing::paper}, 256, paper_256},
};

}  // namespace mdpc::internal
