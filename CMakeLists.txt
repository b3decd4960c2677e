cmake_minimum_required(VERSION 3.25)
project(jitlens VERSION 0.2.0 DESCRIPTION "Viewer for the logs of JVM compilers and runtimes" LANGUAGES CXX)

option(JITLENS_WINDOW "Build the window and the program, not only the model" ON)
option(JITLENS_TESTS "Build the tests and benchmarks" OFF)
option(JITLENS_FUZZ "With the tests, build the fuzzer; needs Clang" OFF)
option(JITLENS_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(APPLE)
  set(CMAKE_INSTALL_RPATH @executable_path/../lib/jitlens)
else()
  # The last is the .deb's own folder, for a chroot without /proc, where $ORIGIN is unknown.
  set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/jitlens $ORIGIN /usr/lib/jitlens)
endif()

if(MSVC)
  add_compile_options(/W4 /utf-8)
else()
  # Rows are written with designated initialisers that name only the fields they set.
  add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
endif()
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes the files of a unit for headers, where a file-local base class would be a fault.
  add_compile_options(-Wno-subobject-linkage)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${JITLENS_WERROR})

# Adds all C++ files under the folders to a target. In a unity build each folder of the second level is one unit, which
# spares clang-tidy and the sanitizers from reading the same library headers for every file.
function(jitlens_add_folders target)
  foreach(folder IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    target_sources(${target} PRIVATE ${files})
    foreach(file IN LISTS files)
      cmake_path(GET file PARENT_PATH parent)
      cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(REGEX MATCH "^[^/]+(/[^/]+)?" group ${parent})
      string(MAKE_C_IDENTIFIER ${group} group)
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

set(JITLENS_STANDARD_HEADERS
  <algorithm> <array> <charconv> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
  <span> <string> <string_view> <thread> <variant> <vector>)

# A header, so that a new version does not compile everything again.
file(CONFIGURE OUTPUT generated/jitlens/version.h CONTENT "#pragma once\n#define JITLENS_VERSION \"${PROJECT_VERSION}\"\n")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(absl REQUIRED)
add_subdirectory(model)

if(JITLENS_WINDOW)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg Concurrent)
  add_subdirectory(ui)
  add_subdirectory(app)
  add_subdirectory(resources)
endif()

if(JITLENS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
