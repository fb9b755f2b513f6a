chicane_library(vehicle
  SOURCES car_check.cpp car_condition.cpp car_model.cpp controls.cpp damage.cpp dispatch.cpp
    gearbox.cpp input.cpp
  USES chicane_track)

# Compiles vector code for one instruction set, into a namespace of that name.
function(chicane_lanes name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  add_library(chicane_${name} OBJECT dynamics.cpp ${arg_SOURCES})
  target_link_libraries(chicane_${name} PRIVATE chicane_track)
  target_compile_options(chicane_${name} PRIVATE -DCHICANE_ISA=${name} ${arg_OPTIONS})
  target_sources(chicane_vehicle PRIVATE $<TARGET_OBJECTS:chicane_${name}>)
endfunction()

chicane_lanes(scalar_lanes SOURCES tyre_rig.cpp
  OPTIONS -DCHICANE_SCALAR_LANES -fno-tree-vectorize -fno-tree-slp-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|aarch64|arm64)$"
    OR CMAKE_CXX_FLAGS MATCHES "-msimd128")
  chicane_lanes(narrow_lanes)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  # GCC does not interleave independent chains of arithmetic on x86 unless it is asked to.
  set(avx2 -mavx2 "$<$<CXX_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")
  chicane_lanes(avx2_lanes OPTIONS -DCHICANE_AVX2_LANES ${avx2})
  chicane_lanes(avx2_lone_lanes OPTIONS ${avx2})
  set(avx512 ${avx2} -mavx512f -mavx512dq -mavx512vl)
  chicane_lanes(avx512_lanes OPTIONS -DCHICANE_AVX512_LANES ${avx512})
  chicane_lanes(avx512_pair_lanes OPTIONS -DCHICANE_AVX2_LANES ${avx512})
  chicane_lanes(avx512_lone_lanes OPTIONS ${avx512})
endif()
