find_package(FastFloat REQUIRED)
find_package(LibArchive REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Capstone REQUIRED IMPORTED_TARGET capstone)
find_path(HIGHWAY_HEADERS hwy/highway.h REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
find_program(FLATC flatc REQUIRED)

# Shared by the program and its window module. Calls inside it stay direct.
add_library(model SHARED)
set_target_properties(model PROPERTIES OUTPUT_NAME jitlens-model WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_options(model PRIVATE -fno-semantic-interposition -fno-plt)
  target_link_options(model PRIVATE LINKER:-Bsymbolic LINKER:--as-needed)
endif()
target_include_directories(model SYSTEM PRIVATE ${HIGHWAY_HEADERS})
jitlens_add_folders(model . ../include/jitlens/model)
target_include_directories(model PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(model
  PUBLIC absl::flat_hash_map absl::flat_hash_set absl::strings absl::str_format Threads::Threads
  PRIVATE Qt6::Core FastFloat::fast_float LibArchive::LibArchive PkgConfig::Capstone PkgConfig::Zstd ZLIB::ZLIB)
target_precompile_headers(model PRIVATE ${JITLENS_STANDARD_HEADERS} <QString>
  <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <absl/strings/str_cat.h> <absl/strings/str_format.h>)

# These gain from vectorised loops, and from inlining across files; the rest would only take longer to build.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT MSVC)
  set_source_files_properties(readers/hotspot/task_parser.cpp readers/hotspot/task_names.cpp readers/hotspot/inlining_tree.cpp
    readers/hotspot/task_merger.cpp report/cell_text.cpp
    PROPERTIES COMPILE_OPTIONS "-O3;-flto" SKIP_PRECOMPILE_HEADERS ON)
  target_link_options(model PRIVATE -O3 -flto=auto)
endif()

# Highway compiles such a file once for each instruction set, by including it again.
file(GLOB_RECURSE sources *.cpp)
foreach(source IN LISTS sources)
  file(STRINGS ${source} vectorised REGEX "foreach_target" LIMIT_COUNT 1)
  if(vectorised)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endforeach()

set(snapshot_header ${PROJECT_BINARY_DIR}/generated/snapshot_generated.h)
add_custom_command(OUTPUT ${snapshot_header} DEPENDS snapshot/snapshot.fbs
  COMMAND ${FLATC} --cpp --scoped-enums -o ${PROJECT_BINARY_DIR}/generated ${CMAKE_CURRENT_SOURCE_DIR}/snapshot/snapshot.fbs)
add_custom_target(generated_headers DEPENDS ${snapshot_header})
add_dependencies(model generated_headers)
target_include_directories(model SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
