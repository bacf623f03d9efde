set(NPULENS_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Real profiles and generators; their tests skip without it")

# The system's Python has Debian's openpyxl, which another on PATH may lack.
find_program(NPULENS_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(npulens_fixtures STATIC support/cluster_fixture.cpp support/database_writer.cpp support/gpu_fixture.cpp
                                    support/parallel_fixture.cpp support/schedule.cpp support/sql_file.cpp
                                    support/tagger_job.cpp support/text_writer.cpp support/sample/capture_files.cpp
                                    support/sample/program.cpp support/sample/simulation.cpp support/sample/trace.cpp)
npulens_compile_by_folder(npulens_fixtures)
target_link_libraries(npulens_fixtures PUBLIC npulens_settings Qt6::Core Qt6::Sql PRIVATE ZLIB::ZLIB)
target_compile_definitions(npulens_fixtures PUBLIC NPULENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   NPULENS_SHARED_DIR="${NPULENS_SHARED_DIR}"
                                                   NPULENS_PYTHON="${NPULENS_PYTHON}")
npulens_optimise_lightly(npulens_fixtures)

add_executable(npulens-make-sample support/sample/main.cpp)
target_link_libraries(npulens-make-sample PRIVATE npulens_fixtures)
add_executable(npulens-make-tagger-job support/make_tagger_job.cpp)
target_link_libraries(npulens-make-tagger-job PRIVATE npulens_fixtures)

add_executable(npulens-floor bench/floor.cpp)
target_link_libraries(npulens-floor PRIVATE npulens_settings simdjson::simdjson)

foreach(name IN ITEMS checks model query replay)
    add_executable(npulens-time-${name} bench/${name}.cpp)
    target_link_libraries(npulens-time-${name} PRIVATE npulens_core)
    npulens_reuse_headers(npulens-time-${name} npulens_core)
    npulens_optimise_lightly(npulens-time-${name})
endforeach()

# Always compiled, so that it cannot fall behind.
add_library(npulens_fuzz_targets OBJECT fuzz/targets.cpp support/rendering.cpp)
target_link_libraries(npulens_fuzz_targets PUBLIC npulens_fixtures npulens_core)
npulens_compile_by_folder(npulens_fuzz_targets)
npulens_reuse_headers(npulens_fuzz_targets npulens_core)
npulens_optimise_lightly(npulens_fuzz_targets)
if(NPULENS_SANITIZE MATCHES address AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
    target_compile_options(npulens_core PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(npulens-fuzz)
    target_link_libraries(npulens-fuzz PRIVATE npulens_fuzz_targets -fsanitize=fuzzer)
endif()

string(LENGTH "${NPULENS_SANITIZE}" is_sanitized)
add_library(npulens_harness STATIC support/harness.cpp support/rendering.cpp)
target_link_libraries(npulens_harness PUBLIC npulens_fixtures npulens_core GTest::gmock)
target_compile_definitions(npulens_harness PUBLIC NPULENS_GUI=$<BOOL:${NPULENS_GUI}>
                                                  NPULENS_SANITIZED=$<BOOL:${is_sanitized}>)
# Tests spend their time in the product, and optimising their macros takes minutes.
target_compile_options(npulens_harness PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
npulens_compile_by_folder(npulens_harness)
set(test_headers ${NPULENS_CORE_HEADERS} <QJsonArray> <QJsonDocument> <QJsonObject> <QTemporaryDir> <gmock/gmock.h> <random>)
target_precompile_headers(npulens_harness PRIVATE ${test_headers})

file(GLOB_RECURSE tests CONFIGURE_DEPENDS app/*.cpp core/*.cpp real/*.cpp)
add_executable(npulens-tests support/test_main.cpp ${tests})
npulens_compile_by_folder(npulens-tests)
target_link_libraries(npulens-tests PRIVATE npulens_harness LibArchive::LibArchive)
npulens_reuse_headers(npulens-tests npulens_harness)
add_dependencies(npulens-tests npulens-cli npulens-make-tagger-job)
include(GoogleTest)
gtest_discover_tests(npulens-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ENVIRONMENT LC_ALL=C.UTF-8)

foreach(name browser includes install manual signals slurm snapshot terminal)
    add_test(NAME Program.${name} COMMAND ${NPULENS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/app/${name}_test.py)
    set_tests_properties(Program.${name} PROPERTIES TIMEOUT 300
        ENVIRONMENT "NPULENS_BUILD=${PROJECT_BINARY_DIR};NPULENS_CMAKE=${CMAKE_COMMAND};LC_ALL=C.UTF-8")
endforeach()

if(NPULENS_GUI)
    add_dependencies(npulens-tests npulens)
    find_package(Qt6 REQUIRED COMPONENTS Test)
    add_library(npulens_window_driver STATIC widgets/window_driver.cpp)
    target_link_libraries(npulens_window_driver PUBLIC npulens_harness npulens_widgets Qt6::Test)
    target_precompile_headers(npulens_window_driver PRIVATE ${test_headers} <QApplication> <QLabel> <QMainWindow> <QTableView> <QTest>)
    # A bus of their own keeps the desktop's theme out of the tests, and lets one of them play the desktop.
    find_program(DBUS_RUN_SESSION dbus-run-session)
    if(DBUS_RUN_SESSION)
        set(own_bus ${DBUS_RUN_SESSION} --config-file=${CMAKE_CURRENT_SOURCE_DIR}/support/bus.conf --)
    endif()
    file(GLOB widget_tests CONFIGURE_DEPENDS widgets/*_test.cpp)
    add_executable(npulens-widget-tests widgets/widget_tests.cpp ${widget_tests})
    set_target_properties(npulens-widget-tests PROPERTIES AUTOMOC ON)
    target_link_libraries(npulens-widget-tests PRIVATE npulens_window_driver)
    npulens_reuse_headers(npulens-widget-tests npulens_window_driver)
    add_dependencies(npulens-widget-tests npulens-cli)
    foreach(file IN LISTS widget_tests)
        string(REGEX REPLACE "^.*/(.+)_test\\.cpp$" "\\1" name ${file})
        add_test(NAME Widgets.${name} COMMAND ${own_bus} $<TARGET_FILE:npulens-widget-tests> ${name})
        set_tests_properties(Widgets.${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8")
    endforeach()

    file(GLOB window_benchmarks CONFIGURE_DEPENDS bench/window/*.cpp)
    add_executable(npulens-window-bench ${window_benchmarks})
    npulens_compile_by_folder(npulens-window-bench)
    target_link_libraries(npulens-window-bench PRIVATE npulens_window_driver)
    npulens_reuse_headers(npulens-window-bench npulens_window_driver)
endif()

# In a unit, GCC takes each test file for a header, in which a fixture of an unnamed namespace would be a fault.
target_compile_options(npulens-tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
