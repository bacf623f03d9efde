find_package(GTest REQUIRED)
set(NPULENS_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Real profiles and generators; their tests skip without it")

add_library(npulens_fixtures STATIC support/database_writer.cpp support/sample.cpp support/schedule.cpp support/sql_file.cpp
                                    support/text_writer.cpp)
target_link_libraries(npulens_fixtures PUBLIC npulens_settings Qt6::Core Qt6::Sql)
target_precompile_headers(npulens_fixtures PRIVATE ${NPULENS_COMMON_HEADERS} <QJsonObject> <QVariant>)
target_compile_definitions(npulens_fixtures INTERFACE NPULENS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      NPULENS_SHARED_DIR="${NPULENS_SHARED_DIR}")
npulens_optimise_lightly(npulens_fixtures)

add_executable(npulens-make-sample support/make_sample.cpp)
target_link_libraries(npulens-make-sample PRIVATE npulens_fixtures)

add_executable(npulens-floor bench/floor.cpp)
target_link_libraries(npulens-floor PRIVATE npulens_settings simdjson::simdjson)
