file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(npulens_core STATIC ${sources})
target_link_libraries(npulens_core PUBLIC npulens_settings Qt6::Core Qt6::Sql
                                   PRIVATE simdjson::simdjson yaml-cpp LibArchive::LibArchive ZLIB::ZLIB TBB::tbb
                                           SQLite::SQLite3 ${UTF8PROC_LIBRARY} ${XLSXWRITER_LIBRARY})
target_include_directories(npulens_core SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR} ${XLSXWRITER_INCLUDE_DIR})
npulens_compile_by_folder(npulens_core)
set(light advisor advisor/checks advisor/remedies advisor/rules catalog compare derive/parallel derive/pipeline derive/serving
          gate import/digest import/discover render result runs workflows workflows/report)
foreach(analysis collectives efficiency experts host idle layers layout operators overlap overview path pipeline ranges serving steps whatif)
    list(APPEND light analyses/${analysis})
endforeach()
list(TRANSFORM light PREPEND core/)
npulens_optimise_lightly(npulens_core ${light})
target_precompile_headers(npulens_core PRIVATE ${NPULENS_CORE_HEADERS})

set(catalogue ${PROJECT_SOURCE_DIR}/translations/npulens_zh_CN.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/npulens_zh_CN.qm)
add_custom_command(OUTPUT ${compiled} COMMAND Qt6::lrelease -silent ${catalogue} -qm ${compiled} DEPENDS ${catalogue})
qt_add_resources(npulens_core translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})

file(GLOB_RECURSE rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.yaml)
qt_add_resources(npulens_core rules PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${rules})

file(GLOB_RECURSE bundled CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/report/* ${PROJECT_SOURCE_DIR}/resources/sample/*)
qt_add_resources(npulens_core bundled PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${bundled})

if(NOT MSVC)
    # The processor predicts which key comes next from comparisons, and not from a jump table.
    set_source_files_properties(import/trace/trace_event_parser.cpp PROPERTIES COMPILE_OPTIONS -fno-jump-tables SKIP_PRECOMPILE_HEADERS ON)
endif()
