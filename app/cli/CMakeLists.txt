add_executable(npulens-cli main.cpp commands.cpp examples.cpp junit_file.cpp output.cpp regression_commands.cpp regression_options.cpp)
target_link_libraries(npulens-cli PRIVATE npulens_command_line)
target_precompile_headers(npulens-cli PRIVATE ${NPULENS_COMMON_HEADERS} <QJsonObject>)
npulens_optimise_lightly(npulens-cli)
