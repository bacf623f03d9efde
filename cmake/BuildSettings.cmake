find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this, ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

# What every target of the project is compiled with.
add_library(npulens_settings INTERFACE)
target_include_directories(npulens_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(npulens_settings INTERFACE NPULENS_VERSION="${PROJECT_VERSION}")
if(MSVC)
    target_compile_options(npulens_settings INTERFACE /W3 /utf-8 $<$<BOOL:${NPULENS_WERROR}>:/WX>)
else()
    # Aggregates leave their later members at the defaults on purpose.
    target_compile_options(npulens_settings INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                                                      $<$<BOOL:${NPULENS_WERROR}>:-Werror>)
    # On aarch64 the compiler would fuse multiplications with additions, and so round otherwise than on x86-64.
    target_compile_options(npulens_settings INTERFACE -ffp-contract=off $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
endif()

if(NPULENS_SANITIZE)
    target_compile_options(npulens_settings INTERFACE -fsanitize=${NPULENS_SANITIZE})
    target_link_options(npulens_settings INTERFACE -fsanitize=${NPULENS_SANITIZE})
endif()

if(NPULENS_SANITIZE MATCHES thread)
    target_compile_definitions(npulens_settings INTERFACE NPULENS_THREAD_SANITIZER)
endif()

set(NPULENS_COMMON_HEADERS <QDir> <QFile> <QHash> <QList> <QMap> <QRegularExpression> <QSet> <QString> <QStringList>
    <algorithm> <functional> <map> <memory> <memory_resource> <mutex> <optional> <set> <span> <variant> <vector>)
# Nearly every unit includes these, so a change to one of them costs no more for being precompiled.
set(NPULENS_CORE_HEADERS ${NPULENS_COMMON_HEADERS} <core/analyses/analysis.h> <core/base/format.h> <core/base/parallel.h>
    <core/derive/cluster/resolve.h> <core/derive/derived.h>)
# CMake would mark what it precompiles as system headers, which silences the warnings in ours.
set(CMAKE_PCH_PROLOGUE "")

# For code that no profile spends time in: the optimiser would only slow its build. Folders, given from the project's
# root, limit this to their units.
function(npulens_optimise_lightly target)
    set(option $<$<NOT:$<OR:$<CONFIG:Debug>,$<CXX_COMPILER_ID:MSVC>>>:-O1>)
    if(NOT ARGN)
        target_compile_options(${target} PRIVATE ${option})
    endif()
    foreach(folder IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
                                    PROPERTIES COMPILE_OPTIONS ${option})
    endforeach()
endfunction()

# Most of a file's time goes into its headers, so a folder's files are compiled as one unit. Their private names must
# differ. A file with options of its own is compiled alone.
function(npulens_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${NPULENS_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE folder)
        cmake_path(GET folder PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# GCC takes another target's precompiled header only under all of that target's definitions.
function(npulens_reuse_headers target owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${owner},COMPILE_DEFINITIONS>)
endfunction()
