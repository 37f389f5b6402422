# The cryptography. The host and the firmware both include this file, and each links its own platform.
add_library(mdpc_core STATIC
  decode/bike_flip.cpp
  decode/flipper.cpp
  decode/persistent_flip.cpp
  dem/segments.cpp
  kem/bike.cpp
  kem/bike_kem.cpp
  kem/catalogue.cpp
  kem/exchange.cpp
  kem/niederreiter.cpp
  kem/paper_kem.cpp
  kem/product_only.cpp
  kem/suite.cpp
  kernels/portable/base64.cpp
  kernels/portable/cipher.cpp
  kernels/portable/field.cpp
  kernels/portable/hash.cpp
  kernels/portable/product.cpp
  kernels/portable/sparse.cpp
  kernels/portable/squaring.cpp
  mldsa/encoding.cpp
  mldsa/mldsa.cpp
  mldsa/ntt.cpp
  mldsa/polynomial.cpp
  mldsa/rounding.cpp
  mldsa/sampling.cpp
  ring/inverse.cpp
  ring/ring.cpp
  ring/sample.cpp
  ring/squaring.cpp)
target_include_directories(mdpc_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_compile_features(mdpc_core PUBLIC cxx_std_20)

# The catalogue's rows stay in an object of their own, so that a program can link a longer list in their place.
set_source_files_properties(kem/product_only.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Adds a kernel's source, compiled for instructions that the rest of the program may not assume. If it left a copy of a
# shared inline function, the linker might pick that one for everybody. So even a debug build inlines there.
function(mdpc_kernel source)
  target_sources(mdpc_core PRIVATE kernels/${source})
  if(ARGN)
    list(APPEND ARGN $<$<NOT:$<CONFIG:Release>>:-O2>)
  endif()
  set_source_files_properties(kernels/${source} PROPERTIES COMPILE_OPTIONS "${ARGN}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  mdpc_kernel(x86/available.cpp)
  mdpc_kernel(x86/aesni.cpp -maes)
  mdpc_kernel(x86/pclmul.cpp -mpclmul)
  mdpc_kernel(x86/avx2_base64.cpp -mavx2)
  mdpc_kernel(x86/avx2_sample.cpp -mavx2)
  mdpc_kernel(x86/avx2_sha3.cpp -mavx2 -mbmi -mbmi2)
  mdpc_kernel(x86/avx2_sparse.cpp -mavx2)
  mdpc_kernel(x86/avx2_squaring.cpp -mavx2)
  mdpc_kernel(x86/vaes.cpp -mavx2 -maes -mvaes)
  mdpc_kernel(x86/vpclmul.cpp -mavx2 -mpclmul -mvpclmulqdq)
  set(avx512 -mavx512f -mavx512bw -mavx512vl -mavx512vbmi2)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    list(APPEND avx512 -Wno-uninitialized -Wno-maybe-uninitialized)  # They misfire inside its own <immintrin.h>.
  endif()
  mdpc_kernel(x86/avx512_aes.cpp ${avx512} -maes -mvaes)
  mdpc_kernel(x86/avx512_product.cpp ${avx512} -mpclmul -mvpclmulqdq)
  # With a Keccak round in the order of its source, a Zen 5 takes a twelfth longer.
  mdpc_kernel(x86/avx512_sha3.cpp ${avx512} $<$<CXX_COMPILER_ID:GNU>:-fschedule-insns$<SEMICOLON>-fsched-pressure>)
  mdpc_kernel(x86/avx512_sparse.cpp ${avx512} -mgfni)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  mdpc_kernel(aarch64/available.cpp)
  mdpc_kernel(aarch64/aes.cpp -march=armv8-a+crypto)
  mdpc_kernel(aarch64/pmull.cpp -march=armv8-a+crypto)
  mdpc_kernel(aarch64/neon_base64.cpp)
  mdpc_kernel(aarch64/neon_sparse.cpp)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL cortex-m4)
  mdpc_kernel(cortex_m4/available.cpp)
  mdpc_kernel(cortex_m4/counters.cpp)
  mdpc_kernel(cortex_m4/product.cpp)
  mdpc_kernel(cortex_m4/rows.cpp)
  mdpc_kernel(cortex_m4/sparse.cpp)
  mdpc_kernel(cortex_m4/walk.cpp)
else()
  mdpc_kernel(portable/available.cpp)
endif()
