find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

function(jitlens_add_tests name)
  add_executable(${name}_tests)
  jitlens_add_folders(${name}_tests ${name})
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  target_precompile_headers(${name}_tests PRIVATE ${JITLENS_STANDARD_HEADERS} <gmock/gmock.h> <gtest/gtest.h> <QString>)
  # Tests spend their time in the libraries that they test.
  target_compile_options(${name}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

add_library(test_support STATIC)
jitlens_add_folders(test_support support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/model)
target_link_libraries(test_support PUBLIC model Qt6::Core GTest::gmock GTest::gtest)
set_source_files_properties(support/locations.cpp PROPERTIES COMPILE_DEFINITIONS
  "JITLENS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";JITLENS_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

jitlens_add_tests(model GTest::gtest_main rapidcheck)

if(JITLENS_WINDOW)
  jitlens_add_tests(ui ui Qt6::Test Qt6::Svg)
  target_include_directories(ui_tests PRIVATE ${PROJECT_SOURCE_DIR}/ui)
  target_precompile_headers(ui_tests PRIVATE <QApplication> <QLabel> <QTest> <QTreeView> <QtTest/qtest_widgets.h>)
  jitlens_add_tests(cli GTest::gtest_main Qt6::Gui)
  add_dependencies(cli_tests jitlens)
  add_dependencies(ui_tests jitlens)

  add_executable(window_bench bench/window_bench.cpp)
  target_link_libraries(window_bench PRIVATE ui Qt6::Test)
endif()

if(JITLENS_FUZZ)
  add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
  target_include_directories(fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/model)
  target_link_libraries(fuzz_readers PRIVATE model Qt6::Core -fsanitize=fuzzer)
endif()
